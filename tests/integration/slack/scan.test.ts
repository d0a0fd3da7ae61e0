import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { SLACK_SCOPES } from '../../../src/scanner/platforms/slack/connection.ts';
import { slack } from '../../../src/scanner/platforms/slack/platform.ts';
import { roster } from '../../../src/scanner/platforms/slack/roster.ts';
import { setUpSlack } from '../../support/slack/scans.ts';
import { slackError } from '../../support/slack/stand-in.ts';
import { appLog, type Json, member } from '../../support/slack/workspace.ts';

const { api, connection, scan } = await setUpSlack();

const SAMPLES = join(import.meta.dirname, '../../../../shared/samples/slack');

const verdicts = ({ findings }: ScanResult) => sortedSet(findings.map(({ verdict }) => verdict));
const gaps = ({ findings }: ScanResult) =>
  sortedSet(
    findings.flatMap((one) => (one.verdict === 'unknown' ? `${one.rule} ${one.gap.cause}` : [])),
  );

test('a healthy workspace passes every rule, with one GET of each method', async () => {
  api.workspace.scopes = SLACK_SCOPES.map(({ name }) => name);
  const result = await scan();
  expect(verdicts(result)).toEqual(['pass']);
  expect(api.requests.map((line) => line.split('?')[0]!).sort()).toEqual(
    ['auth.test', 'team.accessLogs', 'team.info', 'team.integrationLogs', 'users.list'].map(
      (method) => `GET /api/${method}`,
    ),
  );
});

test.each(SLACK_SCOPES.map(({ name }) => name))(
  'the scope %s is needed, and its cure names it',
  async (name) => {
    api.workspace.scopes = api.workspace.scopes.filter((scope) => scope !== name);
    const { findings } = await scan();
    const cures = findings.flatMap((finding) =>
      finding.verdict === 'unknown' ? finding.gap.cure : [],
    );
    expect(sortedSet(cures)).toEqual([expect.stringContaining(name)]);
  },
);

test('neither the size of pages nor the order of lists changes the result', async () => {
  api.workspace.logs.push(
    appLog('Notes', 'added', 'admin', 9),
    appLog('Notes', 'removed', '', 5),
    appLog('Bot', 'added', 'im:history', 2),
  );
  const now = Date.now();
  const whole = await scan({ now });
  api.pageSize = 1;
  for (const value of Object.values(api.workspace)) if (Array.isArray(value)) value.reverse();
  expect(JSON.stringify(await scan({ now }))).toBe(JSON.stringify(whole));
});

test.each([
  ['users.list', 'member', 7],
  ['team.integrationLogs', 'app', 1],
  ['team.accessLogs', undefined, 1],
])('a second page of %s that fails hides all of it', async (method, kind, rules) => {
  api.pageSize = 2;
  api.workspace.logs.push(appLog('A', 'added', '', 1), appLog('B', 'added', '', 1));
  api.intercept = (call) =>
    call.startsWith(method) && /cursor|page/.test(call) ? slackError('fatal_error') : undefined;
  const result = await scan();
  expect(gaps(result)).toEqual(
    Array.from({ length: rules }, () => expect.stringContaining('unreachable')),
  );
  expect(result.hidden.map((hidden) => hidden.kind)).toEqual(kind ? [kind] : []);
  expect(roster(result).accounts === null).toBe(kind === 'member');
});

test('a cursor that loops is a gap', async () => {
  api.intercept = (call) =>
    call.startsWith('users.list')
      ? { body: { ok: true, members: [member('ada')], response_metadata: { next_cursor: 'x' } } }
      : undefined;
  expect((await scan({ rules: ['slack-admin-count'] })).findings).toMatchObject([
    { verdict: 'unknown', evidence: expect.stringContaining('never end') },
  ]);
});

test.each([
  ['refused', slackError('no_permission')],
  ['answered with no data', { body: { ok: true } }],
  ['answered without ok', { body: { members: [], logs: [], logins: [], team: {} } }],
])('each method %s in turn gives no false pass, and hides no failure', async (_, fault) => {
  api.workspace.members.push(
    member('dee', { is_admin: true, has_2fa: false, email: 'dee@else.example' }),
  );
  api.workspace.logs.push(appLog('Notes', 'added', 'admin', 9));
  const truth = await scan();
  for (const method of ['users.list', 'team.info', 'team.accessLogs', 'team.integrationLogs']) {
    api.intercept = (call) => (call.startsWith(method) ? fault : undefined);
    const { findings } = await scan();
    const unknownRules = findings.flatMap(({ rule, verdict }) =>
      verdict === 'unknown' ? rule : [],
    );
    const judged = (all: typeof findings) => all.filter(({ rule }) => !unknownRules.includes(rule));
    expect(unknownRules).not.toEqual([]);
    expect(judged(findings)).toEqual(judged(truth.findings));
    expect(truth.findings).toEqual(
      expect.arrayContaining(findings.filter(({ verdict }) => verdict !== 'unknown')),
    );
  }
});

