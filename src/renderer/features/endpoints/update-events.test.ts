import { expect, onTestFinished, test, vi } from 'vitest';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { announceUpdate } from '../../components/accounts/integration-events.ts';

test.each([
  ['GCP', ['gcpIntegrationUpdated']],
  ['MICROSOFT_DEFENDER', ['microsoftDefenderIntegrationUpdated']],
  ['AWS', []],
])('a saved %s account is announced as %j, with its company', (platform, names) => {
  const heard: unknown[] = [];
  vi.stubGlobal('dispatchEvent', ({ type, detail }: CustomEvent) => heard.push([type, detail]));
  onTestFinished(() => void vi.unstubAllGlobals());
  const account = { id: 'one', platform } as IntegrationAccount;
  announceUpdate(account, 'bakery');
  expect(heard).toEqual(names.map((name) => [name, { account, companyId: 'bakery' }]));
});
