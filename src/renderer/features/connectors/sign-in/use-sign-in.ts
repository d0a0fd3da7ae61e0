import { useEffect, useRef, useState } from 'react';
import {
  getIntegrationStatus,
  type IntegrationAccount,
} from '../../../../shared/contract/integrations.ts';
import type { SignInPlatformCode } from '../../../../shared/contract/oauth.ts';
import { routeKey } from '../../../../shared/contract/route.ts';
import {
  cancelSignInAttempt,
  AUTH_URL_ROUTES,
  getSignInAttempt,
} from '../../../../shared/contract/sign-in.ts';
import { MINUTE } from '../../../../shared/domain/time.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { call, CallError, cureOf, hasCode } from '../../../api/call.ts';
import { refresh } from '../../../api/company-data.ts';
import { queryClient } from '../../../api/query-client.ts';
import { needsOnboarding, useSession } from '../../../api/session.ts';
import { reserveWindow, type SignInWindow } from './sign-in-window.ts';

const POLL_SECONDS = 10;
const AFTER_CLOSING_MS = 3000;

export type SignInState =
  | { step: 'ready' }
  | { step: 'waiting'; inBrowser: boolean }
  /** Some sign-in pages cut a popup off from its opener, so it only seems closed: the wait goes on. */
  | { step: 'closed' }
  | { step: 'choosing'; attemptId: string }
  | { step: 'failed'; error: Error };

type Ending = IntegrationAccount | Extract<SignInState, { step: 'choosing' }>;

export interface SignIn {
  state: SignInState;
  begin: (optionalScopes: string[], inBrowser: boolean) => void;
}

interface Subject {
  platform: SignInPlatformCode;
  integrationId: string | undefined;
  onConnected: (account: IntegrationAccount) => void;
  onFailed: (error: Error) => void;
}

function problem(message: string, cure?: string): CallError {
  return new CallError({ code: 'CONNECTION_FAILED', message, cure });
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Each call waits on the server for up to the poll's interval, so the end shows at once. */
async function outcomeOf(
  attemptId: string,
  deadline: number,
  options: { companyId: string; signal: AbortSignal },
): Promise<Ending> {
  while (Date.now() < deadline && !options.signal.aborted) {
    const outcome = await call(
      getSignInAttempt,
      { attemptId, waitSeconds: POLL_SECONDS },
      options,
    ).catch((error: unknown) => {
      if (!hasCode(error, 'UNREACHABLE')) throw error;
      return pause(POLL_SECONDS * 1000);
    });
    if (outcome?.status === 'connected') return outcome.account;
    if (outcome?.status === 'choosing') return { step: 'choosing', attemptId };
    if (outcome?.status === 'failed') throw new CallError(outcome.error);
  }
  throw problem(
    'Connection time out. Please try again.',
    'If the sign-in page showed an error, check the OAuth app, and that the account is an admin of the same organization.',
  );
}

/** One sign-in at a time. Beginning another, or leaving, cancels the one that is waiting. */
export function useSignIn({ platform, integrationId, onConnected, onFailed }: Subject): SignIn {
  const session = useSession();
  const companyId = session.company.id;
  const [state, setState] = useState<SignInState>({ step: 'ready' });
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);

  async function run(
    shown: SignInWindow | null,
    optionalScopes: string[],
    signal: AbortSignal,
  ): Promise<Ending> {
    if (!shown)
      throw problem(
        'Failed to open authorization window',
        'Allow popups for this site, then try again.',
      );
    signal.addEventListener('abort', shown.close);
    const [connect, reconnect] = AUTH_URL_ROUTES[platform];
    const { data } = await (
      integrationId === undefined
        ? call(connect, { optionalScopes }, { companyId, signal })
        : call(reconnect, { optionalScopes, integrationId }, { companyId, signal })
    ).catch((error: Error) => {
      throw problem('Failed to get authorization URL', [error.message, cureOf(error)].join(' '));
    });
    const { attemptId, authUrl } = data;
    signal.addEventListener('abort', () => {
      // If this fails, the link expires by itself.
      call(cancelSignInAttempt, { attemptId }, { companyId }).catch(() => undefined);
    });
    const deadline = Date.now() + (needsOnboarding(session) ? 30 : 5) * MINUTE;
    const outcome = outcomeOf(attemptId, deadline, { companyId, signal });
    const watched = shown.show(authUrl).then(
      async () => {
        await pause(AFTER_CLOSING_MS);
        if (!signal.aborted) setState({ step: 'closed' });
        return outcome;
      },
      (error: Error) =>
        Promise.reject(problem('Failed to open authorization window', error.message)),
    );
    return Promise.race([outcome, watched]);
  }

  async function begin(optionalScopes: string[], inBrowser: boolean): Promise<void> {
    current.current?.abort();
    const attempt = new AbortController();
    current.current = attempt;
    setState({ step: 'waiting', inBrowser });
    try {
      const ending = await run(reserveWindow(inBrowser), optionalScopes, attempt.signal);
      if ('step' in ending) return setState(ending);
      await refresh(companyId, ACCOUNT_READS);
      const isStale =
        queryClient.getQueryState([companyId, routeKey(getIntegrationStatus), { companyId }])
          ?.status === 'error';
      if (isStale && integrationId) {
        throw problem(
          'Failed to refresh integration status after re-authorization',
          'The sign-in itself was saved.',
        );
      }
      if (!attempt.signal.aborted) onConnected(ending);
    } catch (error) {
      if (attempt.signal.aborted) return;
      setState({ step: 'failed', error: error as Error });
      onFailed(error as Error);
    } finally {
      attempt.abort();
    }
  }

  return { state, begin: (optionalScopes, inBrowser) => void begin(optionalScopes, inBrowser) };
}
