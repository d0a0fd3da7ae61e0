import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { isOlderThan } from './idleness.ts';

export const iamRootUsed = defineRule({
  code: 'aws-iam-root-used',
  priority: 2,
  title: 'Stop using the root user for daily work',
  description: 'Checks that neither the root password nor a root key was used in the last 30 days.',
  why: 'Work done as root cannot be limited or traced to a person, and an unexpected use can mean a break-in.',
  steps: [
    'In CloudTrail, open Event history and filter by the user name root.',
    'Confirm with your team that each event was theirs. If one was not, change the root password at once.',
    'Give those people administrator access through IAM Identity Center instead.',
  ],
  guide:
    'The finding closes by itself 30 days after the last use. If a task really needed root, accept the finding with an expiry date. AWS renews the report behind this check at most every four hours.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/root-user-best-practices.html',
  benchmarks: ['CIS AWS 5.0: 1.6'],
  asset: 'account',
  needs: ['rootUse'],
  judge: ({ rootUse }, { now }) => {
    // The use may have been at the very end of its day, so one more is allowed for.
    const uses = Object.entries({
      password: rootUse.passwordUsedOn,
      'access key': rootUse.keyUsedOn,
    }).flatMap(([what, day]) =>
      day && !isOlderThan(30 + 1, day, now) ? [`The root ${what} was used on ${day}.`] : [],
    );
    return uses.length > 0
      ? fail(uses.join(' '), 'privileged')
      : pass('The root user was not used in the last 30 days.');
  },
});
