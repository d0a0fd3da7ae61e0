import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { createCompany, createUser } from '../../src/server/auth/accounts.ts';
import { openSession } from '../../src/server/auth/sessions.ts';
import { migrate } from '../../src/server/db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../../src/server/db/open.ts';
import { tenantOf } from '../../src/server/db/tenant.ts';
import { buildApp } from '../../src/server/http/app.ts';
import { createProgressBoard } from '../../src/server/jobs/progress-board.ts';
import { startRunner } from '../../src/server/jobs/runner.ts';
import type { Services } from '../../src/server/services.ts';
import { createVault } from '../../src/server/vault.ts';
import { callRoute, type Transport } from '../../src/shared/client.ts';
import { getIntegrationStatus } from '../../src/shared/contract/integrations.ts';
import type { Route, RouteInput, RouteOutput } from '../../src/shared/contract/route.ts';
import type { Role } from '../../src/shared/domain/role.ts';

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
export type Caller = Awaited<ReturnType<TestServer['addUser']>>;

const VAULT_KEY = randomBytes(32);

/** Leaves queued jobs in the queue. */
export const NO_JOBS = { wake() {}, progressOf: () => [], stop: async () => {} };

/** Nothing listens on the discard port. */
const NO_AWS = 'http://127.0.0.1:9';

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
  { aws = NO_AWS, ...overrides }: Partial<Services> & { aws?: string } = {},
) {
  aimAwsAt(aws, place.dataDir);
  const logged: string[] = [];
  const log = pino({}, { write: (line) => logged.push(line) });
  const database = await openDatabase(place, log);
  await migrate(database);
  let skipped = 0;
  const core = {
    database,
    log,
    vault: createVault(VAULT_KEY),
    now: () => Date.now() + skipped,
    ...overrides,
  };
  const board = createProgressBoard();
  const jobs = overrides.jobs ?? { ...startRunner(core, board.post), progressOf: board.progressOf };
  const services = {
    isLocal: true,
    allowsGuests: true,
    setupCode: null,
    connectionQuota: 100,
    ...core,
    jobs,
  };
  const app = await buildApp(services, { cookieName: 'parapet_test', hostNames: [] });
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= app.close().then(jobs.stop).then(database.close));
  onTestFinished(stop);

  const transport: Transport = async (url, { method, headers, body }) => {
    const reply = await app.inject({ url, method, headers, body });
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
  async function addUser(within?: { companyId: string; role: Role }) {
    const name = `${++users}-${randomBytes(4).toString('hex')}`;
    const person = {
      email: `${name}@example.com`,
      password_hash: null,
      first_name: 'Test',
      last_name: 'User',
      job_title: '',
    };
    const { token, companyId } = await database.write(null, async (db) => {
      const home = within ?? {
        companyId: (await createCompany(db, { name, isSample: false }, core.now())).id,
        role: 'ADMIN',
      };
      const user = await createUser(db, person, home, core.now());
      return { ...home, token: await openSession(db, user.id, 'api_token', core.now()) };
    });
    return { ...client(token), token, companyId, tenant: tenantOf(database, companyId) };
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
