import { create } from 'zustand';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { MINUTE } from '../../../shared/domain/time.ts';

const CONNECT_TIMEOUT = 5 * MINUTE;

/** When each account that was saved in this window began to connect, by its id. */
export const useAttempts = create<Record<string, number>>(() => ({}));

export function beginAttempt(account: IntegrationAccount): void {
  useAttempts.setState({ [account.id]: Date.now() });
}

export function endAttempt(accountId: string): void {
  useAttempts.setState(({ [accountId]: _ended, ...others }) => others, true);
}

/** An account that was just saved is connecting until the server starts to scan it. */
export function connectionState(
  { connected, status }: Pick<IntegrationAccount, 'connected' | 'status'>,
  startedAt: number | undefined,
  now: number,
  timeout: number = CONNECT_TIMEOUT,
): 'connected' | 'connecting' | 'timedOut' {
  if (startedAt === undefined || (connected && status !== 'queued')) return 'connected';
  return now - startedAt < timeout ? 'connecting' : 'timedOut';
}
