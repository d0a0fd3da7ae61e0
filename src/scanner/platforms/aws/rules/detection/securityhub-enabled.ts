import { fail, pass } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const securityhubEnabled = defineRule({
  code: 'aws-securityhub-enabled',
  priority: 3,
  title: 'Turn on Security Hub',
  description: 'Checks that the account is subscribed to Security Hub in each region.',
  why: 'It gathers the alerts of GuardDuty, Inspector and other AWS services in one place, where they are less easily missed.',
  steps: [
    'Open Security Hub CSPM and switch to the region.',
    'Choose the standards that you want, then enable it.',
    'Choose one region to gather the findings of the others.',
  ],
  guide: 'Most of its checks need AWS Config, and both are charged by use after a trial.',
  link: 'https://docs.aws.amazon.com/securityhub/latest/userguide/securityhub-settingup.html',
  benchmarks: ['CIS AWS 5.0: 4.16'],
  asset: 'region',
  needs: ['hasSecurityHub'],
  judge: ({ hasSecurityHub }) =>
    hasSecurityHub
      ? pass('Security Hub is enabled.')
      : fail('The account is not subscribed to Security Hub in this region.'),
  fix: ({ name: region }) => ({
    cli: shell`aws securityhub enable-security-hub --region ${region}`,
    terraform: terraform('aws_securityhub_account', region, { region }),
  }),
});
