import { assetId, findingId } from '../../../src/server/ids.ts';
import { notify } from '../../../src/server/notifications/notify.ts';
import { listSessions } from '../../../src/shared/contract/account.ts';
import { answerChecklistItem, launchChecklist } from '../../../src/shared/contract/checklists.ts';
import { createEntity } from '../../../src/shared/contract/entities.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { listIdentityUsers } from '../../../src/shared/contract/identity.ts';
import { setCompanyLogo } from '../../../src/shared/contract/images.ts';
import { inviteMember } from '../../../src/shared/contract/members.ts';
import { createClient, inviteClient } from '../../../src/shared/contract/providers.ts';
import type { Route } from '../../../src/shared/contract/route.ts';
import { addHalcyon } from '../../support/server-endpoints.ts';
import { addProvider, inboxOf } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL } from '../../support/server-scans.ts';
import type { TestServer } from '../../support/server.ts';
import { AREAS } from './route-walk-areas/all.ts';
import { MARKER } from './route-walk-areas/area.ts';

const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64');

const CHECKLIST_ITEM = 'checklist-zoom-leavers';

export type Target = Awaited<ReturnType<typeof companyWithEverything>>;

/** A provider with one of each thing that a route can name. */
export async function companyWithEverything(server: TestServer) {
  const admin = await addProvider(server);
  const { companyId } = admin;
  const source = await addSource(server, admin);
  await source.store({ [MARKER]: { [PUBLIC_ACL]: 'fail' }, exempted: { [PUBLIC_ACL]: 'fail' } });
  await admin.call(acceptFindings, {
    ignoredAssets: [{ externalId: arn('exempted'), ruleCode: PUBLIC_ACL, reason: MARKER }],
  });
  const request = {
    type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
    companyId,
    message: MARKER,
    data: { email: 'newcomer@example.com' },
  } as const;
  await admin.tenant.write((_db, tx) => notify(tx, [admin.userId], request));
  const app = {
    id: `app-of-${companyId}`,
    vendor: 'google',
    reach: 'company',
    owner_id: companyId,
    client_id: MARKER,
    tenant: '',
  } as const;
  await admin.tenant.write((_db, tx) => tx.server.insertInto('oauth_apps').values(app).execute());
  const memberId = (await server.addUser({ companyId, role: 'EMPLOYEE' }, { last_name: MARKER }))
    .userId;
  const { integrationId: checklistId } = (
    await admin.call(launchChecklist, { checklistPlatform: 'ZOOM', accountId: MARKER })
  ).data;
  await admin.call(answerChecklistItem, {
    integrationId: checklistId,
    ruleCode: CHECKLIST_ITEM,
    note: MARKER,
  });
  const areas = [];
  for (const { furnish } of AREAS) {
    if (furnish) areas.push(await furnish(admin, server, { sourceId: source.id, memberId }));
  }
  return {
    areas,
    admin,
    checklistId,
    companyId,
    appId: app.id,
    halcyon: await addHalcyon(admin.tenant, [MARKER]),
    entityId: (await admin.call(createEntity, { name: MARKER })).id,
    personIds: (await admin.call(listIdentityUsers, {})).data.users.map(({ userId }) => userId),
    sourceId: source.id,
    memberId,
    memberInviteId: (
      await admin.call(inviteMember, { email: `${MARKER}@example.com`, role: 'EMPLOYEE' })
    ).id,
    clientId: (await admin.call(createClient, { name: MARKER })).companyId,
    clientInviteId: (await admin.call(inviteClient, { email: `${MARKER}@example.org` })).inviteId,
    imageId: (await admin.call(setCompanyLogo, { content: PNG })).imageId,
    sessionId: (await admin.call(listSessions, {})).data[0]!.id,
    notificationId: (await inboxOf(admin, request.type))[0]!.id,
  };
}

/** A valid input for any route, made of one company's ids. A new required field must be added here. */
export function inputFor(route: Route, target: Target, companyId = target.companyId) {
  const { sourceId } = target;
  const idByPath = {
    '/halcyon/devices/': target.halcyon.deviceIds[0],
    '/halcyon/users/': target.personIds[0],
    '/halcyon/': target.halcyon.id,
    '/assets/': assetId(sourceId, arn(MARKER)),
    '/entities/': assetId(sourceId, arn(MARKER)),
    '/entity': target.entityId,
    '/invites/': target.memberInviteId,
    '/images/': target.imageId,
    '/sessions/': target.sessionId,
    '/operator/': target.companyId,
    '/integration/': sourceId,
    '/oauth/apps/': target.appId,
  };
  const values: Record<string, unknown> = {
    companyId,
    id: Object.entries(idByPath).find(([part]) => route.path.includes(part))?.[1],
    ids: [
      route.path.endsWith('/assets')
        ? assetId(sourceId, arn(MARKER))
        : findingId(sourceId, PUBLIC_ACL, arn('exempted')),
    ],
    owner: route.path.endsWith('/devices') ? undefined : 'An owner',
    userAssetId: target.personIds[0],
    username: 'someone',
    accountIds: ['made-up'],
    integrationId: sourceId,
    integrationIds: [sourceId],
    userId: route.path.includes('identity-access') ? target.personIds[0] : target.memberId,
    ...(route.path.includes('identity-access') && { accountId: target.personIds[1] }),
    clientId: route.path.includes('/oauth/') ? '1.2' : target.clientId,
    clientIds: [target.clientId],
    analystIds: [target.admin.userId],
    inviteId: target.clientInviteId,
    notificationId: target.notificationId,
    ruleCode: PUBLIC_ACL,
    remediationId: PUBLIC_ACL,
    ignoredAssets: [{ externalId: arn(MARKER), ruleCode: PUBLIC_ACL, reason: 'Accepted.' }],
    url: 'like',
    platform: route.path.includes('/oauth/')
      ? 'GWS'
      : route.path.endsWith('/devices')
        ? 'HALCYON'
        : 'AWS',
    attemptId: 'made-up',
    vendor: 'slack',
    reach: 'company',
    tenant: 'tenant.example',
    domain: route.method === 'GET' ? undefined : 'domain.example',
    target: 'site.example',
    isOwned: true,
    isHidden: false,
    principalArn: 'arn:aws:iam::123456789012:root',
    feedback: 'Unclear.',
    scanEveryHours: 168,
    name: 'A name',
    companyName: 'Newcomer',
    firstName: 'Test',
    lastName: 'User',
    jobTitle: 'Analyst',
    email: 'newcomer@example.com',
    password: 'four unrelated words',
    currentPassword: 'not the password',
    role: route.path.includes('register-details') ? undefined : 'TRUST_MANAGE',
    token: 'made-up',
    challenge: 'made-up',
    code: '123456',
    method: 'totp',
    key: 'dashboard',
    read: true,
    byMail: true,
    mutedTypes: [],
    content: route.path.includes('import') ? btoa('Name\nImported\n') : PNG,
    isApproved: true,
    planId: 'essential',
    smtp: null,
    ...(route.path.includes('/checklist/') && {
      checklistPlatform: 'ZOOM',
      platform: 'ZOOM',
      accountId: 'Another account',
      integrationId: target.checklistId,
      ruleCode: CHECKLIST_ITEM,
      answer: 'yes',
      file: { name: 'proof.png', content: PNG },
    }),
  };
  Object.assign(values, ...target.areas.map((valuesOf) => valuesOf(route)));
  return Object.fromEntries(Object.entries(values).filter(([name]) => name in route.input.shape));
}
