import { routeKey, type Route } from '../../shared/contract/route.ts';
import { assetHandlers } from '../assets/routes.ts';
import { authHandlers } from '../auth/routes.ts';
import { awsHandlers } from '../aws/routes.ts';
import { dashboardHandlers } from '../dashboard/routes.ts';
import { exemptionHandlers } from '../findings/exemption-routes.ts';
import { findingHandlers } from '../findings/routes.ts';
import { verifyHandlers } from '../findings/verify.ts';
import { opportunityHandlers } from '../opportunities/routes.ts';
import { remediationHandlers } from '../remediation/routes.ts';
import { sampleHandlers } from '../sample/routes.ts';
import { sourceHandlers } from '../sources/routes.ts';
import type { Handler } from './handle.ts';

export const HANDLERS: readonly Handler[] = [
  ...authHandlers,
  ...sampleHandlers,
  ...sourceHandlers,
  ...awsHandlers,
  ...opportunityHandlers,
  ...findingHandlers,
  ...exemptionHandlers,
  ...verifyHandlers,
  ...assetHandlers,
  ...remediationHandlers,
  ...dashboardHandlers,
];

/** Refuses to start unless the handlers are exactly the contract, and each says who may call it. */
export function requireWholeContract(handlers: readonly Handler[], routes: readonly Route[]): void {
  const handled = handlers.map(({ route }) => route);
  const problems = [
    ...routes.filter((route) => !handled.includes(route)).map(saying('has no handler')),
    ...handled.filter((route) => !routes.includes(route)).map(saying('is not in the contract')),
    ...handled.filter((route) => !route.access?.length).map(saying('declares no roles')),
  ];
  if (problems.length > 0) throw new Error(problems.join(' '));
}

function saying(problem: string): (route: Route) => string {
  return (route) => `${routeKey(route)} ${problem}.`;
}
