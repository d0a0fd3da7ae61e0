import { setUpMs365 } from '../../../../../tests/support/ms365/scans.ts';
import {
  assignment,
  daysAgo,
  domain,
  forwardingRule,
  GLOBAL_ADMIN,
  type Json,
  signedIn,
  type Tenant,
  user,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const DEE = 'user/id-dee';
const dee =
  (fields: Json, more: Partial<Tenant> = {}) =>
  (tenant: Tenant) =>
    Object.assign(tenant, more).users.push(user('dee', fields));
const risk = (level: string, state: string) => ({ risk: { level, state } });
const AS_ADMIN = { roleAssignments: [assignment('id-dee', GLOBAL_ADMIN)] };
const FREE = { servicePlans: [] };
const forwards = (...rule: [action: string, address: string, isEnabled?: boolean]) => ({
  inboxRules: [forwardingRule('Tidy', ...rule)],
});

testRule('m365-risky-user', DEE, [
  ['pass', dee({})],
  ['fail', dee(risk('high', 'atRisk')), 'at risk', 'none'],
  ['fail', dee(risk('high', 'confirmedCompromised'), AS_ADMIN), 'compromised', 'privileged'],
  ['pass', dee(risk('medium', 'atRisk')), 'medium'],
  ['pass', dee(risk('high', 'remediated'))],
  ['unknown', dee(risk('hidden', 'atRisk')), 'hidden'],
  ['none', dee({ ...risk('high', 'atRisk'), accountEnabled: false })],
]);

testRule('m365-user-mfa-registered', DEE, [
  ['pass', dee({})],
  ['fail', dee({ methods: ['password'] }), 'no MFA method'],
  ['pass', dee({ methods: ['password', 'phone'] }, FREE)],
  ['fail', dee({ methods: ['password', 'email', 'temporaryAccessPass'] }, FREE)],
  ['unknown', dee({ methods: ['password', 'telepathy'] }, FREE), 'telepathy'],
  ['pass', dee({ report: null })],
  ['fail', dee({ report: null, methods: ['password'] })],
  ['none', dee({ methods: ['password'], userType: 'Guest' })],
  ['none', dee({ methods: ['password'], accountEnabled: false })],
]);

testRule('m365-inactive-user', DEE, [
  ['pass', dee({ signInActivity: signedIn(89) })],
  ['fail', dee({ signInActivity: signedIn(91) }), 'Last signed in on'],
  ['fail', dee({ signInActivity: signedIn(91), userType: 'Guest' })],
  ['fail', dee({ signInActivity: { ...signedIn(200), lastSignInDateTime: daysAgo(1) } })],
  [
    'fail',
    dee({ signInActivity: { lastSignInDateTime: daysAgo(1), lastSuccessfulSignInDateTime: null } }),
    'no successful sign-in',
  ],
  ['fail', dee({ signInActivity: { lastSignInDateTime: '2022-02-03T00:00:00Z' } }), '2022-02-03'],
  [
    'fail',
    dee({ signInActivity: { lastSuccessfulSignInDateTime: '0001-01-01T00:00:00Z' } }),
    'no successful sign-in',
  ],
  [
    'unknown',
    dee({ signInActivity: { lastSignInDateTime: daysAgo(1) } }),
    'lastSuccessfulSignInDateTime is missing',
  ],
  ['fail', dee({ signInActivity: undefined, createdDateTime: null })],
  ['pass', dee({ signInActivity: undefined, createdDateTime: daysAgo(89) }), 'created'],
  ['none', dee({ signInActivity: undefined, accountEnabled: false })],
]);

testRule('m365-inbox-forwarding', DEE, [
  ['pass', dee({})],
  [
    'fail',
    dee(forwards('forwardTo', 'Me@Elsewhere.example')),
    '“Tidy” sends mail to me@elsewhere.example',
  ],
  ['fail', dee(forwards('redirectTo', 'me@notcontoso.example'), AS_ADMIN), '', 'privileged'],
  ['fail', dee(forwards('forwardAsAttachmentTo', 'me@contoso.example.elsewhere.example'))],
  [
    'fail',
    dee(forwards('forwardTo', 'me@new.example'), {
      domains: [domain('new.example', { isVerified: false })],
    }),
  ],
  ['pass', dee(forwards('forwardTo', 'me@elsewhere.example', false))],
  ['pass', dee(forwards('forwardTo', 'Ada@CONTOSO.onmicrosoft.com'))],
  ['unknown', dee(forwards('forwardTo', '/o=ExchangeLabs/cn=Recipients/cn=ada')), 'contact'],
  ['unknown', dee(forwards('forwardTo', '/O=ExchangeLabs/cn=Recipients/cn=1f-ada@con'))],
  ['fail', dee({ ...forwards('redirectTo', 'me@elsewhere.example'), accountEnabled: false })],
  ['none', dee({ inboxRules: null, accountEnabled: false })],
  ['unknown', dee(forwards('forwardTo', 'A Friend')), 'no address'],
  [
    'pass',
    dee({ inboxRules: [{ displayName: 'File', isEnabled: true, actions: { moveToFolder: 'x' } }] }),
  ],
  ['none', dee({ inboxRules: null })],
]);
