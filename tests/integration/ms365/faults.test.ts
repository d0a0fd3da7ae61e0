import { describe, expect, test } from 'vitest';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { ms365 } from '../../../src/scanner/platforms/ms365/platform.ts';
import { graphError, type Reply } from '../../support/ms365/routes.ts';
import { DENIED, findingsOf, setUpMs365 } from '../../support/ms365/scans.ts';
import {
  appGrant,
  application,
  assignment,
  EXCHANGE_ADMIN,
  forwardingRule,
  grant,
  group,
  type Json,
  policy,
  user,
} from '../../support/ms365/tenant.ts';

const { graph, connection, scan } = await setUpMs365();

const GROUPS = { rules: ['m365-public-groups'] };
const INBOX = { rules: ['m365-inbox-forwarding'] };
const THROTTLED = graphError(429, 'TooManyRequests');
const verdicts = ({ findings }: ScanResult) => sortedSet(findings.map(({ verdict }) => verdict));
const addUsers = (count: number) =>
  graph.tenant.users.push(...Array.from({ length: count }, (_, index) => user(`u${index}`)));
const withLink = (reply: Reply, link: string): Reply => ({
  ...reply,
  body: { ...(reply.body as Json), '@odata.nextLink': link },
});

describe('a public group on the second page', () => {
  const prepare = () => {
    graph.pageSize = 1;
    graph.tenant.groups.push(group('Finance', { visibility: 'Public' }));
  };

  test('fails', async () => {
    prepare();
    expect(findingsOf(await scan(GROUPS), 'm365-public-groups', 'fail')).toMatchObject([
      { externalId: 'group/id-Finance' },
    ]);
  });

  test('is unknown if that page errors, and the first page is not passed alone', async () => {
    prepare();
    graph.intercept = (path) =>
      path.includes('skiptoken') ? graphError(503, 'ServiceUnavailable') : undefined;
    const result = await scan(GROUPS);
    expect(result.findings).toMatchObject([{ verdict: 'unknown', gap: { cause: 'unreachable' } }]);
    expect(result.hidden).toMatchObject([{ kind: 'group' }]);
  });
});

test.each([
  [
    'another host',
    'https://graph.microsoft.com.elsewhere.invalid/v1.0/groups',
    'leads to graph.microsoft.com.elsewhere.invalid',
    2,
  ],
  ['itself', 'https://graph.microsoft.com/v1.0/groups?again', 'never end', 3],
])('a paging link to %s is a gap', async (_, link, evidence, requests) => {
  graph.intercept = (path, usual) =>
    path.startsWith('/groups') ? withLink(usual(), link) : undefined;
  expect((await scan(GROUPS)).findings).toMatchObject([
    { verdict: 'unknown', evidence: expect.stringContaining(evidence) },
  ]);
  expect(graph.requests).toHaveLength(requests);
});

test('a later page that is not found does not make a mailbox or a group empty', async () => {
  graph.intercept = (path, usual) => {
    if (path.includes('lost')) return graphError(404, 'ResourceNotFound');
    return path.includes('id-cy/')
      ? withLink(usual(), 'https://graph.microsoft.com/v1.0/lost')
      : undefined;
  };
  expect(findingsOf(await scan(INBOX), 'm365-inbox-forwarding', 'unknown')).toMatchObject([
    { externalId: 'user/id-cy' },
  ]);
});

