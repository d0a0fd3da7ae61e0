import type { FastifySchema } from 'fastify';
import { z } from 'zod';
import { apiErrorSchema } from '../../shared/contract/errors.ts';
import { hasBody, pathParameters, type Route } from '../../shared/contract/route.ts';

/** Splits a route's one input into the parts that HTTP and OpenAPI know. */
export function routeSchema(route: Route): FastifySchema {
  const inPath = pathParameters(route);
  const part = (isInPath: boolean): z.ZodObject =>
    z.object(
      Object.fromEntries(
        Object.entries(route.input.shape).filter(([name]) => inPath.includes(name) === isInPath),
      ),
    );
  const roles = typeof route.access === 'string' ? route.access : route.access.join(', ');
  return {
    summary: route.summary,
    description: [
      `Access: ${roles}.`,
      route.ownCompanyOnly && 'Not in company mode.',
      route.kind === 'file' && 'Answers with a file.',
    ]
      .filter(Boolean)
      .join(' '),
    security: route.access === 'public' ? [] : [{ bearer: [] }],
    params: part(true),
    [hasBody(route) ? 'body' : 'querystring']: part(false),
    response: {
      200: route.kind === 'file' ? z.string().meta({ format: 'binary' }) : route.output,
      default: apiErrorSchema,
    },
  };
}
