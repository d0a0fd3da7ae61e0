import { routeKey, type Route } from '../../shared/contract/route.ts';
import { accountHandlers } from '../account/routes.ts';
import { signInMethodHandlers } from '../account/sign-in-methods.ts';
import { assetChangeHandlers } from '../assets/change-routes.ts';
import { entityHandlers } from '../assets/entity-routes.ts';
import { assetHandlers } from '../assets/routes.ts';
import { auditHandlers } from '../audit/routes.ts';
import { resetHandlers } from '../auth/reset.ts';
import { authHandlers } from '../auth/routes.ts';
import { signUpHandlers } from '../auth/sign-up.ts';
import { ssoHandlers } from '../auth/sso.ts';
import { awsHandlers } from '../aws/routes.ts';
import { backupHandlers } from '../backups/routes.ts';
import { colleagueHandlers } from '../colleagues/routes.ts';
import { checklistHandlers } from '../checklists/routes.ts';
import { companyHandlers } from '../companies/routes.ts';
import { dashboardHandlers } from '../dashboard/routes.ts';
import { deviceHandlers } from '../devices/routes.ts';
import { domainHandlers } from '../domains/routes.ts';
import { exemptionHandlers } from '../findings/exemption-routes.ts';
import { findingHandlers } from '../findings/routes.ts';
import { verifyHandlers } from '../findings/verify.ts';
import { halcyonConnectHandlers } from '../halcyon/connect.ts';
import { halcyonHandlers } from '../halcyon/routes.ts';
import { imageHandlers } from '../images/routes.ts';
import { inviteHandlers } from '../members/invite-routes.ts';
import { memberHandlers } from '../members/routes.ts';
import { notificationHandlers } from '../notifications/routes.ts';
import { shareRequestHandlers } from '../notifications/share-requests.ts';
import { consentHandlers } from '../oauth/admin-consent.ts';
import { oauthAppHandlers } from '../oauth/app-routes.ts';
import { choosingHandlers } from '../oauth/choosing.ts';
import { signInHandlers } from '../oauth/sign-in-routes.ts';
import { operatorHandlers } from '../operator/routes.ts';
import { opportunityHandlers } from '../opportunities/routes.ts';
import { personChoiceHandlers } from '../people/choice-routes.ts';
import { peopleHandlers } from '../people/routes.ts';
import { portfolioHandlers } from '../portfolio/routes.ts';
import { clientImportHandlers } from '../providers/import-routes.ts';
import { clientInviteHandlers } from '../providers/invite-routes.ts';
import { providerHandlers } from '../providers/routes.ts';
import { feedbackHandlers } from '../remediation/feedback.ts';
import { remediationHandlers } from '../remediation/routes.ts';
import { sampleHandlers } from '../sample/routes.ts';
import { sourceHandlers } from '../sources/routes.ts';
import { siteFindingHandlers } from '../sweeper/findings.ts';
import { targetHandlers } from '../sweeper/targets.ts';
import { syncHandlers } from '../sync/routes.ts';
import { trustHandlers } from '../trust/routes.ts';
import { reportHandlers } from '../reports/routes.ts';
import { frameworkHandlers } from '../frameworks/routes.ts';
import { policyHandlers } from '../policies/routes.ts';
import { trainingHandlers } from '../training/routes.ts';
import { fixPlanHandlers } from '../fix-plan/routes.ts';
import { changeHandlers } from '../changes/routes.ts';
import { ruleSettingHandlers } from '../rule-settings/routes.ts';
import { assistantHandlers } from '../assistant/routes.ts';
import { importHandlers } from '../imports/routes.ts';
import { exportHandlers } from '../exports/routes.ts';
import { webhookHandlers } from '../webhooks/routes.ts';
import { searchHandlers } from '../search/routes.ts';
import type { Handler } from './handle.ts';

export const HANDLERS: readonly Handler[] = [
  ...authHandlers,
  ...ssoHandlers,
  ...backupHandlers,
  ...colleagueHandlers,
  ...accountHandlers,
  ...signInMethodHandlers,
  ...auditHandlers,
  ...signUpHandlers,
  ...resetHandlers,
  ...companyHandlers,
  ...imageHandlers,
  ...memberHandlers,
  ...inviteHandlers,
  ...notificationHandlers,
  ...shareRequestHandlers,
  ...operatorHandlers,
  ...portfolioHandlers,
  ...providerHandlers,
  ...clientInviteHandlers,
  ...clientImportHandlers,
  ...sampleHandlers,
  ...sourceHandlers,
  ...awsHandlers,
  ...domainHandlers,
  ...targetHandlers,
  ...siteFindingHandlers,
  ...checklistHandlers,
  ...consentHandlers,
  ...oauthAppHandlers,
  ...signInHandlers,
  ...assetChangeHandlers,
  ...entityHandlers,
  ...choosingHandlers,
  ...personChoiceHandlers,
  ...peopleHandlers,
  ...halcyonConnectHandlers,
  ...halcyonHandlers,
  ...deviceHandlers,
  ...opportunityHandlers,
  ...findingHandlers,
  ...exemptionHandlers,
  ...verifyHandlers,
  ...assetHandlers,
  ...remediationHandlers,
  ...feedbackHandlers,
  ...dashboardHandlers,
  ...trustHandlers,
  ...reportHandlers,
  ...frameworkHandlers,
  ...policyHandlers,
  ...trainingHandlers,
  ...fixPlanHandlers,
  ...changeHandlers,
  ...ruleSettingHandlers,
  ...assistantHandlers,
  ...importHandlers,
  ...exportHandlers,
  ...webhookHandlers,
  ...searchHandlers,
  ...syncHandlers,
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
