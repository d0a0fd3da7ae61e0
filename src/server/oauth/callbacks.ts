import type { FastifyInstance, FastifyRequest } from 'fastify';
import { VENDORS } from '../../shared/contract/oauth.ts';
import type { Services } from '../services.ts';
import { finishConsent } from './admin-consent.ts';
import { confirmationPage } from './confirmation.ts';
import { outcomePage } from './outcome-page.ts';
import { CALLBACK_PATH, CONSENT_PATH } from './redirects.ts';
import { finishSignIn } from './sign-in.ts';

const HTML = 'text/html; charset=utf-8';

function parametersOf({ url }: FastifyRequest): URLSearchParams {
  return new URL(url, 'http://localhost').searchParams;
}

/** Where vendors send browsers back to. They are pages, and so not in the contract. */
export function serveOAuthCallbacks(app: FastifyInstance, services: Services): void {
  const options = { schema: { hide: true }, exposeHeadRoute: false };
  for (const vendor of VENDORS) {
    app.get(CALLBACK_PATH + vendor, options, async (request, reply) => {
      const parameters = parametersOf(request);
      reply.header('cache-control', 'no-store');
      const question = await confirmationPage(vendor, parameters, services);
      if (question !== undefined) return reply.type(HTML).send(question);
      const error = await finishSignIn(vendor, parameters, services);
      if (error === undefined) return reply.redirect('/connection-error/invalid_grant');
      return reply.type(HTML).send(outcomePage(error));
    });
  }
  app.get(CONSENT_PATH, options, async (request, reply) =>
    reply.redirect(await finishConsent(parametersOf(request), services)),
  );
  app.addHook('onClose', async () => services.loopbacks.closeAll());
}
