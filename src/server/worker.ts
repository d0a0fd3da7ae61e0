import { fastify } from 'fastify';
import { isLoopback } from '../shared/domain/server-address.ts';
import { sendError } from './http/errors.ts';
import { openPort, type Address } from './http/listen.ts';
import { serveStatus } from './http/status.ts';
import { withRuntime } from './runtime.ts';
import { hasSharedKey, WRONG_KEY } from './team/key-check.ts';

interface WorkerOptions {
  dataDir: string;
  databaseUrl: string;
  /** Where to answer /healthz, /readyz and /metrics, if anywhere. */
  listen?: Address;
}

export interface RunningWorker {
  statusUrl: string | null;
  close: () => Promise<void>;
}

export function startWorker({ listen, ...place }: WorkerOptions): Promise<RunningWorker> {
  return withRuntime({ ...place, hasMetrics: listen !== undefined }, async (runtime) => {
    const { core, config, status, close } = runtime;
    // With another key it would mark every account that it scans as needing to be reconnected.
    if (!(await hasSharedKey(core))) throw new Error(WRONG_KEY);
    runtime.setReach({ baseUrl: config.publicUrl?.origin ?? null, isPersonal: false });
    if (!listen) return { statusUrl: null, close };
    const app = fastify({ forceCloseConnections: true }).setErrorHandler(sendError);
    serveStatus(app, core, { ...status, isShared: !isLoopback(listen.host) });
    runtime.onClose(() => app.close());
    return { statusUrl: await openPort(app, listen), close };
  });
}
