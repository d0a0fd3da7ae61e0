import type { FastifySchema } from 'fastify';
import { z } from 'zod';
import { apiErrorSchema } from '../../shared/contract/errors.ts';
import {
  hasJsonBody,
  pathParameters,
  UPLOAD_TYPE,
  type Route,
} from '../../shared/contract/route.ts';

/** Splits a route's one input into the parts that HTTP and OpenAPI know. */
export function routeSchema(route: Route): FastifySchema {
  const inPath = pathParameters(route);
  const fields = Object.entries(route.input.shape).filter(
    ([name]) => route.kind !== 'upload' || name !== 'content',
  );
  const part = (isInPath: boolean): z.ZodObject =>
    z.object(Object.fromEntries(fields.filter(([name]) => inPath.includes(name) === isInPath)));
  const roles = typeof route.access === 'string' ? route.access : route.access.join(', ');
  return {
    summary: route.summary,
    description: [
      `Access: ${roles}.`,
      route.ownCompanyOnly && 'Not in company mode.',
      route.kind === 'file' && 'Answers with a file.',
      route.kind === 'stream' &&
        'Answers with one line of JSON for each item, and {"error":…} if it fails midway.',
      route.kind === 'upload' &&
        `The body is the file, as ${UPLOAD_TYPE}, of at most ${route.mostMegabytes} MB.`,
    ]
      .filter(Boolean)
      .join(' '),
    security: route.access === 'public' ? [] : [{ bearer: [] }],
    params: part(true),
    [hasJsonBody(route) ? 'body' : 'querystring']: part(false),
    response: {
      200: route.kind === 'file' ? z.string().meta({ format: 'binary' }) : route.output,
      default: apiErrorSchema,
    },
  };
}
