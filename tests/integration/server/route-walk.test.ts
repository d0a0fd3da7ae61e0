import { expect, test, vi } from 'vitest';
import { endManagement } from '../../../src/shared/contract/providers.ts';
import { routeKey, type Route } from '../../../src/shared/contract/route.ts';
import { ROUTES } from '../../../src/shared/contract/routes.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient } from '../../support/server-providers.ts';
import { dumpCompany } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type TestServer } from '../../support/server.ts';
import { isListed } from './route-walk-areas/all.ts';
import { MARKER } from './route-walk-areas/area.ts';
import { companyWithEverything, inputFor, type Target } from './route-walk-inputs.ts';

// Hashing is slow on purpose, and every walk would do it a dozen times. It has its own tests.
vi.mock('../../../src/server/auth/passwords.ts', () => ({
  hashNewPassword: async (password: string) => password,
  isPassword: async (password: string, stored: string | null) => password === stored,
}));

// So is loading the whole sample.
vi.mock('../../../src/server/sample/story.ts', async (original) => {
  const { judgeSample } = await original<typeof import('../../../src/server/sample/story.ts')>();
  const story = await judgeSample(Date.now());
  const small = story.accounts.filter(({ sample }) => sample.client).slice(0, 1);
  return { judgeSample: async () => ({ ...story, accounts: small }) };
});

// Who may call what is stated here apart from the contract, so that opening a route takes two changes.

const PUBLIC =
  /\/v1\/(server|session|sso\/(start|finish)|user\/(register|verifyReg)|loginMFA|verifyMFA|resendEmailToVerifyMFA|sentEmailToResetPwd|resetPwd|unsubscribe|invite\/(read|accept)|sample\/visit)$/;
const OWN_ACCOUNT =
  /\/v1\/(user\/|logout$|resendEmailToVerifyReg$|invite\/join$|images\/|rules$|company\/manage-company\/logout$)|^DELETE \/api\/v1\/sample$/;
const isOwnAccount = (key: string) => OWN_ACCOUNT.test(key) || isListed('ownAccount', key);
const OPERATOR = /\/v1\/operator\//;
const ANY_ROLE = /^GET \/api\/v1\/company$/;
const NOT_IN_COMPANY_MODE =
  /\/company\/(service-provider|provider-invites|managed-companies(?!.*template)|logo|manage-company(?!\/auth))|^PUT \/api\/v1\/company$|^POST \/api\/v1\/sample$/;
const CHANGES_MEMBERS = /^(PUT|POST|DELETE) \/api\/v1\/company\/(members|invites)/;
const ON_TRAINING_PLAN =
  /\/v1\/company(\/(logo|members|invites|audit-log|provider-invites|manage-company\/(accept|decline|remove|auth))|$)/;
const STARTS_WORK =
  /^PUT .*\/company\/integration$|validate-role|\/verify$|authUrl$|^(PUT|POST) .*\/checklist\/|^POST .*(halcyon|reauth|sync|authorize|bind|consent-link|app-only|mail-domains|sweeper\/integration|\/scan|\/invites|service-provider|manage-company(?!\/auth).*|\/import.*)$/;

const REFUSALS = [
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'NO_COMPANY_ACCESS',
  'EMAIL_NOT_VERIFIED',
  'PLAN_EXCLUDES',
  'SUBSCRIPTION_LAPSED',
];

/** They pass the check of access, then refuse this input for a reason of their own. */
const REFUSES_ITSELF =
  /sample\/visit$|register-details$|\/aws\/(account-id|validate-role)$|^PUT .*\/company\/integration$/;

/** They find that the input is not right for this company. */
const OBJECTS_TO_INPUT = /reconnect\/authUrl$|^PUT .*oauth\/apps|\/operator\/(backup|restore)$/;

const OWNED_IDS = [
  'id',
  'integrationId',
  'userId',
  'clientId',
  'clientIds',
  'inviteId',
  'notificationId',
  'accountId',
];