describe('throttling', () => {
  test.each([
    ['a listing', '/domains'],
    ['a part of a batch', '/users/id-cy/mailFolders'],
  ])('%s waits for Retry-After', async (_, prefix) => {
    // The stand-in goes on refusing until the time has passed, and attempts are few.
    let opensAt: number | undefined;
    graph.intercept = (path) => {
      if (!path.startsWith(prefix)) return undefined;
      opensAt ??= performance.now() + 100;
      return performance.now() < opensAt
        ? { ...THROTTLED, headers: { 'Retry-After': '0.15' } }
        : undefined;
    };
    expect(verdicts(await scan(INBOX))).toEqual(['pass']);
    expect(graph.reads.filter((read) => read.includes(prefix))).toHaveLength(2);
    expect(graph.reads.filter((read) => read.includes('id-ada/'))).toHaveLength(1);
  });

  test('Conditional Access is retried although it sends no Retry-After', async () => {
    let refusals = 2;
    graph.intercept = (path) =>
      path.includes('conditionalAccess') && refusals-- > 0 ? THROTTLED : undefined;
    expect(verdicts(await scan({ rules: ['m365-mfa-all-users'] }))).toEqual(['pass']);
  });

  test('one mailbox that stays throttled is unknown alone', async () => {
    addUsers(50);
    graph.intercept = (path) => (path.includes('id-u7/') ? THROTTLED : undefined);
    const result = await scan(INBOX);
    expect(findingsOf(result, 'm365-inbox-forwarding', 'pass')).toHaveLength(52);
    expect(findingsOf(result, 'm365-inbox-forwarding', 'unknown')).toMatchObject([
      { externalId: 'user/id-u7', gap: { cause: 'throttled' } },
    ]);
  });

  test('when every mailbox fails, the scan gives up on the rest', async () => {
    addUsers(997);
    graph.intercept = (path) =>
      path.includes('messageRules') ? graphError(503, 'ServiceUnavailable') : undefined;
    expect(findingsOf(await scan(INBOX), 'm365-inbox-forwarding', 'unknown')).toHaveLength(1000);
    expect(graph.reads.length).toBeLessThan(1000);
  });
});

describe('an expired token', () => {
  const renewing = () => {
    let current = 'old';
    return {
      token: async (refused?: string) => (current = refused === current ? `${current}+` : current),
    };
  };

  test('is renewed once, midway', async () => {
    graph.acceptsToken = (token) => token === (graph.requests.length < 4 ? 'old' : 'old+');
    expect(verdicts(await scan({}, renewing()))).toEqual(['pass']);
  });

  test('is renewed when only a part of a batch is refused', async () => {
    let refusals = 1;
    graph.intercept = (path) =>
      path.includes('id-cy/') && refusals-- > 0
        ? graphError(401, 'InvalidAuthenticationToken')
        : undefined;
    expect(verdicts(await scan(INBOX))).toEqual(['pass']);
  });

  test('that is refused for good stops a scan from beginning', async () => {
    graph.acceptsToken = () => false;
    await expect(scan({}, renewing())).rejects.toMatchObject({ problem: 'expired' });
    expect(graph.requests).toHaveLength(2);
  });

  test('that is revoked midway leaves every rule unknown', async () => {
    graph.acceptsToken = () => graph.requests.length === 1;
    const { findings } = await scan();
    expect(findings).toMatchObject(ms365.rules.map(() => ({ gap: { cause: 'expired' } })));
  });

  test('is not what SharePoint means by its own 401', async () => {
    graph.intercept = (path) =>
      path.includes('sharepoint') ? graphError(401, 'generalException') : undefined;
    expect((await scan({ rules: ['m365-sharepoint-legacy-auth'] })).findings).toMatchObject([
      {
        gap: {
          cause: 'denied',
          cure: expect.stringContaining('SharePointTenantSettings.Read.All'),
        },
      },
    ]);
  });
});

