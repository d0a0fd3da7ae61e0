import { counted } from '../../../../shared/counted.ts';
import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { cis, defineRule, learn } from '../define.ts';

const FEWEST_OWNERS = 2;
const MOST_OWNERS = 3;
const CATEGORIES = ['Administrative', 'Security'];
const PLANS = [
  { plan: 'VirtualMachines', label: 'Servers', use: 'hasMachines' },
  { plan: 'StorageAccounts', label: 'Storage', use: 'hasStorage' },
  { plan: 'SqlServers', label: 'SQL', use: 'hasSqlServers' },
  { plan: 'KeyVaults', label: 'Key Vault', use: 'hasVaults' },
] as const;

export const GOVERNANCE_RULES = [
  defineRule({
    code: 'azure-subscription-owners',
    priority: 2,
    title: 'Keep two or three subscription owners',
    description: 'Checks that the subscription has two or three Owners, inherited ones included.',
    why: 'A lone owner can be locked out, and each further one is an account that can give away everything.',
    steps: [
      'In Subscriptions, choose the subscription, then Access control (IAM), Role assignments.',
      'Filter by the Owner role. Add a second owner, or move the extra ones to narrower roles.',
    ],
    guide:
      'A group counts as one owner here, so check its members too. An inherited role is removed on its management group. The command lists the owners by name.',
    link: learn('role-based-access-control/best-practices'),
    benchmarks: cis('5.0', '5.27'),
    asset: 'subscription',
    needs: ['owners'],
    judge: ({ owners }) => {
      const names = inWords(owners.map(({ id, type }) => `${type} ${id}`));
      const evidence = `It has ${counted(owners.length, 'owner')}${names && `: ${names}`}.`;
      if (owners.length > MOST_OWNERS) return fail(evidence, 'privileged');
      return owners.length < FEWEST_OWNERS ? fail(evidence) : pass(evidence);
    },
    fix: ({ resource }) => ({
      cli: shell`az role assignment list --scope ${resource} --role Owner --include-inherited --output table`,
    }),
  }),
  defineRule({
    code: 'azure-custom-owner-role',
    priority: 2,
    title: 'Remove custom roles that allow everything',
    description: 'Checks that no custom role allows every action on a whole subscription.',
    why: 'It is an Owner under another name, which a review of the owners will miss.',
    steps: [
      'In the subscription’s Access control (IAM), open Roles and find the role.',
      'Move its members to built-in roles, then delete it, or list only the actions that it needs.',
    ],
    guide: 'Azure refuses to delete a role that is still assigned to anyone.',
    link: learn('role-based-access-control/custom-roles'),
    benchmarks: cis('5.0', '5.23'),
    asset: 'custom-role',
    needs: ['customRole'],
    judge: ({ customRole: { allowsEverything, wideScopes } }) => {
      if (!allowsEverything) return pass('It allows only the actions that it names.');
      return wideScopes.length > 0
        ? fail(
            `It allows the action *, and can be assigned on ${inWords(wideScopes)}.`,
            'privileged',
          )
        : pass('It allows the action *, but only below a subscription.');
    },
    fix: ({ account, resource }) => ({
      cli: shell`az role definition delete --subscription ${account} --name ${lastSegment(resource)}`,
    }),
  }),
  defineRule({
    code: 'azure-defender-plans',
    priority: 2,
    title: 'Turn on Defender for Cloud for what you run',
    description:
      'Checks that the Servers, Storage, SQL and Key Vault plans are on wherever such resources exist.',
    why: 'The free tier gives advice, but raises no alert when one of these is attacked.',
    steps: [
      'In Microsoft Defender for Cloud, open Environment settings and choose the subscription.',
      'Under Defender plans, turn on those named in the evidence, and save.',
    ],
    guide: 'Each plan is charged per resource and month, after a trial.',
    link: learn('defender-for-cloud/connect-azure-subscription'),
    benchmarks: cis('5.0', '8.1.3.1', '8.1.5.1', '8.1.7.3', '8.1.8.1'),
    asset: 'subscription',
    needs: ['isPlanPaid'],
    optional: PLANS.map(({ use }) => use),
    judge: (facts) => {
      const { isPlanPaid } = facts;
      const doubtful = PLANS.filter(({ plan, use }) => !isPlanPaid?.[plan] && facts[use] !== false);
      const lacking = doubtful.filter(
        ({ plan, use }) => facts[use] === true && (!isPlanPaid || plan in isPlanPaid),
      );
      if (lacking.length > 0) {
        const labels = inWords(lacking.map(({ label }) => label));
        return fail(`Defender is off for ${labels}, although such resources exist.`);
      }
      for (const { plan, use } of doubtful) {
        const isUsed = facts[use];
        if (isUsed instanceof Unread) return unknown(isUsed);
        known(isPlanPaid?.[plan], `the plan ${plan}`);
      }
      return pass('No server, storage account, SQL server or key vault lacks its Defender plan.');
    },
    fix: ({ account, facts }) => ({
      cli: script(
        ...(facts.isPlanPaid === null
          ? [
              shell`az provider register --subscription ${account} --namespace Microsoft.Security --wait`,
            ]
          : []),
        ...PLANS.filter(({ plan, use }) => facts[use] && !facts.isPlanPaid?.[plan]).map(
          ({ plan }) =>
            shell`az security pricing create --subscription ${account} --name ${plan} --tier Standard`,
        ),
      ),
    }),
  }),
  defineRule({
    code: 'azure-activity-log-export',
    priority: 2,
    title: 'Export the activity log',
    description:
      'Checks that the subscription’s diagnostic settings export the Administrative and Security categories.',
    why: 'Azure keeps the record of who changed what for only 90 days, and a breach is often found later.',
    steps: [
      'In Monitor, open Activity log, then Export Activity Logs, and choose the subscription.',
      'Add a diagnostic setting with Administrative and Security, and choose a destination.',
    ],
    guide: 'Keep the destination where the subscription’s own admins cannot delete it.',
    link: learn('azure-monitor/platform/activity-log'),
    benchmarks: cis('5.0', '6.1.1.1', '6.1.1.2'),
    asset: 'subscription',
    needs: ['exportedCategories'],
    judge: ({ exportedCategories }) => {
      const exported = exportedCategories.map((category) => category.toLowerCase());
      const missing = CATEGORIES.filter((category) => !exported.includes(category.toLowerCase()));
      return missing.length === 0 || exported.includes('alllogs')
        ? pass('The Administrative and Security categories are exported.')
        : fail(`No diagnostic setting exports ${missing.join(' or ')} events.`);
    },
    fix: ({ account }) => ({
      cli: script(
        '# Set WORKSPACE_ID to the resource id of a Log Analytics workspace:',
        shell`az monitor diagnostic-settings subscription create --subscription ${account} --name activity-log --workspace "$WORKSPACE_ID" --logs ${CATEGORIES.map((category) => ({ category, enabled: true }))}`,
      ),
    }),
  }),
];