/** What removes things, or ends the session, goes last. */
function lateness(route: Route) {
  if (route.session === 'closes') return 3;
  if (route.path.endsWith('/sessions/:id')) return 2;
  return (
    Number(route.method === 'DELETE' || route.path.endsWith('/remove')) +
    Number(route.path.endsWith('integration/:id')) / 2
  );
}

const WALK = ROUTES.toSorted((a, b) => lateness(a) - lateness(b));

async function walk(
  caller: ReturnType<TestServer['client']>,
  target: Target,
  companyId?: string,
  routes = WALK,
) {
  const answers = new Map<string, string>();
  let seen = '';
  for (const route of routes) {
    const outcome = await caller.attempt(route, inputFor(route, target, companyId));
    answers.set(routeKey(route), outcome.ok ? 'ok' : outcome.error.code);
    seen += JSON.stringify(
      outcome.ok && (outcome.value as any).content
        ? new TextDecoder().decode((outcome.value as any).content)
        : outcome,
    );
  }
  return { answers, seen: seen.replaceAll(`has no finding for arn:aws:s3:::${MARKER}`, '') };
}

/** `expected` gives the refusal for each route that is not public, or nothing where it lets the caller in. */
function expectAccess(answers: Map<string, string>, expected: (key: string) => string | undefined) {
  const wrong = [...answers].flatMap(([key, answer]) => {
    const refusal = PUBLIC.test(key) ? undefined : expected(key);
    const isLetIn = ![
      'INTERNAL',
      'UNREACHABLE',
      ...(OBJECTS_TO_INPUT.test(key) ? [] : ['INVALID_INPUT']),
      ...(REFUSES_ITSELF.test(key) ? [] : REFUSALS),
    ].includes(answer);
    return (refusal ? answer === refusal : isLetIn)
      ? []
      : `${key}: ${answer}, not ${refusal ?? 'let in'}`;
  });
  expect(wrong).toEqual([]);
}

/** For a signed-in user who is not the operator: `inCompany` decides the routes of a company. */
const asUser = (inCompany: (key: string) => string | undefined) => (key: string) => {
  if (OPERATOR.test(key)) return 'FORBIDDEN';
  return isOwnAccount(key) ? undefined : inCompany(key);
};

