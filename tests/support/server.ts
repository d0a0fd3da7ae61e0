import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { createUser, type User } from '../../src/server/auth/accounts.ts';
import { openSession } from '../../src/server/auth/sessions.ts';
import { createDoor } from '../../src/server/colleagues/door.ts';
import { createCompany } from '../../src/server/companies/create.ts';
import { readConfig } from '../../src/server/config.ts';
import { createCore } from '../../src/server/core.ts';
import { migrate } from '../../src/server/db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../../src/server/db/open.ts';
import { tenantOf } from '../../src/server/db/tenant.ts';
import { transact } from '../../src/server/db/transaction.ts';
import { buildApp } from '../../src/server/http/app.ts';
import { createProgressBoard } from '../../src/server/jobs/progress-board.ts';
import { startRunner } from '../../src/server/jobs/runner.ts';
import { startOutbox } from '../../src/server/mail/outbox.ts';
import { createInboxSignal } from '../../src/server/notifications/inbox-signal.ts';
import { createLoopbacks } from '../../src/server/oauth/loopback.ts';
import type { Services } from '../../src/server/services.ts';
import { callRoute, type Transport } from '../../src/shared/client.ts';
import { getIntegrationStatus } from '../../src/shared/contract/integrations.ts';
import type { Route, RouteInput, RouteOutput } from '../../src/shared/contract/route.ts';
import type { Role } from '../../src/shared/domain/role.ts';
import { NO_PROVIDERS, NOWHERE } from './no-providers.ts';

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
export type Caller = Awaited<ReturnType<TestServer['addUser']>>;

export type TestOptions = Partial<Services> & { aws?: string; env?: Record<string, string> };

export const BASE_URL = 'http://parapet.example';

/** The setting for a server whose one plan has these quotas. */
export function withQuotas(quotas: object) {
  const plan = {
    id: 'small',
    type: 'ESSENTIAL',
    quotas: { connections: 9, members: 9, clients: 9, ...quotas },
  };
  return { PARAPET_PLANS: JSON.stringify([plan]) };
}

export const VAULT_KEY = randomBytes(32);

/** Leaves queued jobs in the queue. */
export const NO_JOBS = { wake() {}, progressOf: () => [], stop: async () => {} };

/** Points every AWS call of this process at `endpoint`, with none of the developer's own settings. */
function aimAwsAt(endpoint: string, dataDir: string) {
  for (const name of Object.keys(process.env))
    if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  vi.stubEnv('AWS_ENDPOINT_URL', endpoint);
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'testing');
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'testing');
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('AWS_CONFIG_FILE', join(dataDir, 'aws-config'));
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', join(dataDir, 'aws-credentials'));
}

/** The real app, database and job runner in this process, on a clock that the test can move. */
export async function startTestServer(
  place: DatabasePlace,
  { aws = NOWHERE, env = {}, ...overrides }: TestOptions = {},
) {
  aimAwsAt(aws, place.dataDir);
  const logged: string[] = [];
  const log = pino({}, { write: (line) => logged.push(line) });
  const database = await openDatabase(place, log);
  await migrate(database);
  let skipped = 0;
  const config = readConfig({ ...NO_PROVIDERS, ...env });
  const inbox = createInboxSignal();
  const reach = {
    baseUrl: BASE_URL,
    isPersonal: overrides.isLocal !== false && !overrides.isShared,
  };
  const core = {
    ...createCore(
      { database, log, vaultKey: VAULT_KEY, announce: inbox.announce, reach: () => reach },
      config,
    ),
    isLocal: true,
    now: () => Date.now() + skipped,
    ...overrides,
  };
  const board = createProgressBoard();
  const jobs = overrides.jobs ?? { ...startRunner(core, board.post), progressOf: board.progressOf };
  const colleagues = await createDoor({ ...core, ...place, host: '127.0.0.1', onChange() {} });
  const services: Services = {
    allowsSignUp: config.allowsSignUp,
    sso: config.sso,
    isShared: false,
    allowsGuests: true,
    setupCode: null,
    inbox,
    colleagues,
    dataDir: place.dataDir,
    ownUrl: core.baseUrl,
    links: config.links,
    loopbacks: createLoopbacks(),
    ...core,
    jobs,
  };
  const stopOutbox = startOutbox(services);
  const app = await buildApp(services, { cookieName: 'parapet_test', hostNames: [] });
  await colleagues.resume((request, response) => app.routing(request, response));
  let stopping: Promise<void> | undefined;
  const stop = () =>
    (stopping ??= app
      .close()
      .then(colleagues.close)
      .then(stopOutbox)
      .then(jobs.stop)
      .then(database.close));
  onTestFinished(stop);

  const transport: Transport = async (url, { method, headers, body }) => {
    const payload =
      typeof body === 'object' ? Buffer.from(await new Response(body).arrayBuffer()) : body;
    const reply = await app.inject({ url, method, headers, payload });
    return new Response(reply.rawPayload, {
      status: reply.statusCode,
      headers: reply.headers as any,
    });
  };

  function client(token?: string, companyId?: string) {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const attempt = <R extends Route>(route: R, input: RouteInput<R>) =>
      callRoute(transport, route, input, { headers, companyId });
    return {
      attempt,
      async call<R extends Route>(route: R, input: RouteInput<R>) {
        const outcome = await attempt(route, input);
        if (!outcome.ok) throw new Error(`${route.path}: ${JSON.stringify(outcome.error)}`);
        return outcome.value as RouteOutput<R>;
      },
      async refusal<R extends Route>(route: R, input: RouteInput<R>) {
        const outcome = await attempt(route, input);
        if (outcome.ok) throw new Error(`${route.path} was not refused`);
        return outcome.error;
      },
    };
  }

  let users = 0;
  /** An admin of a new company, or someone in an existing one. Skips the slow password hash. */
  async function addUser(within?: { companyId: string; role: Role }, given: Partial<User> = {}) {
    const name = `${++users}-${randomBytes(4).toString('hex')}`;
    const person = {
      email: `${name}@example.com`,
      password_hash: null,
      first_name: 'Test',
      last_name: 'User',
      job_title: '',
    };
    const made = await transact(core, null, async (tx) => {
      const home = within ?? { companyId: (await createCompany(tx, { name })).id, role: 'ADMIN' };
      const { id: userId } = await createUser(tx, { ...person, ...given }, home);
      return { ...home, userId, token: await openSession(tx, userId, { kind: 'api_token', name }) };
    });
    const { email } = { ...person, ...given };
    return {
      ...client(made.token),
      ...made,
      email: email!,
      tenant: tenantOf(core, made.companyId),
    };
  }

  return {
    app,
    services,
    logged,
    client,
    addUser,
    stop,
    skip(milliseconds: number) {
      skipped += milliseconds;
      jobs.wake();
    },
  };
}

export async function awsAccounts(caller: Pick<Caller, 'call' | 'companyId'>) {
  const status = await caller.call(getIntegrationStatus, { companyId: caller.companyId });
  return status.AWS!.accounts;
}

/** The company's first AWS account, once no scan of it is queued or running. */
export function settledAccount(caller: Pick<Caller, 'call' | 'companyId'>) {
  return vi.waitFor(
    async () => {
      const [account] = await awsAccounts(caller);
      expect(['queued', 'scanning']).not.toContain(account!.status);
      return account!;
    },
    { timeout: 90_000, interval: 50 },
  );
}
