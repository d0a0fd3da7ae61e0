import type { Plan, Quotas } from '../../shared/contract/company.ts';
import { isLapsed } from '../../shared/domain/plan.ts';
import { AppError } from '../app-error.ts';
import type { Plans } from '../config.ts';
import type { Company } from './create.ts';

type Subscriber = Pick<Company, 'plan_id' | 'subscription_status' | 'is_sample'>;

/** A plan that is no longer configured counts as the default one. A sample shows everything. */
export function planOf(company: Subscriber, plans: Plans): Plan {
  const plan = plans.find(({ id }) => id === company.plan_id) ?? plans[0];
  return company.is_sample ? { ...plan, type: 'ESSENTIAL' } : plan;
}

export function requirePlan(id: string, plans: Plans): Plan {
  const plan = plans.find((each) => each.id === id);
  if (plan) return plan;
  throw new AppError('INVALID_INPUT', `There is no plan "${id}".`, {
    cure: `Choose one of ${plans.map((each) => each.id).join(', ')}.`,
    field: 'planId',
  });
}

export function mayScan(company: Subscriber, plans: Plans): boolean {
  return planOf(company, plans).type === 'ESSENTIAL' && !isLapsed(company.subscription_status);
}

export function requireRoomFor(
  quota: Exclude<keyof Quotas, 'connections'>,
  used: number,
  { quotas }: Plan,
): void {
  if (used < quotas[quota]) return;
  throw new AppError(
    'QUOTA_EXCEED',
    `The plan's limit of ${quotas[quota]} ${quota} has been reached.`,
    {
      cure: "Remove one, or ask this server's operator for a larger plan.",
    },
  );
}
