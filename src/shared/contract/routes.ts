import * as assets from './assets.ts';
import * as auth from './auth.ts';
import * as aws from './aws.ts';
import * as dashboard from './dashboard.ts';
import * as findings from './findings.ts';
import * as integrations from './integrations.ts';
import * as opportunities from './opportunities.ts';
import * as remediation from './remediation.ts';
import type { Route } from './route.ts';
import * as sample from './sample.ts';

/** The whole API. The server starts only if it handles exactly these, and main passes no other. */
export const ROUTES: readonly Route[] = [
  auth.getServerInfo,
  auth.register,
  auth.logIn,
  auth.logOut,
  auth.getMember,
  sample.visitSample,
  sample.loadSample,
  sample.removeSample,
  integrations.getIntegrationStatus,
  integrations.getConnectionQuota,
  integrations.disconnectIntegration,
  integrations.updateIntegration,
  integrations.startScan,
  integrations.cancelScan,
  aws.getAwsSetup,
  aws.getAwsAccountId,
  aws.getAwsConsoleUrl,
  aws.getAwsRoleTemplate,
  aws.validateAws,
  aws.connectAws,
  opportunities.listOpportunities,
  opportunities.getDailyReport,
  findings.listFindings,
  findings.acceptFindings,
  findings.restoreFindings,
  findings.verifyFix,
  assets.listAssets,
  assets.getAsset,
  remediation.getRemediation,
  remediation.voteOnRemediation,
  remediation.reportIssue,
  dashboard.getDashboard,
];
