export const PLAN_TYPES = ['ESSENTIAL', 'TRAINING'] as const;

export const SUBSCRIPTION_STATUSES = [
  'active',
  'trialing',
  'paused',
  'canceled',
  'ended',
  'incomplete',
  'incomplete_expired',
  'past_due',
  'unpaid',
  'inactive',
] as const;

export type SubscriptionStatus = (typeof SUBSCRIPTION_STATUSES)[number];

/** A lapsed company keeps its data and can read it, but scans, connects and invites nothing. */
export function isLapsed(status: SubscriptionStatus): boolean {
  return status !== 'active' && status !== 'trialing' && status !== 'past_due';
}
