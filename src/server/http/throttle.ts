import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { Core } from '../services.ts';
import { sharedRateLimitStore } from '../team/rate-limit-store.ts';
import type { RouteSetup } from './add-route.ts';

const subject = z.object({ email: z.string(), challenge: z.string(), token: z.string() }).partial();

/** Limits attempts on one account or recipient, and attempts from one address on many. */
export async function createThrottle(
  app: FastifyInstance,
  core: Core,
): Promise<RouteSetup['throttle']> {
  await app.register(rateLimit, {
    global: false,
    ...(core.database.dialect === 'postgres' && { store: sharedRateLimitStore(core) }),
  });
  const targets = new WeakMap<FastifyRequest, string>();
  const limits = [
    app.createRateLimit({ max: 120, timeWindow: MINUTE }),
    app.createRateLimit({
      max: 20,
      timeWindow: 5 * MINUTE,
      keyGenerator: (request) => targets.get(request) ?? request.ip,
    }),
  ];
  return async (request, reply, userId) => {
    const { email, challenge, token } = subject.safeParse(request.body).data ?? {};
    targets.set(
      request,
      `${request.routeOptions.url} ${userId ?? ''} ${email ?? challenge ?? token ?? userId ?? request.ip}`,
    );
    for (const limit of limits) {
      const usage = await limit(request);
      if (usage.isAllowed || !usage.isExceeded) continue;
      reply.header('retry-after', usage.ttlInSeconds);
      throw new AppError('RATE_LIMITED', 'There have been too many attempts.', {
        cure: `Try again in ${usage.ttlInSeconds} seconds.`,
      });
    }
  };
}
