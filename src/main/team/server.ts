import { callRoute, type Transport } from '../../shared/client.ts';
import { getServerInfo } from '../../shared/contract/auth.ts';
import { causeMessage } from '../../shared/error-message.ts';
import { Refusal } from '../../shared/refusal.ts';

/** Electron's `net.fetch`, which follows the system's proxy and certificates. */
export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

const TEST_TIMEOUT_MS = 10_000;

export function teamTransport(fetch: Fetch, origin: string): Transport {
  return (path, request) =>
    // A redirect could carry the token to another server.
    fetch(origin + path, { ...request, credentials: 'omit', redirect: 'error', cache: 'no-store' });
}

/** Says why, unless a Parapet server answers at this origin. No token is sent. */
export async function requireServer(fetch: Fetch, origin: string): Promise<void> {
  const signal = AbortSignal.timeout(TEST_TIMEOUT_MS);
  let failure: unknown;
  const transport: Transport = (...request) =>
    teamTransport(
      fetch,
      origin,
    )(...request).catch((error: unknown) => {
      failure = error;
      throw error;
    });
  const outcome = await callRoute(transport, getServerInfo, {}, { signal });
  // Only what every version answers.
  const essentials = getServerInfo.output.pick({ version: true, hasAccounts: true });
  if (outcome.ok && essentials.safeParse(outcome.value).success) return;

  const refuse = (message: string, cure?: string): never => {
    throw new Refusal('CONNECTION_FAILED', message, { cure, field: 'address' });
  };
  if (signal.aborted) refuse(`${origin} did not answer in time.`, 'Check the address and any VPN.');
  if (failure !== undefined) {
    const cause = causeMessage(failure);
    refuse(
      `${origin} cannot be reached (${cause}).`,
      'Check the address and port. For a server with no certificate, start it with http://.',
    );
  }
  if (!outcome.ok && outcome.error.code === 'FORBIDDEN') {
    refuse(outcome.error.message, outcome.error.cure);
  }
  refuse(`${origin} answers, but not as a working Parapet server.`, 'Check the address and port.');
}
