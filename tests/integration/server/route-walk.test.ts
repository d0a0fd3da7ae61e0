import { expect, test } from 'vitest';
import { assetId, findingId } from '../../../src/server/ids.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { routeKey, type Route } from '../../../src/shared/contract/route.ts';
import { ROUTES } from '../../../src/shared/contract/routes.ts';
import { ROLES, type Role } from '../../../src/shared/domain/role.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, arn, dumpCompany, PUBLIC_ACL } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type TestServer } from '../../support/server.ts';

/** Stated apart from the contract, so that opening a route up takes two changes. */
const PUBLIC = [
  'GET /api/v1/server',
  'POST /api/v1/user/register',
  'PUT /api/v1/loginMFA',
  'POST /api/v1/sample/visit',
];
const ANY_USER = ['GET /api/v1/user/me', 'PUT /api/v1/logout', 'DELETE /api/v1/sample'];

/** No AWS listens here, so these get past every check of access and fail there. */
const CALLS_AWS = [
  'GET /api/v1/aws/account-id',
  'POST /api/v1/aws/validate-role',
  'PUT /api/v1/company/integration',
  'POST /api/v1/opportunity/verify',
];

const SECRET = 'marker-of-the-first-company';

async function companyWithData(server: TestServer) {
  const admin = await server.addUser();
  const source = await addSource(server, admin);
  await source.store({ [SECRET]: { [PUBLIC_ACL]: 'fail' }, exempted: { [PUBLIC_ACL]: 'fail' } });
  const ignoredAssets = [{ externalId: arn('exempted'), ruleCode: PUBLIC_ACL, reason: SECRET }];
  await admin.call(acceptFindings, { ignoredAssets });
  return { admin, source };
}

/** A valid input for any route, made of one company's ids. A new required field must be added here. */
function inputFor(route: Route, companyId: string, sourceId: string) {
  const values: Record<string, unknown> = {
    companyId,
    id: route.path.startsWith('/api/v1/assets') ? assetId(sourceId, arn(SECRET)) : sourceId,
    ids: [findingId(sourceId, PUBLIC_ACL, arn('exempted'))],
    integrationId: sourceId,
    integrationIds: [sourceId],
    ruleCode: PUBLIC_ACL,
    remediationId: PUBLIC_ACL,
    ignoredAssets: [{ externalId: arn(SECRET), ruleCode: PUBLIC_ACL, reason: 'Accepted.' }],
    url: 'like',
    platform: 'AWS',
    principalArn: 'arn:aws:iam::123456789012:root',
    feedback: 'Unclear.',
    scanEveryHours: 168,
    companyName: 'Newcomer',
    firstName: 'Test',
    lastName: 'User',
    email: 'newcomer@example.com',
    password: 'four unrelated words',
  };
  return Object.fromEntries(Object.entries(values).filter(([name]) => name in route.input.shape));
}

/** What removes data or ends the session goes last. */
const inWalkingOrder = ROUTES.toSorted((a, b) => lateness(a) - lateness(b));

function lateness(route: Route) {
  if (route.session === 'closes') return 2;
  return Number(routeKey(route) === 'DELETE /api/v1/company/:companyId/integration/:id');
}

async function walk(caller: ReturnType<TestServer['client']>, companyId: string, sourceId: string) {
  const answers: Record<string, string> = {};
  let seen = '';
  for (const route of inWalkingOrder) {
    const outcome = await caller.attempt(route, inputFor(route, companyId, sourceId));
    answers[routeKey(route)] = outcome.ok ? 'ok' : outcome.error.code;
    if (outcome.ok) seen += JSON.stringify(outcome.value);
  }
  return { answers, seen };
}

function expecting(answerFor: (key: string) => string) {
  const always: Record<string, string> = { 'POST /api/v1/sample/visit': 'FORBIDDEN' };
  const keys = ROUTES.map(routeKey);
  return Object.fromEntries(
    keys.map((key) => [key, always[key] ?? (PUBLIC.includes(key) ? 'ok' : answerFor(key))]),
  );
}

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS, allowsGuests: false });
    const { admin, source } = await companyWithData(server);
    return { server, admin, source, before: await dumpCompany(admin) };
  }

  test.each([undefined, 'parapet_made-up'])(
    'with the token %s, only public routes answer',
    async (token) => {
      const { server, admin, source, before } = await setUp();
      const { answers, seen } = await walk(server.client(token), admin.companyId, source.id);
      expect(answers).toEqual(expecting(() => 'UNAUTHENTICATED'));
      expect(seen).not.toContain(SECRET);
      expect(await dumpCompany(admin)).toEqual(before);
    },
  );

  test('an admin reaches every route', async () => {
    const { admin, source } = await setUp();
    const { answers, seen } = await walk(admin, admin.companyId, source.id);
    expect(answers).toEqual(
      expecting((key) => (CALLS_AWS.includes(key) ? 'CONNECTION_FAILED' : 'ok')),
    );
    expect(seen).toContain(SECRET);
  });

  test.each(ROLES.filter((role) => role !== 'ADMIN'))(
    '%s reaches only their own account',
    async (role: Role) => {
      const { server, admin, source, before } = await setUp();
      const colleague = await server.addUser({ companyId: admin.companyId, role });
      const { answers, seen } = await walk(colleague, admin.companyId, source.id);
      expect(answers).toEqual(expecting((key) => (ANY_USER.includes(key) ? 'ok' : 'FORBIDDEN')));
      expect(seen).not.toContain(SECRET);
      expect(await dumpCompany(admin)).toEqual(before);
    },
  );

  test("another company's admin cannot name this company", async () => {
    const { server, admin, source, before } = await setUp();
    const outsider = await server.addUser();
    const { answers, seen } = await walk(
      server.client(outsider.token, admin.companyId),
      admin.companyId,
      source.id,
    );
    expect(answers).toEqual(expecting((key) => (ANY_USER.includes(key) ? 'ok' : 'FORBIDDEN')));
    expect(seen).not.toContain(SECRET);
    expect(await dumpCompany(admin)).toEqual(before);
  });

  test.each(['their own company', 'this company'])(
    "another company's admin gets nothing from this one's ids, with %s in the input",
    async (named) => {
      const { server, admin, source, before } = await setUp();
      const outsider = await server.addUser();
      const companyId = named === 'this company' ? admin.companyId : outsider.companyId;
      const { answers, seen } = await walk(
        server.client(outsider.token, outsider.companyId),
        companyId,
        source.id,
      );
      for (const route of ROUTES) {
        const fields = Object.keys(route.input.shape);
        const answer = { route: routeKey(route), answer: answers[routeKey(route)] };
        if (named === 'this company' && fields.includes('companyId')) {
          expect(answer).toEqual({ ...answer, answer: 'FORBIDDEN' });
        } else if (
          !fields.includes('ids') &&
          (fields.includes('id') || fields.includes('integrationId'))
        ) {
          expect(answer).toEqual({ ...answer, answer: 'NOT_FOUND' });
        }
      }
      expect(seen).not.toContain(SECRET);
      expect(seen).not.toContain(source.id);
      expect(await dumpCompany(admin)).toEqual(before);
    },
  );
});