test.each([
  ['denied', DENIED],
  ['answered with an empty object', { status: 200, body: {} }],
  ['answered by a proxy’s 404', { status: 404, body: 'Not here' }],
])('each read %s in turn gives no false pass, and hides no failure', async (_, fault) => {
  const { tenant } = graph;
  const bad = {
    methods: ['password'],
    signInActivity: undefined,
    risk: { level: 'high', state: 'atRisk' },
    onPremisesSyncEnabled: true,
  };
  tenant.users.push(
    user('dee', {
      ...bad,
      report: null,
      inboxRules: [forwardingRule('Out', 'forwardTo', 'a@b.example')],
    }),
  );
  tenant.groups.push(group('IT', { members: ['id-dee'], visibility: 'Public' }));
  tenant.roleAssignments.push(
    assignment('id-IT', EXCHANGE_ADMIN, { assignmentType: 'Assigned', endDateTime: null }),
  );
  tenant.policies = [
    policy('MFA', grant(['mfa']), { users: { excludeGroups: ['id-IT'] } }),
    policy('Devices', grant(['compliantDevice']), { users: { excludeUsers: ['id-cy'] } }),
  ];
  tenant.applications.push(application('Old', [1, 700]));
  tenant.appRoleAssignments.push(appGrant('Portal', 'Mail.Read'));
  const truth = await scan();
  const reads = sortedSet(graph.reads).filter((read) => !read.includes('/organization'));
  const key = ({ rule, externalId }: ScanResult['findings'][number]) => `${rule} ${externalId}`;
  const verdictOf = new Map(truth.findings.map((finding) => [key(finding), finding.verdict]));
  expect(verdicts(truth)).toEqual(['fail', 'pass']);

  for (const read of reads) {
    graph.intercept = (path) => (`GET ${path}` === read ? fault : undefined);
    const { findings, hidden, blocked = [] } = await scan();
    const gaps = findings.filter((finding) => finding.verdict === 'unknown');
    const wrong = findings.filter(
      (one) => one.verdict !== 'unknown' && one.verdict !== verdictOf.get(key(one)),
    );
    const seen = new Set(findings.map(key));
    const lost = truth.findings.filter((finding) => {
      const kind = ms365.rules.find(({ code }) => code === finding.rule)?.asset;
      return (
        !seen.has(key(finding)) &&
        !hidden.some((one) => one.kind === kind) &&
        !blocked.some(({ rule }) => rule === finding.rule)
      );
    });
    expect({ read, wrong, lost, hasGap: gaps.length > 0 }).toEqual({
      read,
      wrong: [],
      lost: [],
      hasGap: true,
    });
  }
});

test('a policy with no exclusions passes although roles cannot be read', async () => {
  graph.intercept = (path) => (path.startsWith('/roleManagement') ? DENIED : undefined);
  expect(verdicts(await scan({ rules: ['m365-mfa-all-users', 'm365-mfa-admins'] }))).toEqual([
    'pass',
  ]);
});

test('cancelling rejects with its reason, also while a batch waits', async () => {
  const cancel = new AbortController();
  graph.intercept = (path) => {
    if (!path.includes('messageRules')) return undefined;
    setTimeout(() => cancel.abort(new Error('Cancelled')), 20);
    return { ...THROTTLED, headers: { 'Retry-After': '200' } };
  };
  await expect(scan({ ...INBOX, signal: cancel.signal })).rejects.toThrow('Cancelled');
});

test('identify names the tenant, and refuses someone with no role', async () => {
  expect(await ms365.identify(connection)).toEqual({ account: graph.tenant.id, name: 'Contoso' });
  graph.intercept = (path) =>
    path.startsWith('/policies')
      ? graphError(403, 'Authentication_RequestFromUnsupportedUserRole')
      : undefined;
  await expect(ms365.identify(connection)).rejects.toMatchObject({
    problem: 'role',
    cure: expect.stringContaining('Global Reader'),
  });
});

test('an empty list of role schedules does not make every admin temporary', async () => {
  graph.intercept = (path) =>
    path.includes('ScheduleInstances') ? { status: 200, body: { value: [] } } : undefined;
  expect(verdicts(await scan({ rules: ['m365-admin-permanent'] }))).toEqual(['unknown']);
});

test('an excluded group that hides its members is not taken for an empty one', async () => {
  graph.tenant.groups.push(group('Board', { visibility: 'HiddenMembership' }));
  graph.tenant.policies = [
    policy('MFA', grant(['mfa']), { users: { excludeGroups: ['id-Board'] } }),
  ];
  expect((await scan({ rules: ['m365-mfa-all-users'] })).findings).toMatchObject([
    { verdict: 'unknown', evidence: expect.stringContaining('hides its members') },
  ]);
});

test('risk remediation, which Graph names only on request, answers a risky user', async () => {
  const controls = { ...grant(['riskRemediation', 'mfa']), operator: 'AND' };
  graph.tenant.policies = [policy('Risk', controls, { userRiskLevels: ['high'] })];
  expect(verdicts(await scan({ rules: ['m365-user-risk-policy'] }))).toEqual(['pass']);
});
