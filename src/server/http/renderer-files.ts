import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { AppError } from '../app-error.ts';

/** Serves the built screens, and their page for any address that their router may know. */
export async function serveRenderer(app: FastifyInstance, root: string | undefined): Promise<void> {
  if (root !== undefined) {
    await app.register(fastifyStatic, {
      root,
      cacheControl: false,
      setHeaders(reply, path) {
        const isHashed = path.startsWith(join(root, 'assets', sep));
        reply.header('cache-control', isHashed ? 'max-age=31536000, immutable' : 'no-cache');
      },
    });
  }
  app.setNotFoundHandler((request, reply) => {
    const path = request.url.split('?')[0] ?? '';
    const isScreen = ['GET', 'HEAD'].includes(request.method) && !/^\/(api|assets)\//.test(path);
    if (root === undefined || !isScreen) {
      throw new AppError('NOT_FOUND', `There is no ${request.method} ${path}.`, {
        cure: '/api/openapi.json lists every route.',
      });
    }
    if (!existsSync(join(root, 'index.html'))) {
      throw new AppError('NOT_FOUND', 'The screens have not been built.', {
        cure: 'Run npm start.',
      });
    }
    return reply.sendFile('index.html');
  });
}