onEachDatabase((newPlace, isSqlite) => {
  async function setUp() {
    const server = await startTestServer(await newPlace(), {
      jobs: NO_JOBS,
      allowsGuests: false,
      isShared: true,
    });
    const operator = await server.addUser();
    const target = await companyWithEverything(server);
    const { database } = server.services;
    async function snapshot() {
      const { companyId, admin } = target;
      const held = await database.read(async (db) => [
        await db
          .selectFrom('companies')
          .selectAll()
          .where('id', 'in', [companyId, target.clientId])
          .orderBy('id')
          .execute(),
        await db
          .selectFrom('memberships')
          .selectAll()
          .where('company_id', '=', companyId)
          .orderBy('user_id')
          .execute(),
        await db
          .selectFrom('provider_links')
          .selectAll()
          .where('provider_id', '=', companyId)
          .orderBy('id')
          .execute(),
        await db
          .selectFrom('notifications')
          .select(['id', 'status', 'data'])
          .where('user_id', '=', admin.userId)
          .orderBy('id')
          .execute(),
        await db.selectFrom('sessions').select('id').where('user_id', '=', admin.userId).execute(),
        await db.selectFrom('images').select('id').where('company_id', '=', companyId).execute(),
        await db.selectFrom('client_analysts').selectAll().execute(),
      ]);
      return { held, ...(await dumpCompany(admin)) };
    }
    /** Walks, and checks that nothing of the company was seen or changed. */
    async function walkInVain(
      caller: ReturnType<TestServer['client']>,
      companyId?: string,
      routes = WALK,
    ) {
      const before = await snapshot();
      const { answers, seen } = await walk(caller, target, companyId, routes);
      expect(seen).not.toContain(MARKER);
      expect(await snapshot()).toEqual(before);
      return answers;
    }
    const change = (columns: object) =>
      database.write(null, (db) =>
        db.updateTable('companies').set(columns).where('id', '=', target.companyId).execute(),
      );
    return { server, operator, target, walkInVain, change };
  }

  test("an admin reaches every route but the operator's, and each change is in the audit log", async () => {
    const { target } = await setUp();
    const audited = async () => (await dumpCompany(target.admin)).audit_log!.length;
    const answers = new Map<string, string>();
    const silent: string[] = [];
    for (const route of WALK.filter((each) => lateness(each) < 2)) {
      const before = await audited();
      const outcome = await target.admin.attempt(route, inputFor(route, target));
      answers.set(routeKey(route), outcome.ok ? 'ok' : outcome.error.code);
      const isChange =
        outcome.ok &&
        route.method !== 'GET' &&
        Array.isArray(route.access) &&
        !isListed('unaudited', routeKey(route));
      if (isChange && (await audited()) === before) silent.push(route.path.split('/').at(-1)!);
    }
    expectAccess(
      answers,
      asUser(() => undefined),
    );
    expect(silent.filter((name) => name !== 'preview').toSorted()).toEqual([
      ':url',
      'auth',
      'feedback',
      'sample',
      'service-provider',
    ]);
  });

  test('a provider acts as an admin, but not on the company itself or its members', async () => {
    const { server, target } = await setUp();
    const provider = await addProvider(server);
    await becomeClient(target.admin, provider);
    const { answers, seen } = await walk(server.client(provider.token, target.companyId), target);
    const isClosed = (key: string) =>
      NOT_IN_COMPANY_MODE.test(key) ||
      CHANGES_MEMBERS.test(key) ||
      isListed('notInCompanyMode', key);
    expectAccess(
      answers,
      asUser((key) => (isClosed(key) ? 'FORBIDDEN' : undefined)),
    );
    expect(seen).toContain(MARKER);
  });

  const outsiders = {
    'another company': (server: TestServer) => addProvider(server),
    async 'a removed provider'(server: TestServer, { admin }: Target) {
      const provider = await addProvider(server);
      await admin.call(endManagement, { inviteId: await becomeClient(admin, provider) });
      return provider;
    },
    async "a provider's employee"(server: TestServer, { admin }: Target) {
      const provider = await addProvider(server);
      await becomeClient(admin, provider);
      return server.addUser({ companyId: provider.companyId, role: 'EMPLOYEE' });
    },
    async 'one of its clients'(server: TestServer, { admin }: Target) {
      const client = await server.addUser();
      await becomeClient(client, admin);
      return client;
    },
  };

  test.each(['in their own company', 'inside another client', 'with its id in the input'])(
    "a removed provider gets nothing from the company's ids, %s",
    async (where) => {
      const { server, target, walkInVain } = await setUp();
      const provider = await outsiders['a removed provider'](server, target);
      const client = await server.addUser();
      await becomeClient(client, provider);
      const inside = where === 'inside another client' ? client.companyId : provider.companyId;
      const named = where === 'with its id in the input' ? target.companyId : inside;
      const answers = await walkInVain(server.client(provider.token, inside), named);
      const naming = ROUTES.filter(({ input }) =>
        [...OWNED_IDS, ...(named === inside ? [] : ['companyId'])].some(
          (name) => name in input.shape,
        ),
      );
      // These take a list or a filter, and skip what is not the caller's.
      expect(
        naming
          .map(routeKey)
          .filter((key) => answers.get(key) === 'ok' && !isListed('skipsForeignIds', key))
          .toSorted(),
      ).toEqual([
        ...(named === inside ? ['GET /api/v1/assets'] : []),
        'GET /api/v1/assets/export/csv',
        // Its accountId is only a name.
        'POST /api/v1/company/checklist/integration',
        'POST /api/v1/ignoredAssets/delete',
        'PUT /api/v1/user/notification',
      ]);
    },
  );

  // These are decided by the same code and queries on either database.
  if (!isSqlite) return;

  test.each([undefined, 'parapet_made-up'])(
    'with the token %s, only public routes answer',
    async (token) => {
      const { server, walkInVain } = await setUp();
      expectAccess(await walkInVain(server.client(token)), () => 'UNAUTHENTICATED');
    },
  );

  test.each(['EMPLOYEE', 'TRUST_MANAGE'] as const)(
    '%s reaches only what that role needs',
    async (role) => {
      const { server, target, walkInVain } = await setUp();
      const colleague = await server.addUser({ companyId: target.companyId, role });
      const isOpen = (key: string) => ANY_ROLE.test(key) || isListed(role, key);
      const isShared = (route: Route) =>
        isOpen(routeKey(route)) && isListed('sharedWithRoles', routeKey(route));
      const shared = await walk(colleague, target, undefined, WALK.filter(isShared));
      const rest = await walkInVain(
        colleague,
        undefined,
        WALK.filter((route) => !isShared(route)),
      );
      expectAccess(
        new Map([...shared.answers, ...rest]),
        asUser((key) => (isOpen(key) ? undefined : 'FORBIDDEN')),
      );
    },
  );

  test('an admin whose email is not verified reaches almost nothing', async () => {
    const { server, target, walkInVain } = await setUp();
    const unverified = await server.addUser(
      { companyId: target.companyId, role: 'ADMIN' },
      { is_email_verified: 0 },
    );
    server.services.mailer.isSetUp = async () => true;
    const answers = await walkInVain(unverified);
    const isOpen = (key: string) =>
      /^GET .*user\/me$|v1\/logout$|resendEmailToVerifyReg$/.test(key);
    expectAccess(answers, (key) =>
      OPERATOR.test(key) ? 'FORBIDDEN' : isOpen(key) ? undefined : 'EMAIL_NOT_VERIFIED',
    );
  });

  test("the operator reaches the operator's routes, and nothing inside a company", async () => {
    const { server, operator, target } = await setUp();
    const { answers, seen } = await walk(server.client(operator.token, target.companyId), target);
    expectAccess(answers, (key) =>
      OPERATOR.test(key) || isOwnAccount(key) ? undefined : 'NO_COMPANY_ACCESS',
    );
    expect(seen).not.toContain(`${MARKER}@`);
  });

  test.each(Object.entries(outsiders))('%s cannot name the company', async (_, makeOutsider) => {
    const { server, target, walkInVain } = await setUp();
    const { token } = await makeOutsider(server, target);
    expectAccess(
      await walkInVain(server.client(token, target.companyId)),
      asUser(() => 'NO_COMPANY_ACCESS'),
    );
  });

  test('the Training plan reaches accounts and members, and no findings', async () => {
    const { target, change } = await setUp();
    await change({ plan_id: 'training' });
    const { answers } = await walk(target.admin, target);
    answers.delete('PUT /api/v1/logout');
    expectAccess(
      answers,
      asUser((key) =>
        ON_TRAINING_PLAN.test(key) || isListed('onTrainingPlan', key) ? undefined : 'PLAN_EXCLUDES',
      ),
    );
  });

  test('a lapsed company can read everything and start nothing', async () => {
    const { target, change } = await setUp();
    await change({ subscription_status: 'unpaid' });
    const { answers } = await walk(target.admin, target);
    answers.delete('PUT /api/v1/logout');
    expectAccess(
      answers,
      asUser((key) =>
        STARTS_WORK.test(key) || isListed('startsWork', key) ? 'SUBSCRIPTION_LAPSED' : undefined,
      ),
    );
  });
});
