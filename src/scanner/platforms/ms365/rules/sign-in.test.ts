import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  domain,
  type Json,
  type Tenant,
  TENANT_ID,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const TENANT = `tenant/${TENANT_ID}`;
const methods = (states: Json) => (tenant: Tenant) =>
  (tenant.authenticationMethodsPolicy.authenticationMethodConfigurations = Object.entries(
    states,
  ).map(([id, state]) => ({ id, state })));
const migration = (policyMigrationState: string, Sms: string) => (tenant: Tenant) => {
  methods({ Sms, Voice: 'disabled' })(tenant);
  Object.assign(tenant.authenticationMethodsPolicy, { policyMigrationState });
};
const second = (fields: Json) => (tenant: Tenant) =>
  tenant.domains.push(domain('Second.example', fields));

testRule('m365-weak-mfa-methods', TENANT, [
  ['pass', unchanged],
  ['fail', methods({ Sms: 'enabled', Voice: 'disabled' }), 'enables SMS.'],
  ['fail', methods({ Sms: 'disabled', Voice: 'enabled' }), 'Voice call'],
  ['unknown', methods({ Sms: 'disabled' }), 'Voice is missing'],
  ['pass', migration('migrationComplete', 'disabled')],
  ['unknown', migration('migrationInProgress', 'disabled'), 'older MFA'],
  ['unknown', migration('preMigration', 'disabled')],
  ['fail', migration('preMigration', 'enabled')],
]);

testRule('m365-password-expiry', 'domain/second.example', [
  ['pass', second({})],
  ['pass', second({ passwordValidityPeriodInDays: null })],
  ['fail', second({ passwordValidityPeriodInDays: 90 }), '90 days'],
  ['none', second({ passwordValidityPeriodInDays: 90, authenticationType: 'Federated' })],
  ['none', second({ passwordValidityPeriodInDays: 90, isVerified: false })],
]);

testRule('m365-sharepoint-legacy-auth', TENANT, [
  ['pass', unchanged],
  ['fail', (tenant) => (tenant.sharePoint = { isLegacyAuthProtocolsEnabled: true })],
  ['unknown', (tenant) => (tenant.sharePoint = {})],
]);
