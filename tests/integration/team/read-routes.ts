import { routeKey } from '../../../src/shared/contract/route.ts';
import { ROUTES } from '../../../src/shared/contract/routes.ts';
import type { Caller } from '../../support/server.ts';
import { inputFor, type Target } from '../server/route-walk-inputs.ts';

/** They make something new at each call, or speak of the computer that they run on. */
const NOT_OF_THE_DATA = /authUrl|\/aws\/|config-status|\/operator\/colleagues/;

export const READ_ROUTES = ROUTES.filter(
  ({ method, path }) => method === 'GET' && !NOT_OF_THE_DATA.test(path),
);

/** A PDF or a ZIP holds the moment at which it was made, so only its name is compared. */
export async function readEverything(caller: Pick<Caller, 'attempt'>, target: Target) {
  const answers: Record<string, unknown> = {};
  for (const route of READ_ROUTES) {
    const outcome: any = await caller.attempt(route, inputFor(route, target));
    answers[routeKey(route)] = /pdf|zip/.test(outcome.value?.contentType)
      ? outcome.value.fileName
      : outcome;
  }
  return answers;
}
