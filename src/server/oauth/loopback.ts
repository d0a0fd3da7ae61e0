import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { VENDOR_NAMES, type Vendor } from '../../shared/contract/oauth.ts';
import { AppError } from '../app-error.ts';
import { CALLBACK_PATH, loopbackRedirect } from './redirects.ts';
import { VENDOR_DIALECTS } from './vendors.ts';

/** Null for a request that is not the answer, which leaves the port open. */
type Answer = (parameters: URLSearchParams) => Promise<string | null>;

/** Ports that are open only while a sign-in waits, for a server that has none of its own. */
export interface Loopbacks {
  /** Gives the redirect address. `answer` gives the page to show. */
  open: (attemptId: string, vendor: Vendor, lifetimeMs: number, answer: Answer) => Promise<string>;
  close: (attemptId: string) => void;
  closeAll: () => void;
}

export function createLoopbacks(): Loopbacks {
  const listening = new Map<string, { vendor: Vendor; stop: () => void }>();
  const close = (attemptId: string): void => listening.get(attemptId)?.stop();

  const open: Loopbacks['open'] = async (attemptId, vendor, lifetimeMs, answer) => {
    // One person is at this computer, and a fixed port could not serve two sign-ins.
    for (const each of listening.values()) if (each.vendor === vendor) each.stop();
    const server = createServer(({ method, url = '' }, response) => {
      const address = URL.parse(url, 'http://localhost');
      const isCallback = method === 'GET' && address?.pathname === CALLBACK_PATH + vendor;
      void (isCallback ? answer(address.searchParams) : Promise.resolve(null)).then(
        (page) => {
          if (page !== null) close(attemptId);
          response.writeHead(page === null ? 404 : 200, {
            'content-type': 'text/html; charset=utf-8',
            'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
            'cache-control': 'no-store',
            connection: 'close',
          });
          response.end(page ?? 'No such sign-in is waiting.');
        },
        () => response.writeHead(500, { connection: 'close' }).end('Something went wrong!'),
      );
    });
    const { port } = VENDOR_DIALECTS[vendor].loopback;
    await once(server.listen(port, '127.0.0.1'), 'listening').catch(() => {
      throw new AppError(
        'CONFLICT',
        `${VENDOR_NAMES[vendor]} answers on port ${port}, which another program is using.`,
        { cure: 'Close that program, then try again.' },
      );
    });
    const timer = setTimeout(close, lifetimeMs, attemptId).unref();
    const stop = (): void => {
      clearTimeout(timer);
      listening.delete(attemptId);
      server.close();
    };
    listening.set(attemptId, { vendor, stop });
    return loopbackRedirect(vendor, (server.address() as AddressInfo).port);
  };

  return { open, close, closeAll: () => [...listening.keys()].forEach(close) };
}
