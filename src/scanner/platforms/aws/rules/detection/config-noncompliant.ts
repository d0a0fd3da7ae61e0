import { Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

/** Not among the usual rules: it is judged only for an account whose Config results are read in. */
export const configNoncompliant = defineRule({
  code: 'aws-config-noncompliant',
  priority: 3,
  title: 'Fix what your AWS Config rules report',
  description:
    'Reads in the results of the account’s own AWS Config rules, where that is turned on for the account.',
  why: 'Your company chose these rules, and a resource that breaks one is outside its own policy.',
  steps: [
    'Open AWS Config in the region, then Rules, and choose the rule named in the evidence.',
    'Change the resource as the rule’s description asks, or choose Remediate if the rule offers it.',
    'Under Actions, choose Re-evaluate.',
  ],
  guide:
    'The finding closes once Config has evaluated the resource again, which can take some minutes.',
  link: 'https://docs.aws.amazon.com/config/latest/developerguide/evaluate-config_view-compliance.html',
  benchmarks: [],
  asset: 'config-result',
  needs: ['configResult'],
  judge: ({ configResult: { rule, resource, compliance, annotation } }) => {
    if (compliance === 'NOT_APPLICABLE') return null;
    const finds = `The Config rule ${rule} finds ${resource?.type} ${resource?.id}`;
    const note = annotation ? ` It says: ${annotation}` : '';
    if (compliance === 'NON_COMPLIANT') return fail(`${finds} noncompliant.${note}`);
    if (compliance === 'COMPLIANT') return pass(`${finds} compliant.${note}`);
    return unknown(
      new Unread({
        cause: 'unexpected',
        permission: 'config:DescribeComplianceByConfigRule',
        message: `The Config rule ${rule} has no result for ${resource?.id ?? 'any resource'} (${compliance}).`,
        cure: 'In AWS Config, check that the recorder is on and that the rule has resources in scope, then re-evaluate it.',
      }),
    );
  },
  fix: ({ region, facts: { configResult } }) => ({
    cli:
      configResult &&
      script(
        '# After changing the resource, have Config evaluate it again:',
        shell`aws configservice start-config-rules-evaluation --region ${region} --config-rule-names ${configResult.rule}`,
      ),
  }),
});
