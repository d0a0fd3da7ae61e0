import { createHmac, randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { isLoopback } from '../shared/domain/server-address.ts';
import { hasAccounts } from './auth/accounts.ts';
import { createDoor, type Door } from './colleagues/door.ts';
import type { DatabasePlace } from './db/open.ts';
import { buildApp } from './http/app.ts';
import { openPort, ownAddress, type Address } from './http/listen.ts';
import { derivedId } from './ids.ts';
import { startOutbox } from './mail/outbox.ts';
import { createLoopbacks } from './oauth/loopback.ts';
import { builtRendererDir } from './package-files.ts';
import { withRuntime, type Runtime, type RuntimeOptions } from './runtime.ts';
import type { Services } from './services.ts';

export interface ServerOptions extends RuntimeOptions {
  /** Without it no port opens, and requests arrive through `app.inject`. */
  listen?: Address;
}

export interface RunningServer {
  app: FastifyInstance;
  /** Carries the setup code until the first account exists. */
  url: string | null;
  close: () => Promise<void>;
}

export function startServer({ listen, ...options }: ServerOptions): Promise<RunningServer> {
  return withRuntime({ ...options, hasMetrics: listen !== undefined }, (runtime) =>
    serve(runtime, listen),
  );
}

async function serve(runtime: Runtime, listen: Address | undefined): Promise<RunningServer> {
  const { config, core, jobs, inbox, place, status, close } = runtime;
  const { links, publicUrl, allowsSignUp, sso, trustedProxies } = config;
  const isShared = publicUrl !== undefined || (listen !== undefined && !isLoopback(listen.host));
  const isPersonal = core.isLocal && !isShared;
  let ownUrl = publicUrl?.origin ?? null;
  const onChange = (): void =>
    runtime.setReach({ baseUrl: colleagues.url() ?? ownUrl, isPersonal });
  const colleagues: Door = await createDoor({ ...core, dataDir: place.dataDir, onChange });
  const services: Services = {
    ...core,
    jobs,
    inbox,
    links,
    sso,
    colleagues,
    dataDir: place.dataDir,
    ownUrl: () => ownUrl,
    loopbacks: createLoopbacks(),
    isShared,
    allowsSignUp,
    allowsGuests: isPersonal,
    setupCode: listen ? setupCodeOf(runtime) : null,
  };
  runtime.onClose(startOutbox(services));
  const app = await buildApp(services, {
    cookieName: `parapet_${derivedId(databaseName(place)).slice(0, 12)}`,
    hostNames: listen ? [listen.host.toLowerCase()] : [],
    rendererDir: resolve(config.rendererDir ?? builtRendererDir()),
    publicUrl,
    trustedProxies,
    status,
  });
  runtime.onClose(colleagues.close);
  runtime.onClose(() => app.close());
  const origin = listen ? await openPort(app, listen) : null;
  ownUrl ??= (isShared ? origin?.replace('127.0.0.1', ownAddress) : origin) ?? null;
  if (isPersonal) await colleagues.resume((request, response) => app.routing(request, response));
  onChange();
  if (origin === null) return { app, url: null, close };
  const fragment = (await core.database.read(hasAccounts)) ? '' : `/#setup=${services.setupCode}`;
  return { app, url: `${publicUrl?.origin ?? origin}${fragment}`, close };
}

/** Behind a load balancer, any server of a team must accept the code that another printed. */
function setupCodeOf({ core, vaultKey }: Runtime): string {
  const bytes = core.isLocal
    ? randomBytes(16)
    : createHmac('sha256', vaultKey).update('setup code').digest();
  return bytes.subarray(0, 16).toString('base64url');
}

/** The same for every server that shares the data, and free of passwords. */
function databaseName({ dataDir, databaseUrl }: DatabasePlace): string {
  return databaseUrl?.replace(/^.*@|\?.*$/g, '') || dataDir;
}