test('a 429 is waited out for its Retry-After', async () => {
  let opensAt: number | undefined;
  api.intercept = (call) => {
    if (!call.startsWith('users.list')) return undefined;
    opensAt ??= performance.now() + 100;
    return performance.now() < opensAt
      ? { ...slackError('ratelimited'), status: 429, headers: { 'retry-after': '0.15' } }
      : undefined;
  };
  expect(verdicts(await scan())).toEqual(['pass']);
  expect(api.requests.filter((line) => line.includes('users.list'))).toHaveLength(2);
});

test('an expired token is renewed, and one that stays refused stops the scan', async () => {
  const token = async (refused?: string) => (refused ? 'new' : 'old');
  api.acceptsToken = (sent) => sent === 'new';
  expect(verdicts(await scan({}, { token }))).toEqual(['pass']);
  api.acceptsToken = () => false;
  await expect(scan({}, { token })).rejects.toMatchObject({ problem: 'expired' });
});

test('a free plan leaves only the access log unknown, and nobody “never seen”', async () => {
  api.workspace.isPaid = false;
  const result = await scan();
  expect(gaps(result)).toEqual(['slack-inactive-member unlicensed']);
  expect(roster(result).accounts?.map(({ lastSeenAt }) => lastSeenAt)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test('with no directory and no domains, two rules say what to connect', async () => {
  api.workspace.team.email_domain = '';
  const { findings } = await scan({}, { directory: undefined });
  const gap = { cure: expect.stringContaining('Google Workspace or Microsoft 365') };
  expect(findings.filter(({ verdict }) => verdict !== 'pass')).toMatchObject([
    { rule: 'slack-departed-member', gap },
    { rule: 'slack-external-member', gap },
  ]);
});

test('the directories’ domains replace the workspace’s own', async () => {
  const result = await scan(
    { rules: ['slack-external-member'] },
    { companyDomains: ['brand.example'] },
  );
  expect(verdicts(result)).toEqual(['fail']);
});

test('identify names the workspace, and refuses a member or a bot', async () => {
  expect(await slack.identify(connection)).toEqual({ account: 'T0CONTOSO', name: 'Contoso' });
  for (const caller of ['UCY', 'UDEPLOY']) {
    api.workspace.caller = caller;
    await expect(slack.identify(connection)).rejects.toMatchObject({ problem: 'role' });
  }
});

test('a token whose admin was demoted shows nobody else’s MFA', async () => {
  api.workspace.caller = 'UCY';
  expect(roster(await scan()).accounts?.map(({ hasMfa }) => hasMfa)).toEqual([
    null,
    null,
    true,
    null,
  ]);
});

test('the roster has people only, deactivated ones too', async () => {
  api.workspace.members.push(member('dee', { deleted: true, has_2fa: undefined }));
  const { accounts, domains } = roster(await scan());
  expect(domains).toBeUndefined();
  expect(accounts).toMatchObject([
    {
      name: 'Ada',
      emails: ['ada@contoso.example'],
      label: 'Owner',
      isAdmin: true,
      hasMfa: true,
      lastSeenAt: api.workspace.logins[0]!.date_last * 1000,
    },
    { name: 'Bo', label: 'Admin' },
    { name: 'Cy', label: 'Member', isAdmin: false, isActive: true },
    { name: 'Dee', isActive: false, hasMfa: null, lastSeenAt: 'never' },
    { name: 'Gus', label: 'Guest', isGuest: true },
  ]);
});

test('Verify fix finds that a member or an app is gone', async () => {
  const { assets } = await scan();
  Object.assign(api.workspace, { members: [], logs: [] });
  for (const asset of assets.filter(({ kind }) => kind !== 'workspace')) {
    expect(await scan({ asset, live: true })).toMatchObject({ assets: [], findings: [] });
  }
});

test.skipIf(!existsSync(SAMPLES))(
  'the examples in Slack’s specification are understood',
  async () => {
    api.intercept = (call) => {
      const path = join(SAMPLES, `spec-${call.split('?')[0]}.json`);
      if (!existsSync(path)) return undefined;
      const { success } = JSON.parse(readFileSync(path, 'utf8')) as Json;
      // The example has a cursor, and no page to follow it.
      return { body: call.includes('cursor') ? { ok: true, members: [] } : success };
    };
    const result = await scan();
    expect(result.account).toBe('T12345678');
    expect(
      result.findings
        .filter(({ rule }) => /admin-2fa|external|count/.test(rule))
        .map(({ verdict }) => verdict),
    ).toEqual(['fail', 'fail', 'pass', 'pass', 'fail']);
    expect(gaps(result)).toEqual([]);
  },
);
