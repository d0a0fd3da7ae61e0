import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  assignment,
  EXCHANGE_ADMIN,
  GLOBAL_ADMIN,
  group,
  type Json,
  type Tenant,
  TENANT_ID,
  user,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const DEE = 'user/id-dee';
const DIRECTORY_READER = '88d8e3e3-8f55-4a1e-953a-9b9898b8876b';
const PERMANENT = { assignmentType: 'Assigned', endDateTime: null };
const NO_MFA = { methods: ['password', 'email'] };

/** Dee has the role through a group within a group. */
const dee =
  (fields: Json, roleFields: Json = {}, role = EXCHANGE_ADMIN) =>
  (tenant: Tenant) => {
    tenant.users.push(user('dee', fields));
    tenant.groups.push(
      group('IT', { members: ['id-Desk'] }),
      group('Desk', { members: ['id-dee'] }),
    );
    tenant.roleAssignments.push(assignment('id-IT', role, roleFields));
  };
const globalAdmins =
  (...ids: string[]) =>
  (tenant: Tenant) => {
    tenant.users.push(user('dee'), user('off', { accountEnabled: false }));
    tenant.groups.push(group('IT', { members: ['id-ada', 'id-cy', 'id-dee'] }));
    tenant.roleAssignments = ids.map((id) => assignment(`id-${id}`, GLOBAL_ADMIN));
  };

testRule('m365-admin-mfa-registered', DEE, [
  ['pass', dee({})],
  ['fail', dee(NO_MFA), 'Is Exchange Administrator, and has no MFA', 'privileged'],
  ['fail', dee({ ...NO_MFA, userType: 'Guest' })],
  ['none', dee(NO_MFA, {}, DIRECTORY_READER)],
  ['none', dee({ ...NO_MFA, accountEnabled: false })],
]);

testRule('m365-global-admin-count', `tenant/${TENANT_ID}`, [
  ['pass', unchanged, '2 Global Administrators: ada@contoso.example and bo@contoso.example'],
  ['fail', globalAdmins('ada'), '1 Global Administrator:', 'privileged'],
  ['fail', globalAdmins('ada', 'off', 'Portal', 'deleted'), '1 Global Administrator:'],
  ['pass', globalAdmins('ada', 'bo', 'IT'), 'Has 4'],
  ['fail', globalAdmins('bo', 'gus', 'IT'), 'Has 5'],
  ['unknown', globalAdmins(), 'it names nobody'],
]);

testRule('m365-admin-cloud-only', DEE, [
  ['pass', dee({ onPremisesSyncEnabled: null })],
  ['pass', dee({ onPremisesSyncEnabled: false })],
  ['fail', dee({ onPremisesSyncEnabled: true }), 'synced', 'privileged'],
  ['none', dee({ onPremisesSyncEnabled: true }, {}, DIRECTORY_READER)],
]);

testRule('m365-admin-guest', DEE, [
  ['pass', dee({ userType: null })],
  ['fail', dee({ userType: 'Guest' }), 'Is a guest, and Exchange Administrator', 'privileged'],
  ['none', dee({ userType: 'Guest', accountEnabled: false })],
]);

testRule('m365-admin-permanent', DEE, [
  ['pass', dee({})],
  ['pass', dee({}, { assignmentType: 'Assigned' })],
  ['fail', dee({}, PERMANENT), 'Exchange Administrator with no end date', 'privileged'],
  ['pass', dee({ mail: 'GLASS@contoso.example' }, PERMANENT), 'emergency'],
  ['none', dee({}, PERMANENT, DIRECTORY_READER)],
]);
