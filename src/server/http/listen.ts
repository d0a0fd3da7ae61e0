import { isIPv6, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { FastifyInstance } from 'fastify';
import { errorMessage } from '../../shared/error-message.ts';

export interface Address {
  host: string;
  port: number;
}

export async function openPort(app: FastifyInstance, { host, port }: Address): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const cause = errorMessage(error);
    const cure = 'Choose another with --host or --port.';
    throw new Error(`Cannot listen on ${host} port ${port} (${cause}). ${cure}`, { cause: error });
  }
  const bound = app.server.address() as AddressInfo;
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${bound.port}`;
}

/** For a server that listens everywhere: an address that a link can give to colleagues. */
export function ownAddress(): string {
  const addresses = Object.values(networkInterfaces()).flat();
  return (
    addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address ?? '127.0.0.1'
  );
}
