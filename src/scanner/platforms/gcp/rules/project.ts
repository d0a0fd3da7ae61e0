import type { Exposure } from '../../../../shared/domain/verdict.ts';
import type { Judgement, RuleContext, StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { cis, defineRule, docs } from '../define.ts';
import type { GcpFacts, Grant } from '../facts.ts';
import { isEveryone } from '../policy.ts';
import { judgeGrants, revoke } from './grants.ts';

const OPEN_IAM = 'In IAM & Admin, open IAM, and edit the principal named in the evidence.';
const ADMIN_ROLE = /^roles\/(owner|editor|writer)$|admin(\.v\d\w*)?$/i;
const ACTING_ROLES = ['roles/iam.serviceAccountUser', 'roles/iam.serviceAccountTokenCreator'];

/** A default or user-managed service account, as opposed to one of Google's service agents. */
function isOwnServiceAccount(member: string, project: string): boolean {
  const [, name = '', domain = ''] =
    /^serviceAccount:(.+)@(.+)\.gserviceaccount\.com$/.exec(member) ?? [];
  if (['developer', 'appspot', `${project}.iam`].includes(domain)) return true;
  const isAgent =
    domain.startsWith('gcp-sa-') || /^service-((org|folder|project)-)?\d+$/.test(name);
  return domain.endsWith('.iam') && !isAgent;
}

interface GrantCheck {
  asset: string;
  needs: 'policy'[];
  judge: (facts: Pick<GcpFacts, 'policy'>, context: RuleContext) => Judgement;
  fix: (asset: StoredAsset<GcpFacts>) => { cli: string };
}

function forbids(
  offends: (grant: Grant, project: string) => boolean,
  whenNone: string,
  exposure: Exposure,
): GrantCheck {
  return {
    asset: 'project',
    needs: ['policy'],
    judge: ({ policy }, { account }) =>
      judgeGrants([policy.grants.filter((grant) => offends(grant, account))], whenNone, exposure),
    fix: ({ account, facts }) => ({
      cli: script(
        ...revoke(
          shell`gcloud projects remove-iam-policy-binding ${account}`,
          facts.policy?.grants.filter((grant) => offends(grant, account)),
        ),
      ),
    }),
  };
}

export const PROJECT_RULES = [
  defineRule({
    code: 'gcp-iam-public-member',
    priority: 1,
    title: 'Remove public roles from the project',
    description: 'Checks that no role on the project is held by allUsers or allAuthenticatedUsers.',
    why: 'Both mean anyone at all, since anyone can make a Google account, and the role reaches everything in the project.',
    steps: [OPEN_IAM, 'Delete each of its roles, and save.'],
    guide:
      'If one thing must be public, grant that on the thing itself. Review the audit logs for what strangers did.',
    link: docs('iam/docs/granting-changing-revoking-access'),
    benchmarks: [],
    ...forbids(isEveryone, 'No role on the project is public.', 'public'),
  }),
  defineRule({
    code: 'gcp-iam-personal-account',
    priority: 2,
    title: 'Replace personal Gmail accounts with company ones',
    description: 'Checks that no gmail.com or googlemail.com user holds a role on the project.',
    why: 'You cannot require 2-Step Verification of a personal account, or close it when its owner leaves.',
    steps: [
      'Grant the same roles to the person’s company account.',
      OPEN_IAM,
      'Delete its roles, and save.',
    ],
    guide: 'Make sure that a company account is an Owner before you remove a personal one.',
    link: docs('resource-manager/docs/organization-policy/restricting-domains'),
    benchmarks: cis('1.1'),
    ...forbids(
      ({ member }) => /^user:.+@(gmail|googlemail)\.com$/i.test(member),
      'No personal Gmail account holds a role.',
      'none',
    ),
  }),
  defineRule({
    code: 'gcp-iam-sa-admin',
    priority: 1,
    title: 'Take admin roles from service accounts',
    description:
      'Checks that no user-managed or default service account is an Owner, Editor or admin of the project.',
    why: 'Whoever breaks into a workload, or finds its key, gets all that its service account may do.',
    steps: [
      OPEN_IAM,
      'Add the narrow roles that its workload needs.',
      'Delete the broad role, and save.',
    ],
    guide:
      'Default service accounts often got Editor when they were made, and workloads may rely on it. The IAM page’s security insights show which permissions were used.',
    link: docs('iam/docs/best-practices-service-accounts'),
    benchmarks: cis('1.5'),
    ...forbids(
      ({ member, role }, project) => ADMIN_ROLE.test(role) && isOwnServiceAccount(member, project),
      'None of your service accounts holds Owner, Editor or an admin role.',
      'privileged',
    ),
  }),
  defineRule({
    code: 'gcp-iam-sa-impersonation',
    priority: 2,
    title: 'Stop people acting as every service account',
    description:
      'Checks that no user, group or domain holds Service Account User or Token Creator on the whole project.',
    why: 'They can act as any service account in it, and so have the rights of the most powerful.',
    steps: [
      'In IAM & Admin, Service Accounts, grant the role on just the accounts that they need.',
      OPEN_IAM,
      'Delete the role there, and save.',
    ],
    guide: 'Deploying a workload takes Service Account User on the account that it runs as.',
    link: docs('iam/docs/service-account-permissions'),
    benchmarks: cis('1.6'),
    ...forbids(
      ({ member, role }) => ACTING_ROLES.includes(role) && /^(user|group|domain):/.test(member),
      'Nobody holds either role on the whole project.',
      'privileged',
    ),
  }),
];
