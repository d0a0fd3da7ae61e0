import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  grant,
  type Json,
  P1_PLAN,
  policy,
  strength,
  type Tenant,
  TENANT_ID,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const TENANT = `tenant/${TENANT_ID}`;
const block = (conditions: Json) => policy('Block', grant(['block']), conditions);
const set = (fields: Partial<Tenant>) => (tenant: Tenant) => Object.assign(tenant, fields);
const only = (...policies: Json[]) => set({ policies });
const LEGACY = { clientAppTypes: ['exchangeActiveSync', 'other'] };
const flows = (transferMethods: string) => ({ authenticationFlows: { transferMethods } });

testRule('m365-legacy-auth', TENANT, [
  ['pass', unchanged, '“Legacy”'],
  ['pass', set({ policies: [], servicePlans: [], securityDefaults: true })],
  ['fail', set({ policies: [], servicePlans: [] }), 'Security defaults are off'],
  ['fail', only(block({ clientAppTypes: ['other'] })), '“Block” leaves out Exchange ActiveSync'],
  [
    'pass',
    only(block({ clientAppTypes: ['other'] }), block({ clientAppTypes: ['exchangeActiveSync'] })),
  ],
  ['fail', only(block({ ...LEGACY, users: { excludeUsers: ['id-cy'] } })), 'excludes cy@'],
  ['fail', only(policy('Ask', grant(['mfa']), LEGACY)), '“Ask” accepts ordinary MFA'],
  [
    'fail',
    only(block({ locations: { includeLocations: ['abroad'] } }), block(flows('deviceCodeFlow'))),
  ],
]);

testRule('m365-device-code-flow', TENANT, [
  ['pass', only(block(flows('deviceCodeFlow,authenticationTransfer')))],
  ['fail', only(block(flows('authenticationTransfer'))), 'applies only to authenticationTransfer'],
  ['fail', only(block(LEGACY)), 'No policy blocks the device code flow for all users.'],
  ['unknown', set({ policies: [], servicePlans: [] }), 'Entra ID P1'],
  ['pass', set({ servicePlans: [] })],
]);

testRule('m365-managed-device', TENANT, [
  ['pass', unchanged],
  ['fail', only(policy('Either', grant(['compliantDevice', 'mfa']))), 'accepts ordinary MFA'],
  ['pass', only(policy('Both', grant(['compliantDevice', 'mfa'], { operator: 'AND' })))],
  ['unknown', set({ policies: [], servicePlans: [] }), 'Entra ID P1'],
]);

testRule('m365-user-risk-policy', TENANT, [
  ['pass', unchanged],
  [
    'pass',
    only(
      policy('Reset', grant(['mfa', 'passwordChange'], { operator: 'AND' }), {
        userRiskLevels: ['high', 'medium'],
      }),
    ),
  ],
  [
    'fail',
    only(policy('Ask', grant(['mfa']), { userRiskLevels: ['high'] })),
    'accepts ordinary MFA',
  ],
  ['fail', only(block({ userRiskLevels: ['medium'] })), 'only at medium user risk'],
  [
    'fail',
    only(block({ userRiskLevels: ['high'], signInRiskLevels: ['high'] })),
    'only at high sign-in risk',
  ],
  ['unknown', set({ policies: [], servicePlans: [P1_PLAN] }), 'Entra ID P2'],
]);

testRule('m365-sign-in-risk-policy', TENANT, [
  ['pass', only(policy('Ask', strength(['password,sms']), { signInRiskLevels: ['high'] }))],
  ['fail', only(policy('Always', grant(['mfa'])))],
  ['fail', only(policy('Watch', null, { signInRiskLevels: ['high'] })), 'accepts any sign-in'],
  ['unknown', set({ policies: [], servicePlans: [P1_PLAN] }), 'Entra ID P2'],
]);
