import { z } from 'zod';
import { download } from '../contract/fields.ts';
import type { Route, RouteOutput } from '../contract/route.ts';
import { Refusal } from '../refusal.ts';

export interface Copy {
  now: number;
  /** Another part of the same company. */
  read: <Document>(part: Part<Document>) => Promise<Document>;
}

/** Answers one route from the copy of a company, as the server would have. */
export interface Answer {
  route: Route;
  run: (input: unknown, copy: Copy) => Promise<unknown>;
}

const noInput = z.object({});

/** One document that the desktop keeps of each company, and the route that serves it. */
export interface Part<Document = unknown> extends Route<typeof noInput, typeof download> {
  /** Installed apps do not check the document, so one that changes shape needs a new name. */
  name: string;
  access: readonly ['ADMIN'];
  document: z.ZodType<Document>;
  answers: Answer[];
}

type DefineAnswer<Document> = <R extends Route>(
  route: R,
  run: (
    input: z.output<R['input']>,
    document: Document,
    copy: Copy,
  ) => RouteOutput<R> | Promise<RouteOutput<R>>,
) => Answer;

export const PART_TYPE = 'application/gzip';
/** Follows the revision in the name of a part's file. */
export const PART_EXTENSION = '.json.gz';
/** Of one part's JSON. */
export const MOST_PART_BYTES = 24 * 2 ** 20;

export function definePart<Document>({
  answers,
  ...given
}: Pick<Part<Document>, 'name' | 'summary' | 'document' | 'ownCompanyOnly'> & {
  path?: string;
  answers: (answer: DefineAnswer<Document>) => Answer[];
}): Part<Document> {
  const part: Part<Document> = {
    method: 'GET',
    path: `/api/v1/sync/${given.name}`,
    access: ['ADMIN'],
    kind: 'file',
    input: noInput,
    output: download,
    ...given,
    answers: answers((route, run) => ({
      route,
      run: async (input, copy) => run(input as never, await copy.read(part), copy),
    })),
  };
  return part;
}

export function isPart(route: Route): route is Part {
  return 'answers' in route;
}

/** For what lies beyond the copy's bounds, which must never look like "there is none". */
export function notKept(message: string): Refusal {
  return new Refusal('UNREACHABLE', message, {
    cure: 'The rest is on the server, which cannot be reached now.',
  });
}
