import { causeMessage } from '../../../shared/error-message.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import { parseReply } from '../../engine/parse.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { type Call, CALLS, ORIGINS, REFUSED_SIGN_IN, type Tokens } from './api.ts';
import type { HalcyonConnection, HalcyonLogin } from './connection.ts';

const TIMEOUT_MS = 20_000;

/** Null when Halcyon refuses what was sent. */
async function requestTokens(
  { region = 'us', apiUrl }: HalcyonLogin,
  call: Call<Tokens>,
): Promise<Tokens | null> {
  const response = await fetch(new URL(call.path, apiUrl ?? ORIGINS[region]), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json' },
    body: JSON.stringify(call.body),
    // A redirect would take the password along.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    const message = `Halcyon could not be reached (${causeMessage(error)}).`;
    throw new ConnectionError(
      'unreachable',
      message,
      'Check the network and any proxy, then try again.',
    );
  });
  const { status, ok } = response;
  const body: unknown = await response.json().catch(() => undefined);
  if (REFUSED_SIGN_IN.includes(status)) return null;
  if (!ok) {
    const problem = status === 429 || status >= 500 ? 'unreachable' : 'unexpected';
    throw new ConnectionError(
      problem,
      `Halcyon answered ${call.name} with status ${status}.`,
      'Try again later.',
    );
  }
  try {
    return parseReply(call.reply, body);
  } catch (error) {
    throw cannotBegin(error, call.name);
  }
}

/** Logs in when first asked, then refreshes, then logs in again. A refused password is sent once. */
export function halcyonSession(login: HalcyonLogin): HalcyonConnection {
  const { username, password, ...place } = login;
  let tokens: Tokens | null = null;
  let renewal: Promise<string> | undefined;
  let isRefused = false;

  async function renew(): Promise<string> {
    const refreshToken = tokens?.refreshToken;
    tokens = null;
    if (refreshToken) tokens = await requestTokens(login, CALLS.refresh(refreshToken));
    if (!isRefused) tokens ??= await requestTokens(login, CALLS.login(username, password));
    if (tokens) return tokens.accessToken;
    isRefused = true;
    throw new ConnectionError(
      'credentials',
      'Halcyon refused the username and password.',
      'Check them and the region. An account that must use single sign-on cannot log in here: use a service account.',
    );
  }

  return {
    ...place,
    async token(refused) {
      if (tokens && tokens.accessToken !== refused) return tokens.accessToken;
      renewal ??= renew().finally(() => (renewal = undefined));
      return renewal;
    },
  };
}
