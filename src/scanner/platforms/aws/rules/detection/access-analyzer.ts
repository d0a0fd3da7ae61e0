import { fail, pass } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const accessAnalyzer = defineRule({
  code: 'aws-access-analyzer',
  priority: 3,
  title: 'Turn on IAM Access Analyzer',
  description: 'Checks that each region has an active analyzer of external access.',
  why: 'It tells you within minutes when a bucket, key or role becomes reachable from outside your account.',
  steps: [
    'In IAM, open Access Analyzer and switch to the region.',
    'Choose Create analyzer, then the analysis of external access.',
    'Choose the current account or your organization as the zone of trust.',
  ],
  guide:
    'Analysis of external access is free. Analyzers of unused or internal access are charged for, and do not satisfy this check.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/access-analyzer-getting-started.html',
  benchmarks: ['CIS AWS 5.0: 1.19'],
  asset: 'region',
  needs: ['analyzers'],
  judge: ({ analyzers }) => {
    const active = analyzers.find(
      ({ type, status }) => status === 'ACTIVE' && (type === 'ACCOUNT' || type === 'ORGANIZATION'),
    );
    return active
      ? pass(`The analyzer ${active.name} is active.`)
      : fail('The region has no active analyzer of external access.');
  },
  fix: ({ name: region }) => ({
    cli: shell`aws accessanalyzer create-analyzer --region ${region} --analyzer-name external-access --type ACCOUNT`,
    terraform: terraform('aws_accessanalyzer_analyzer', region, {
      region,
      analyzer_name: 'external-access',
      type: 'ACCOUNT',
    }),
  }),
});
