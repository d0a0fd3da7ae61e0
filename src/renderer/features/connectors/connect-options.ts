import type { Route } from '../../../shared/contract/route.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { hasCode } from '../../api/call.ts';
import type { ConnectProps } from './connect-props.ts';

interface ConnectOptions {
  refreshes: Route[];
  onSuccess: ConnectProps['onConnected'];
  onError: (error: Error) => void;
}

/** For the mutation that connects an account. A full quota has its own dialog; the rest go to `fail`. */
export function connectOptions(
  { onConnected, onQuotaExceeded }: Pick<ConnectProps, 'onConnected' | 'onQuotaExceeded'>,
  fail: (error: Error) => void,
  alsoRefreshes: readonly Route[] = [],
): ConnectOptions {
  return {
    refreshes: [...ACCOUNT_READS, ...alsoRefreshes],
    onSuccess: onConnected,
    onError: (error) => (hasCode(error, 'INTEGRATION_EXCEED') ? onQuotaExceeded() : fail(error)),
  };
}
