import { fail, pass } from '../../../../engine/rule.ts';
import { script } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const accountSecurityContact = defineRule({
  code: 'aws-account-security-contact',
  priority: 3,
  title: 'Name a security contact',
  description: 'Checks that the account has an alternate contact for security.',
  why: 'AWS’s warnings about leaked keys and abuse otherwise go only to the root user’s mailbox, which may go unread.',
  steps: [
    'Open the account menu and choose Account.',
    'Under Alternate contacts, choose Add beside Security contact.',
    'Enter a shared mailbox and a phone number that someone answers.',
  ],
  guide:
    'Use a team’s address rather than a person’s, so that it outlives them. In an organization, the management account can set it for every member.',
  link: 'https://docs.aws.amazon.com/accounts/latest/reference/manage-acct-update-contact-alternate.html',
  benchmarks: ['CIS AWS 5.0: 1.2'],
  asset: 'account',
  needs: ['hasSecurityContact'],
  judge: ({ hasSecurityContact }) =>
    hasSecurityContact
      ? pass('A security contact is set.')
      : fail('The account has no security contact.'),
  fix: () => ({
    cli: script(
      '# Set EMAIL and PHONE first:',
      `aws account put-alternate-contact --alternate-contact-type SECURITY --name 'Security team' --title Security --email-address "$EMAIL" --phone-number "$PHONE"`,
    ),
  }),
});
