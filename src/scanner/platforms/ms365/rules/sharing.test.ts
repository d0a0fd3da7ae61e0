import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  group,
  type Json,
  type Tenant,
  TENANT_ID,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const TENANT = `tenant/${TENANT_ID}`;
const authorize = (fields: Json) => (tenant: Tenant) =>
  Object.assign(tenant.authorizationPolicy, fields);
const finance = (fields: Json) => (tenant: Tenant) => tenant.groups.push(group('Finance', fields));
const sharePoint = (settings: Json | null) => (tenant: Tenant) => (tenant.sharePoint = settings);

testRule('m365-guest-invites', TENANT, [
  ['pass', unchanged],
  ['pass', authorize({ allowInvitesFrom: 'none' })],
  ['fail', authorize({ allowInvitesFrom: 'everyone' }), 'guests included'],
  ['fail', authorize({ allowInvitesFrom: 'adminsGuestInvitersAndAllMembers' })],
  ['unknown', authorize({ allowInvitesFrom: 'unknownFutureValue' })],
]);

testRule('m365-guest-access', TENANT, [
  ['pass', unchanged, 'limited'],
  ['pass', authorize({ guestUserRoleId: '2af84b1e-32c8-42b7-82bc-daa82404023b' })],
  ['fail', authorize({ guestUserRoleId: 'a0b1b346-4d3e-4e8b-98f8-753987be4970' })],
  ['unknown', authorize({ guestUserRoleId: undefined }), 'guestUserRoleId is missing'],
]);

testRule('m365-public-groups', 'group/id-Finance', [
  ['pass', finance({})],
  ['pass', finance({ visibility: 'Hiddenmembership' })],
  ['fail', finance({ visibility: 'Public' })],
  ['unknown', finance({ visibility: null })],
  ['none', finance({ visibility: 'Public', groupTypes: [] })],
]);

testRule('m365-sharepoint-anyone-links', TENANT, [
  ['pass', unchanged],
  ['pass', sharePoint({ sharingCapability: 'disabled' })],
  ['fail', sharePoint({ sharingCapability: 'externalUserAndGuestSharing' }), 'anyone', 'public'],
  ['fail', sharePoint({ value: { sharingCapability: 'externalUserAndGuestSharing' } })],
  ['unknown', sharePoint({})],
  ['unknown', sharePoint(null), 'no SharePoint licence'],
]);
