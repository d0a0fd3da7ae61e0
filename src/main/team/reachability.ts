import { setTimeout as sleep } from 'node:timers/promises';
import { callRoute, type Transport } from '../../shared/client.ts';
import { getServerInfo } from '../../shared/contract/auth.ts';
import { pollNotifications } from '../../shared/contract/notifications.ts';
import type { Route } from '../../shared/contract/route.ts';
import { refusal } from '../../shared/refusal.ts';
import type { Pacing } from '../pacing.ts';
import type { Send } from '../send.ts';

export interface Reachability {
  isOffline: () => boolean;
  /** Asks the server whether it is there. */
  check: () => Promise<boolean>;
  /** Aborts when the server is next lost, or found again. */
  untilChange: () => AbortSignal;
  /** A slow call may take its time while the server still answers others, but none hangs. */
  guard: (send: Send) => Send;
}

const NEEDS_SERVER = refusal(
  'UNREACHABLE',
  'This needs the team server, which cannot be reached.',
  'Try again once you are back online.',
);
const TOO_SLOW = refusal('UNREACHABLE', 'The team server took too long to answer.', 'Try again.');
const UNCONFIRMED = refusal(
  'UNREACHABLE',
  'The team server stopped answering, so this may or may not have been done.',
  'Look again once it is back.',
);

export function watchReachability(
  transport: Transport,
  pacing: Pacing,
  onChange: () => void,
): Reachability {
  let isOffline = false;
  let change = new AbortController();
  let checking: Promise<boolean> | undefined;

  async function probe(): Promise<boolean> {
    const signal = AbortSignal.timeout(pacing.probeTimeout);
    const { ok } = await callRoute(transport, getServerInfo, {}, { signal });
    checking = undefined;
    if (isOffline === ok) {
      isOffline = !ok;
      change.abort();
      change = new AbortController();
      onChange();
    }
    return ok;
  }
  const check = (): Promise<boolean> => (checking ??= probe());

  /** Resolves when the call is no longer worth waiting for, and rejects once it has ended. */
  async function outlast(route: Route, signal: AbortSignal): Promise<void> {
    const longest = route.method === 'GET' ? pacing.longestRead : pacing.longestWrite;
    // A large file or a long answer takes as long as it takes.
    const limit = (route.kind ?? 'json') === 'json' ? longest : Infinity;
    let pause = route === pollNotifications ? pacing.pollPatience : pacing.patience;
    for (let left = limit; ; pause = Math.min(pause * 2, pacing.pollPatience, left)) {
      await sleep(pause, undefined, { signal });
      left -= pause;
      if (left <= 0 || !(await check())) return;
    }
  }

  const guard: Reachability['guard'] = (send) => async (route, input, options) => {
    if (isOffline && !(await check())) return NEEDS_SERVER;
    const isRead = route.method === 'GET';
    const waiting = new AbortController();
    const signal = AbortSignal.any([
      waiting.signal,
      ...(options.signal ? [options.signal] : []),
      ...(isRead ? [change.signal] : []),
    ]);
    const stopWaiting = (): void => waiting.abort();
    void outlast(route, signal).then(stopWaiting, stopWaiting);
    const outcome = await send(route, input, { ...options, signal }).finally(stopWaiting);
    if (outcome.ok || options.signal?.aborted) return outcome;

    const { code } = outcome.error;
    if (code === 'CANCELLED' && !isRead) return UNCONFIRMED;
    if (code === 'CANCELLED') return isOffline ? NEEDS_SERVER : TOO_SLOW;
    // A server that has lost its database answers, but is of no more use than one that is gone.
    const mayBeGone = code === 'UNREACHABLE' || code === 'INTERNAL';
    return mayBeGone && !(await check()) ? NEEDS_SERVER : outcome;
  };

  return { isOffline: () => isOffline, check, untilChange: () => change.signal, guard };
}
