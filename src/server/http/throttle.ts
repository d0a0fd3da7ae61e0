import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { RouteSetup } from './add-route.ts';

const withEmail = z.object({ email: z.string() });

/** Limits guesses at one account, and guesses from one address at many. */
export async function createSignInThrottle(
  app: FastifyInstance,
): Promise<RouteSetup['throttleSignIn']> {
  await app.register(rateLimit, { global: false });
  const limits = [
    app.createRateLimit({ max: 120, timeWindow: MINUTE }),
    app.createRateLimit({
      max: 20,
      timeWindow: 5 * MINUTE,
      keyGenerator: ({ body, ip }) => withEmail.safeParse(body).data?.email ?? ip,
    }),
  ];
  return async (request, reply) => {
    for (const limit of limits) {
      const usage = await limit(request);
      if (usage.isAllowed || !usage.isExceeded) continue;
      reply.header('retry-after', usage.ttlInSeconds);
      throw new AppError('RATE_LIMITED', 'There have been too many attempts to sign in.', {
        cure: `Try again in ${usage.ttlInSeconds} seconds.`,
      });
    }
  };
}
