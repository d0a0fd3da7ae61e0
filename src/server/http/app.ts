import cookie from '@fastify/cookie';
import swagger from '@fastify/swagger';
import { fastify, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { sql } from 'kysely';
import manifest from '../../../package.json' with { type: 'json' };
import { CONTENT_SECURITY_POLICY } from '../../shared/content-security-policy.ts';
import { UPLOAD_TYPE } from '../../shared/contract/route.ts';
import { ROUTES } from '../../shared/contract/routes.ts';
import { serveOAuthCallbacks } from '../oauth/callbacks.ts';
import type { Services } from '../services.ts';
import { addRoute } from './add-route.ts';
import { BODY_LIMIT_MB, sendError } from './errors.ts';
import { HANDLERS, requireWholeContract } from './handlers.ts';
import { serveRenderer } from './renderer-files.ts';
import { requireSameSite } from './same-site.ts';
import { createThrottle } from './throttle.ts';

export interface WebOptions {
  /** Cookies ignore ports, so two servers on one computer need different names. */
  cookieName: string;
  /** Names that the server answers to, besides localhost and its public one. */
  hostNames: readonly string[];
  publicUrl?: URL;
  rendererDir?: string;
}

export async function buildApp(services: Services, web: WebOptions): Promise<FastifyInstance> {
  requireWholeContract(HANDLERS, ROUTES);
  // Fastify's own line for every request would bury the ones that matter.
  const loggerInstance: FastifyBaseLogger = services.log.child(
    {},
    { level: services.log.level === 'info' ? 'warn' : services.log.level },
  );
  const app = fastify({
    loggerInstance,
    bodyLimit: BODY_LIMIT_MB * 2 ** 20,
    forceCloseConnections: true,
    frameworkErrors: sendError,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(sendError);
  acceptEmptyJson(app);
  // Left unread, for an upload route to stream.
  app.addContentTypeParser(UPLOAD_TYPE, (_request, _body, done) => done(null));
  app.addHook('onRequest', async (request, reply) => {
    reply.headers({
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
    });
    requireSameSite(request, web.hostNames, web.publicUrl);
  });
  await app.register(cookie);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Parapet', version: manifest.version },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    },
    transform: jsonSchemaTransform,
  });

  const setup = {
    services,
    cookie: { name: web.cookieName, secure: web.publicUrl?.protocol === 'https:' },
    throttle: await createThrottle(app),
  };
  for (const handler of HANDLERS) addRoute(app, handler, setup);
  app.get('/api/openapi.json', { schema: { hide: true } }, async () => app.swagger());
  app.get('/healthz', { schema: { hide: true } }, async () => {
    await services.database.read((db) => sql`select 1`.execute(db));
    return { status: 'ok' };
  });
  serveOAuthCallbacks(app, services);
  await serveRenderer(app, web.rendererDir);
  await app.ready();
  return app;
}

/** Many clients send the JSON content type with every request, with a body or without. */
function acceptEmptyJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, body, done) => {
      if (body === '') done(null, {});
      else void parseJson(request, body, done);
    },
  );
}
