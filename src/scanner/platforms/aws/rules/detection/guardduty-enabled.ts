import { fail, pass } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const guarddutyEnabled = defineRule({
  code: 'aws-guardduty-enabled',
  priority: 2,
  title: 'Turn on GuardDuty',
  description: 'Checks that each region has a GuardDuty detector that is enabled.',
  why: 'It notices stolen credentials and cryptocurrency mining, which attackers like to run in regions that nobody watches.',
  steps: [
    'Open GuardDuty and switch to the region.',
    'Choose Get started, then Enable GuardDuty. If it is suspended, enable it again in Settings.',
    'Send its findings to someone who will read them.',
  ],
  guide:
    'After a 30-day trial it is charged by activity, so an idle region costs very little. In an organization, turn it on for all accounts from the delegated administrator.',
  link: 'https://docs.aws.amazon.com/guardduty/latest/ug/guardduty_settingup.html',
  benchmarks: [],
  asset: 'region',
  needs: ['detectors'],
  judge: ({ detectors }) => {
    if (detectors.some(({ isEnabled }) => isEnabled)) return pass('GuardDuty is enabled.');
    return fail(
      detectors.length > 0
        ? 'The region’s GuardDuty detector is suspended.'
        : 'The region has no GuardDuty detector.',
    );
  },
  fix: ({ name: region, facts }) => {
    const [suspended] = facts.detectors ?? [];
    if (suspended)
      return {
        cli: shell`aws guardduty update-detector --region ${region} --detector-id ${suspended.id} --enable`,
      };
    return {
      cli: shell`aws guardduty create-detector --region ${region} --enable`,
      terraform: terraform('aws_guardduty_detector', region, { region, enable: true }),
    };
  },
});
