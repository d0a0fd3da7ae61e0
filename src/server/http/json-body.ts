import type { FastifyInstance } from 'fastify';
import { AppError } from '../app-error.ts';

const MOST_LEVELS = 32;
/** Parsed, a few megabytes of `{},` would take hundreds. */
const MOST_CONTAINERS = 200_000;

export function acceptJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, body, done) => {
      // Many clients send the JSON content type with every request, with a body or without.
      if (body === '') return done(null, {});
      const excess = excessIn(body);
      if (excess === undefined) void parseJson(request, body, done);
      else done(new AppError('INVALID_INPUT', `A request may ${excess}.`));
    },
  );
}

export function excessIn(json: string): string | undefined {
  let level = 0;
  let containers = 0;
  let isInText = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInText = !isInText;
    else if (isInText) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') level--;
    else if (character === '[' || character === '{') {
      if (++level > MOST_LEVELS) return `be nested at most ${MOST_LEVELS} levels deep`;
      if (++containers > MOST_CONTAINERS)
        return `hold at most ${MOST_CONTAINERS.toLocaleString('en')} objects and lists`;
    }
  }
  return undefined;
}
