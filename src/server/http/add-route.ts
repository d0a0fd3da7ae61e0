import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { signedIn } from '../../shared/contract/member.ts';
import { hasJsonBody, SESSION_HEADER, type Route } from '../../shared/contract/route.ts';
import { SESSION_LIFETIME, type Session } from '../auth/sessions.ts';
import { isFromColleague, requireOpenToColleagues } from '../colleagues/access.ts';
import type { Services } from '../services.ts';
import { authenticate, enterCompany, requireStanding, tokenOf } from './access.ts';
import { eventsBody, fileBody, uploadedBody } from './bodies.ts';
import { deviceName } from './device-name.ts';
import type { CompanyContext, Handler } from './handle.ts';
import { routeSchema } from './route-schema.ts';

export interface SessionCookie {
  name: string;
  secure: boolean;
}

export interface RouteSetup {
  services: Services;
  cookie: SessionCookie;
  throttle: (request: FastifyRequest, reply: FastifyReply, userId?: string) => Promise<void>;
}

export function addRoute(app: FastifyInstance, { route, run }: Handler, setup: RouteSetup): void {
  const { services, cookie } = setup;
  const callers = new WeakMap<FastifyRequest, Session & Partial<CompanyContext>>();
  app.route({
    method: route.method,
    url: route.path,
    schema: routeSchema(route),
    // Before the body is read, so that strangers cannot make the server parse anything.
    async onRequest(request) {
      if (isFromColleague(request)) requireOpenToColleagues(route);
      if (route.access === 'public') return;
      const session = await authenticate(tokenOf(request, cookie.name), services);
      await requireStanding(route, session, services);
      callers.set(request, session);
    },
    async preValidation(request) {
      if (hasJsonBody(route)) request.body ??= {};
      const session = callers.get(request);
      if (!session || typeof route.access === 'string') return;
      Object.assign(session, await enterCompany(request, session, route, services));
    },
    async preHandler(request, reply) {
      if (route.throttled) await setup.throttle(request, reply, callers.get(request)?.user.id);
    },
    // A browser shows no answer until it has sent the whole file.
    async onSend(request) {
      if (route.kind === 'upload') request.raw.resume();
    },
    async handler(request, reply) {
      const input = Object.assign(
        {},
        hasJsonBody(route) ? request.body : request.query,
        request.params,
        route.kind === 'upload' && { content: uploadedBody(route, request) },
      );
      const output = await run(input, {
        ...callers.get(request),
        services,
        signal: untilHangUp(reply),
        isFromColleague: isFromColleague(request),
        presentedToken: tokenOf(request, cookie.name),
        device: deviceName(request.headers['user-agent']),
      });
      reply.header('cache-control', 'no-store');
      if (route.kind === 'file') return fileBody(route, output, reply);
      if (route.kind === 'stream') return eventsBody(route, output, reply);
      return withSessionCookie(route, output, request, reply, cookie);
    },
  });
}

function untilHangUp(reply: FastifyReply): AbortSignal {
  const abort = new AbortController();
  reply.raw.once('close', () => abort.abort());
  return abort.signal;
}

/** A page never holds the token: it asks for a cookie that its scripts cannot read. */
function withSessionCookie(
  route: Route,
  output: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
  { name, secure }: SessionCookie,
): unknown {
  const options = {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: secure || isFromColleague(request),
  } as const;
  if (route.session === 'closes') reply.clearCookie(name, options);
  if (route.session !== 'opens' || request.headers[SESSION_HEADER] !== 'cookie') return output;
  const { token, ...rest } = signedIn.partial().loose().parse(output);
  if (token) reply.setCookie(name, token, { ...options, maxAge: SESSION_LIFETIME / 1000 });
  return rest;
}
