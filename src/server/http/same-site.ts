import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { AppError } from '../app-error.ts';
import { isFromColleague } from '../colleagues/access.ts';

/**
 * Any web page can aim a request at a loopback port. `Origin` gives away a foreign page, and `Host`
 * one whose own name was pointed here (DNS rebinding), which no IP address can be.
 */
export function requireSameSite(
  request: FastifyRequest,
  names: readonly string[],
  publicUrl: URL | undefined,
): void {
  const { headers } = request;
  const name = URL.parse(`http://${headers.host ?? ''}`)?.hostname ?? '';
  const isOurs = ['localhost', publicUrl?.hostname, ...names].includes(name);
  if (!isOurs && isIP(name.replace(/^\[|\]$/g, '')) === 0) {
    throw new AppError('FORBIDDEN', 'This server does not answer to that name.', {
      cure: 'Use its IP address, or set PARAPET_PUBLIC_URL to the address that people use.',
    });
  }
  const ownOrigins = [
    undefined,
    publicUrl?.origin,
    `${isFromColleague(request) ? 'https' : 'http'}://${headers.host}`,
  ];
  if (!ownOrigins.includes(headers.origin)) {
    throw new AppError('FORBIDDEN', 'Requests from other sites are refused.', {
      cure: 'Behind a proxy, set PARAPET_PUBLIC_URL to the address that people use.',
    });
  }
}
