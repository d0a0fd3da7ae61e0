import * as account from './account.ts';
import * as assets from './assets.ts';
import * as audit from './audit.ts';
import * as auth from './auth.ts';
import * as aws from './aws.ts';
import * as checklists from './checklists.ts';
import * as clientImport from './client-import.ts';
import * as company from './company.ts';
import * as dashboard from './dashboard.ts';
import * as devices from './devices.ts';
import * as domains from './domains.ts';
import * as entities from './entities.ts';
import * as findings from './findings.ts';
import * as halcyon from './halcyon.ts';
import * as identity from './identity.ts';
import * as images from './images.ts';
import * as integrations from './integrations.ts';
import * as learners from './learners.ts';
import * as members from './members.ts';
import * as notifications from './notifications.ts';
import * as oauth from './oauth.ts';
import * as operator from './operator.ts';
import * as opportunities from './opportunities.ts';
import * as portfolio from './portfolio.ts';
import * as providers from './providers.ts';
import * as quiz from './quiz.ts';
import * as remediation from './remediation.ts';
import type { Route } from './route.ts';
import * as sample from './sample.ts';
import * as signIn from './sign-in.ts';
import * as sso from './sso.ts';
import * as backups from './backups.ts';
import * as colleagues from './colleagues.ts';
import * as sweeper from './sweeper.ts';
import * as sync from './sync.ts';
import * as trust from './trust.ts';
import * as reports from './reports.ts';
import * as frameworks from './frameworks.ts';
import * as policies from './policies.ts';
import * as trainingPolicy from './training-policy.ts';
import * as training from './training.ts';
import * as fixPlan from './fix-plan.ts';
import * as changes from './changes.ts';
import * as ruleSettings from './rule-settings.ts';
import * as assistant from './assistant.ts';
import * as resultImports from './imports.ts';
import * as resultExports from './exports.ts';
import * as webhooks from './webhooks.ts';
import * as search from './search.ts';

const FEATURES: readonly object[] = [
  auth,
  sso,
  account,
  images,
  sample,
  company,
  members,
  audit,
  notifications,
  providers,
  portfolio,
  clientImport,
  operator,
  backups,
  colleagues,
  integrations,
  aws,
  oauth,
  signIn,
  entities,
  domains,
  sweeper,
  checklists,
  identity,
  halcyon,
  devices,
  opportunities,
  findings,
  assets,
  remediation,
  dashboard,
  trust,
  reports,
  frameworks,
  policies,
  trainingPolicy,
  training,
  learners,
  quiz,
  fixPlan,
  changes,
  ruleSettings,
  assistant,
  resultImports,
  resultExports,
  webhooks,
  search,
  sync,
];

function isRoute(value: unknown): value is Route {
  return typeof value === 'object' && value !== null && 'method' in value && 'path' in value;
}

/** The whole API. The server starts only if it handles exactly these, and main passes no other. */
export const ROUTES: readonly Route[] = FEATURES.flatMap(Object.values).filter(isRoute);
