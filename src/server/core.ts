import type { Config } from './config.ts';
import { createMailer } from './mail/mailer.ts';
import { createOutbound } from './outbound.ts';
import type { Core } from './services.ts';
import { createVault } from './vault.ts';

/** How a process's server can be reached, which its jobs must know too. */
export interface Reach {
  baseUrl: string | null;
  /** Only the person at this computer uses it. */
  isPersonal: boolean;
}

interface Parts extends Pick<Core, 'database' | 'log' | 'announce'> {
  vaultKey: Uint8Array;
  reach: () => Reach;
}

export function createCore(
  { database, log, announce, vaultKey, reach }: Parts,
  config: Config,
): Core {
  const vault = createVault(vaultKey);
  return {
    database,
    log,
    announce,
    vault,
    now: Date.now,
    isLocal: database.dialect === 'sqlite',
    scansAtOnce: config.scansAtOnce,
    leaseMs: config.leaseMs,
    plans: config.plans,
    endpoints: config.endpoints,
    baseUrl: () => reach().baseUrl,
    mailer: createMailer({ database, vault, log }, config.smtp),
    outbound: createOutbound({
      isOwnNetwork: () => reach().isPersonal,
      allowedHosts: config.privateHosts,
    }),
  };
}
