import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { setUpSlack } from '../../../../../tests/support/slack/scans.ts';
import { slackError } from '../../../../../tests/support/slack/stand-in.ts';
import {
  appLog,
  type Json,
  login,
  member,
  secondsAgo,
  TEAM_ID,
  type Workspace,
} from '../../../../../tests/support/slack/workspace.ts';
import { DAY } from '../../../../shared/domain/time.ts';
import type { Exposure, Verdict } from '../../../../shared/domain/verdict.ts';
import { sortedSet } from '../../../engine/order.ts';
import { SAMPLE } from '../sample.ts';
import { RULES } from './all.ts';

const { api, scan } = await setUpSlack();

/** The verdict (`none` for no finding), what makes it so, and a part of the evidence. */
type Case = [
  Verdict | 'none',
  change: (workspace: Workspace) => unknown,
  evidence?: string,
  Exposure?,
];

const CATALOGUE = join(import.meta.dirname, '../../../../../../shared/rules.md');
const DEE = 'member/UDEE';
const ADMIN = { is_admin: true };
const SSO = { sso_provider: { type: 'saml', name: 'okta', label: 'Okta' } };

const dee =
  (fields: Json, team: Json = {}) =>
  (workspace: Workspace) => {
    workspace.members.push(member('dee', fields));
    Object.assign(workspace.team, team);
  };
const seen =
  (...days: number[]) =>
  (workspace: Workspace) => {
    workspace.members.push(member('dee'));
    workspace.logins.push(...days.map((day) => login('dee', day)));
  };
const admins =
  (count: number, fields: Json = {}) =>
  (workspace: Workspace) => {
    const more = Array.from({ length: count }, (_, index) =>
      member(`a${index}`, { ...ADMIN, ...fields }),
    );
    workspace.members = [workspace.members[1]!, ...more];
  };
const notes =
  (...entries: [change: string, scope: string | undefined, daysAgo: number][]) =>
  (workspace: Workspace) =>
    workspace.logs.push(...entries.map((entry) => appLog('Notes', ...entry)));

const CASES: Record<string, [externalId: string, ...Case[]]> = {
  'slack-admin-2fa': [
    DEE,
    ['pass', dee(ADMIN)],
    ['fail', dee({ ...ADMIN, has_2fa: false }), 'Admin without', 'privileged'],
    ['fail', dee({ enterprise_user: { is_owner: true }, has_2fa: false }), 'Owner without'],
    ['unknown', dee({ ...ADMIN, has_2fa: undefined }), 'only to an admin'],
    ['unknown', dee({ ...ADMIN, has_2fa: false }, SSO), 'single sign-on'],
    ['none', dee({ has_2fa: undefined })],
    ['none', dee({ ...ADMIN, has_2fa: false, deleted: true })],
  ],
  'slack-user-2fa': [
    DEE,
    ['pass', dee({}, SSO)],
    ['fail', dee({ has_2fa: false, deleted: undefined }), 'Member without'],
    ['fail', dee({ has_2fa: false, is_ultra_restricted: true }), 'Guest without'],
    ['fail', dee({ has_2fa: false, is_app_user: true })],
    ['fail', dee({ has_2fa: false }, { sso_provider: { type: '', name: '', label: '' } })],
    ['unknown', dee({ has_2fa: false }, SSO)],
    ['none', dee({ has_2fa: false, is_bot: true })],
    ['none', dee({ has_2fa: false, is_invited_user: true })],
    ['none', dee({ has_2fa: undefined, is_app_user: true, email: null })],
  ],
  'slack-admin-sms-2fa': [
    DEE,
    ['pass', dee(ADMIN)],
    ['fail', dee({ ...ADMIN, two_factor_type: 'sms' }), 'text message', 'privileged'],
    ['unknown', dee({ ...ADMIN, two_factor_type: undefined }), 'two_factor_type is missing'],
    ['unknown', dee({ ...ADMIN, has_2fa: undefined })],
    ['none', dee({ ...ADMIN, has_2fa: false })],
    ['none', dee({ two_factor_type: 'sms' })],
  ],
  'slack-admin-count': [
    `workspace/${TEAM_ID}`,
    ['fail', admins(0), '1 owner or admin: Ada'],
    ['pass', admins(1)],
    ['pass', admins(3)],
    ['fail', admins(4), '5 owners and admins'],
    ['fail', admins(2, { deleted: true })],
    ['unknown', (workspace) => (workspace.members = [member('cy')]), 'no owner'],
  ],
  'slack-external-member': [
    DEE,
    ['pass', dee({ email: 'Dee@CONTOSO.example' })],
    [
      'pass',
      dee({ email: 'dee@eu.brand.example' }, { email_domain: 'contoso.example, Brand.example' }),
    ],
    ['fail', dee({ email: 'dee@notcontoso.example' }), 'dee@notcontoso.example'],
    ['fail', dee({ ...ADMIN, email: 'dee@else.example' }), '', 'privileged'],
    ['unknown', dee({ email: null }), 'users:read.email'],
    ['none', dee({ email: 'dee@else.example', is_restricted: true })],
  ],
  'slack-departed-member': [
    DEE,
    ['pass', dee({ real_name: 'Left' })],
    ['fail', dee({ email: 'Left@contoso.example' }), 'left@contoso.example is switched off'],
    ['unknown', dee({ email: null })],
    ['none', dee({ email: 'left@contoso.example', deleted: true })],
  ],
  'slack-inactive-member': [
    DEE,
    ['pass', seen(200, 89, 300)],
    ['fail', seen(91), 'Last used Slack on'],
    ['fail', seen(), 'no entry'],
    ['none', dee({ deleted: true })],
  ],
  'slack-risky-app': [
    'app/ANOTES',
    ['pass', notes(['added', 'chat:write,files:write', 9])],
    [
      'fail',
      notes(['added', 'groups:history,files:read', 9]),
      'files:read and groups:history',
      'none',
    ],
    ['fail', notes(['added', 'identify,admin', 9]), 'admin', 'privileged'],
    ['fail', notes(['expanded', 'commands', 2], ['added', 'im:history', 9])],
    [
      'pass',
      notes(['added', 'im:history', 9], ['added', 'commands', 1], ['removed', undefined, 5]),
    ],
    ['unknown', notes(['added', undefined, 9]), 'scope is missing'],
    ['none', notes(['removed', 'admin', 2], ['added', 'admin', 9])],
  ],
};

