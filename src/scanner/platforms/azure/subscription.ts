import { z } from 'zod';
import { ConnectionError } from '../../engine/connection-error.ts';
import { ReadError } from '../../engine/read.ts';
import { refuseToBegin } from '../cloud/accounts.ts';
import { answerOn } from '../cloud/replies.ts';
import { covers } from '../cloud/wildcards.ts';
import { type Call, CALLS, type ListCall } from './calls.ts';
import type { ArmClient } from './client.ts';
import { GRANT_READER, UNREGISTERED } from './failures.ts';

/** A subscription that is overdue or warned can still be read. */
const UNUSABLE = ['disabled', 'deleted', 'expired'];

export const subscriptionSchema = z
  .object({ subscriptionId: z.guid(), displayName: z.string(), state: z.string().toLowerCase() })
  .transform(({ subscriptionId, displayName, state }) => ({
    account: subscriptionId.toLowerCase(),
    name: displayName,
    state,
    isUsable: !UNUSABLE.includes(state),
  }));

const grantSchema = z.object({
  actions: z.array(z.string()).default([]),
  notActions: z.array(z.string()).default([]),
});

type Grant = z.output<typeof grantSchema>;

function allows(grants: readonly Grant[], action: string): boolean {
  const names = (patterns: string[]): boolean =>
    patterns.some((each) => covers(each.toLowerCase(), action.toLowerCase()));
  return grants.some(({ actions, notActions }) => names(actions) && !names(notActions));
}

/** What the reads are given: one subscription, and what the caller may read in all of it. */
export class Subscription {
  readonly arm: ArmClient;
  readonly account: string;
  readonly name: string;
  readonly #grants: readonly Grant[];
  readonly #lists = new Map<Call, Promise<unknown[]>>();

  constructor(arm: ArmClient, account: string, name: string, grants: readonly Grant[]) {
    this.arm = arm;
    this.account = account;
    this.name = name;
    this.#grants = grants;
  }

  /** Read once per scan. A provider that is not registered can hold nothing. */
  async all(call: ListCall): Promise<unknown[]> {
    this.requireRole(call);
    const path = `/subscriptions/${this.account}/providers/${CALLS[call].type}`;
    const list =
      this.#lists.get(call) ??
      this.arm.list(call, path, z.unknown()).catch(answerOn(UNREGISTERED, []));
    this.#lists.set(call, list);
    return list;
  }

  /** Azure leaves out of a list what the caller cannot read, and says nothing of it. */
  requireRole(call: Call): void {
    const permission = CALLS[call].action;
    if (allows(this.#grants, permission)) return;
    const message = `No role on the whole subscription allows ${permission}.`;
    throw new ReadError({ cause: 'denied', permission, message, cure: GRANT_READER });
  }
}

/** Rejects with a ConnectionError unless the subscription is in use and can be read as a whole. */
export async function openSubscription(
  arm: ArmClient,
  id: string,
  signal?: AbortSignal,
): Promise<Subscription> {
  if (!z.guid().safeParse(id).success) {
    const cure = 'Copy the id from Subscriptions in the Azure portal.';
    throw new ConnectionError('role', `${JSON.stringify(id)} is not a subscription id.`, cure);
  }
  const { account, name, state, isUsable } = await arm
    .get('subscriptions', `/subscriptions/${id}`, subscriptionSchema)
    .catch(refuseToBegin(CALLS.subscriptions.action, signal));
  if (!isUsable) {
    const cure = 'Reactivate it in the Azure portal, or remove it from Parapet.';
    throw new ConnectionError('role', `The subscription ${name} is ${state}.`, cure);
  }
  const grants = await arm
    .list('permissions', `/subscriptions/${id}/providers/${CALLS.permissions.type}`, grantSchema)
    .catch(refuseToBegin(CALLS.permissions.action, signal));
  const { subscriptions: _itself, permissions: _own, ...reads } = CALLS;
  if (!Object.values(reads).some(({ action }) => allows(grants, action))) {
    const message = `The account that signed in has no role that can read all of ${name}.`;
    throw new ConnectionError('role', message, GRANT_READER);
  }
  return new Subscription(arm, account, name, grants);
}
