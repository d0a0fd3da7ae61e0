import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { AppError } from '../app-error.ts';
import { isSameSecret } from '../auth/secrets.ts';
import type { Core } from '../services.ts';
import type { Metrics } from '../team/metrics.ts';

export interface StatusOptions {
  /** Why this process should be given no work now. */
  whyNotReady?: () => Promise<string | undefined>;
  metrics?: Metrics;
  metricsToken?: string;
  /** Then metrics are shown only for the token. */
  isShared: boolean;
}

const UNLISTED = { schema: { hide: true } };

/** What a load balancer and Prometheus ask a server or a worker. */
export function serveStatus(
  app: FastifyInstance,
  { database }: Core,
  { whyNotReady, metrics, metricsToken, isShared }: StatusOptions,
): void {
  app.get('/healthz', UNLISTED, async () => {
    await database.read((db) => sql`select 1`.execute(db));
    return { status: 'ok' };
  });
  app.get('/readyz', UNLISTED, async () => {
    const problem = await whyNotReady?.();
    if (problem !== undefined) throw new AppError('UNREACHABLE', problem);
    return { status: 'ready' };
  });
  if (!metrics) return;
  app.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) =>
    metrics.noteRequest(
      { method, route: routeOptions.url ?? 'other', status: statusCode },
      elapsedTime / 1000,
    ),
  );
  app.get('/metrics', UNLISTED, async ({ headers, protocol }, reply) => {
    const isAllowed =
      metricsToken === undefined
        ? !isShared && protocol === 'http'
        : isSameSecret(headers.authorization ?? '', `Bearer ${metricsToken}`);
    if (!isAllowed) {
      throw new AppError('UNAUTHENTICATED', 'Metrics need a token.', {
        cure: 'Set PARAPET_METRICS_TOKEN, and send it as a bearer token.',
      });
    }
    return reply.type(metrics.contentType).send(await metrics.render());
  });
}
