import { TLSSocket } from 'node:tls';
import type { FastifyRequest } from 'fastify';
import { register } from '../../shared/contract/auth.ts';
import type { Route } from '../../shared/contract/route.ts';
import { visitSample } from '../../shared/contract/sample.ts';
import { AppError } from '../app-error.ts';

/** Only the colleagues' port speaks TLS itself. */
export function isFromColleague(request: FastifyRequest): boolean {
  return request.raw.socket instanceof TLSSocket;
}

/** Whoever signs in there, findings, connections and the server's settings stay on this computer. */
export function requireOpenToColleagues(route: Route): void {
  const { access } = route;
  const isOpen = typeof access === 'string' ? access !== 'operator' : access.includes('EMPLOYEE');
  if (isOpen && route !== register && route !== visitSample) return;
  throw new AppError(
    'FORBIDDEN',
    'This address is only for taking training and reading policies.',
    {
      cure: 'For anything else, use Parapet on the computer that it runs on.',
    },
  );
}