describe.each(RULES.map(({ code }) => code))('%s', (code) => {
  const [externalId, ...cases] = CASES[code]!;

  test('is unknown when its reads are refused', async () => {
    api.intercept = (call) => (call === 'auth.test' ? undefined : slackError('no_permission'));
    const { findings } = await scan({ rules: [code] });
    expect(findings).toMatchObject([{ verdict: 'unknown', gap: { cause: 'denied' } }]);
  });

  test.each(cases.map((row, index) => [index + 1, ...row] as const))(
    'case %i is %s, in a scan and by Verify fix',
    async (...[, verdict, change, evidence = '', exposure]) => {
      change(api.workspace);
      const result = await scan({ rules: [code] });
      const own = result.findings.filter((finding) => finding.externalId === externalId);
      const expected = {
        verdict,
        evidence: expect.stringContaining(evidence),
        ...(exposure && { exposure }),
      };
      expect(own).toMatchObject(verdict === 'none' ? [] : [expected]);

      const asset = result.assets.find((one) => one.externalId === externalId);
      if (!asset) return;
      api.requests = [];
      expect((await scan({ rules: [code], asset, live: true })).findings).toEqual(own);
      expect(api.requests.length).toBeLessThanOrEqual(3);
    },
  );
});

test('a custom integration is judged, and an approval installs nothing', async () => {
  const date = `${secondsAgo(3)}`;
  api.workspace.logs = [
    { service_id: 1_234_567, service_type: 'Bots', change_type: 'added', scope: 'client', date },
    { app_id: 'AASKED', app_type: 'Asked', resolution: 'approved', scope: 'admin', date },
  ];
  const rules = ['slack-risky-app'];
  const { assets, findings } = await scan({ rules });
  expect(findings).toMatchObject([{ externalId: 'app/service-1234567', verdict: 'fail' }]);
  expect((await scan({ rules, asset: assets[0] })).findings).toEqual(findings);
});

test('Parapet’s own app is left out by its id, while it holds only what was asked for', async () => {
  const failing = async () =>
    (await scan({ rules: ['slack-risky-app'] }, { ownAppId: 'APARAPET' })).findings
      .filter(({ verdict }) => verdict === 'fail')
      .map(({ externalId }) => externalId);
  const own = appLog('Parapet', 'added', 'identify,users:read,admin', 9);
  api.workspace.logs = [own, { ...own, app_id: 'ANAMESAKE' }];
  expect(await failing()).toEqual(['app/ANAMESAKE']);
  api.workspace.logs.push(appLog('Parapet', 'expanded', 'im:history', 1));
  expect(await failing()).toEqual(['app/ANAMESAKE', 'app/APARAPET']);
});

test.skipIf(!existsSync(CATALOGUE))(
  'codes and priorities are those of the shared catalogue',
  () => {
    const rows = [...readFileSync(CATALOGUE, 'utf8').matchAll(/^\| (slack-\S+) \| (\d) /gm)];
    expect(RULES.map(({ code, priority }) => [code, `${priority}`])).toEqual(
      rows.map((row) => row.slice(1)),
    );
  },
);

test('the sample has no gaps, and Felix stays in Slack after he leaves', async () => {
  const loadedAt = Date.parse('2026-12-01T09:00:00Z');
  const departed = [];
  for (const days of [30, 0]) {
    const { findings } = await SAMPLE.scan(loadedAt, { now: loadedAt - days * DAY });
    expect(sortedSet(findings.map(({ verdict }) => verdict))).toEqual(['fail', 'pass']);
    expect(sortedSet(findings.map(({ rule }) => rule))).toHaveLength(RULES.length);
    departed.push(
      findings.filter(
        ({ rule, verdict }) => rule === 'slack-departed-member' && verdict === 'fail',
      ),
    );
  }
  expect(departed).toMatchObject([[], [{ evidence: expect.stringContaining('felix.baumann') }]]);
});
