import cookie from '@fastify/cookie';
import swagger from '@fastify/swagger';
import { fastify, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { jsonSchemaTransform, validatorCompiler } from 'fastify-type-provider-zod';
import manifest from '../../../package.json' with { type: 'json' };
import { CONTENT_SECURITY_POLICY } from '../../shared/content-security-policy.ts';
import { UPLOAD_TYPE } from '../../shared/contract/route.ts';
import { ROUTES } from '../../shared/contract/routes.ts';
import { serveOAuthCallbacks } from '../oauth/callbacks.ts';
import type { Services } from '../services.ts';
import { addRoute } from './add-route.ts';
import { drainBeforeClosing } from './draining.ts';
import { BODY_LIMIT_MB, sendError } from './errors.ts';
import { HANDLERS, requireWholeContract } from './handlers.ts';
import { acceptJson } from './json-body.ts';
import { serveRenderer } from './renderer-files.ts';
import { requireSameSite } from './same-site.ts';
import { serializerCompiler } from './serializer.ts';
import { serveStatus, type StatusOptions } from './status.ts';
import { createThrottle } from './throttle.ts';

export interface WebOptions {
  /** Cookies ignore ports, so two servers on one computer need different names. */
  cookieName: string;
  /** Names that the server answers to, besides localhost and its public one. */
  hostNames: readonly string[];
  publicUrl?: URL;
  rendererDir?: string;
  trustedProxies?: string[];
  status?: Omit<StatusOptions, 'isShared'>;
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
    return503OnClosing: false,
    trustProxy: web.trustedProxies?.length ? web.trustedProxies : false,
    frameworkErrors: sendError,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(sendError);
  drainBeforeClosing(app, services.inbox.announceToAll);
  acceptJson(app);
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

  serveStatus(app, services, { ...web.status, isShared: services.isShared });
  const setup = {
    services,
    cookie: { name: web.cookieName, secure: web.publicUrl?.protocol === 'https:' },
    throttle: await createThrottle(app, services),
  };
  for (const handler of HANDLERS) addRoute(app, handler, setup);
  app.get('/api/openapi.json', { schema: { hide: true } }, async () => app.swagger());
  serveOAuthCallbacks(app, services);
  await serveRenderer(app, web.rendererDir);
  await app.ready();
  return app;
}
