import { randomBytes } from 'node:crypto';
import { isIPv6, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { errorMessage } from '../shared/error-message.ts';
import { hasAccounts } from './auth/accounts.ts';
import { readConfig, type Config } from './config.ts';
import { createCore, type Reach } from './core.ts';
import { migrate } from './db/migrate.ts';
import { openDatabase, type DatabasePlace } from './db/open.ts';
import { buildApp } from './http/app.ts';
import { derivedId } from './ids.ts';
import { createThreadedJobs } from './jobs/threaded-jobs.ts';
import { createLog } from './log.ts';
import { startOutbox } from './mail/outbox.ts';
import { createInboxSignal } from './notifications/inbox-signal.ts';
import { createLoopbacks } from './oauth/loopback.ts';
import { builtRendererDir } from './package-files.ts';
import type { Services } from './services.ts';
import { loadKeyFile, parseVaultKey } from './vault.ts';

interface Address {
  host: string;
  port: number;
}

export interface ServerOptions extends DatabasePlace {
  /** The desktop passes the key from its keychain. */
  vaultKey?: Uint8Array;
  /** Without it no port opens, and requests arrive through `app.inject`. */
  listen?: Address;
}

export interface RunningServer {
  app: FastifyInstance;
  /** Carries the setup code until the first account exists. */
  url: string | null;
  close: () => Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { listen, databaseUrl } = options;
  const place = { dataDir: resolve(options.dataDir), databaseUrl };
  const config = readConfig(process.env);
  const log = createLog(config.logLevel);
  const database = await openDatabase(place, log);
  const closers = [database.close];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).toReversed()) await closer();
  };
  try {
    await migrate(database);
    const vaultKey = options.vaultKey ?? configuredKey(config) ?? loadKeyFile(place.dataDir);
    const inbox = createInboxSignal();
    const { links, publicUrl } = config;
    const isLocal = !databaseUrl;
    const isShared = publicUrl !== undefined || (listen !== undefined && !isLoopback(listen.host));
    const reach: Reach = { baseUrl: publicUrl?.origin ?? null, isPersonal: isLocal && !isShared };
    const core = createCore(
      { database, log, vaultKey, announce: inbox.announce, reach: () => reach },
      config,
    );
    const jobs = createThreadedJobs({ ...place, vaultKey }, core);
    closers.push(jobs.stop);
    const services: Services = {
      ...core,
      jobs,
      inbox,
      links,
      loopbacks: createLoopbacks(),
      isLocal,
      isShared,
      allowsGuests: isLocal && !isShared,
      setupCode: listen ? randomBytes(16).toString('base64url') : null,
    };
    closers.push(startOutbox(services));
    const app = await buildApp(services, {
      cookieName: `parapet_${derivedId(databaseName(place)).slice(0, 12)}`,
      hostNames: listen ? [listen.host.toLowerCase()] : [],
      publicUrl,
      rendererDir: listen && resolve(config.rendererDir ?? builtRendererDir()),
    });
    closers.push(() => app.close());
    const origin = listen && (await openPort(app, listen));
    if (origin) reach.baseUrl ??= isShared ? origin.replace('127.0.0.1', ownAddress) : origin;
    jobs.follow(reach);
    if (!origin) return { app, url: null, close };
    const fragment = (await database.read(hasAccounts)) ? '' : `/#setup=${services.setupCode}`;
    return { app, url: `${publicUrl?.origin ?? origin}${fragment}`, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function configuredKey({ vaultKey }: Config): Uint8Array | undefined {
  return vaultKey === undefined ? undefined : parseVaultKey(vaultKey, 'PARAPET_VAULT_KEY');
}

/** The same for every server that shares the data, and free of passwords. */
function databaseName({ dataDir, databaseUrl }: DatabasePlace): string {
  return databaseUrl?.replace(/^.*@|\?.*$/g, '') || dataDir;
}

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || /^127(\.\d+){3}$/.test(host);
}

async function openPort(app: FastifyInstance, { host, port }: Address): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const cause = errorMessage(error);
    const cure = 'Choose another with --host or --port.';
    throw new Error(`Cannot listen on ${host} port ${port} (${cause}). ${cure}`, { cause: error });
  }
  const bound = app.server.address() as AddressInfo;
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${bound.port}`;
}

/** For a server that listens everywhere: an address that a link can give to colleagues. */
function ownAddress(): string {
  const addresses = Object.values(networkInterfaces()).flat();
  return (
    addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address ?? '127.0.0.1'
  );
}
