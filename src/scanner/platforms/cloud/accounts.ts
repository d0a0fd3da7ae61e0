import { ConnectionError } from '../../engine/connection-error.ts';
import { sortBy } from '../../engine/order.ts';
import { ReadError } from '../../engine/read.ts';
import { cannotBegin } from '../../engine/token-api.ts';

interface Account {
  account: string;
  name: string;
}

export function byName(accounts: readonly Account[]): Account[] {
  const distinct = new Map(accounts.map((each) => [each.account, each]));
  return sortBy([...distinct.values()], ({ account, name }) => `${name.toLowerCase()} ${account}`);
}

/** For `.catch` on a call without which nothing can begin. */
export function refuseToBegin(permission: string, signal?: AbortSignal): (error: unknown) => never {
  return (error) => {
    signal?.throwIfAborted();
    if (error instanceof ReadError && error.code === '404') {
      const cure = 'Check that it still exists, and that whoever signed in has a role on it.';
      throw new ConnectionError('role', error.message, cure);
    }
    throw cannotBegin(error, permission);
  };
}
