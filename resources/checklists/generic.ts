import type { Template } from './template.ts';

export const generic: Template = {
  name: 'Generic SaaS',
  summary: 'The basics, for any service that has no connector or checklist of its own.',
  link: 'https://www.ncsc.gov.uk/collection/cloud/using-cloud-services-securely/using-saas-securely',
  items: [
    {
      key: 'mfa',
      priority: 1,
      title: 'Require a second factor for everyone',
      question:
        'Must every user give a second factor to sign in, here or at your identity provider?',
      why: 'One phished or reused password is otherwise enough to get in.',
      where:
        'The security or authentication settings. Look for a setting that requires it, not one that only offers it.',
    },
    {
      key: 'leavers',
      priority: 1,
      title: 'Remove the accounts of leavers',
      question: 'Does every active account belong to someone who still works with you?',
      why: 'A leaver keeps access to your data, and nobody notices when the account is misused.',
      where: 'Export the user list and compare it with your staff and contractor lists.',
    },
    {
      key: 'public-sharing',
      priority: 1,
      title: 'Keep data private by default',
      question: 'Is new content private by default, and is each public link meant to be public?',
      why: 'Anyone who finds or is forwarded a public link can read what is behind it.',
      where: 'The sharing settings, and the report of shared links if there is one.',
    },
    {
      key: 'sso',
      priority: 2,
      title: 'Sign in through your identity provider',
      question: 'Do users have to sign in through your identity provider?',
      why: 'Disabling one account then locks a leaver out of every service.',
      where: 'The single sign-on or SAML settings. Check that password sign-in is off too.',
    },
    {
      key: 'admins',
      priority: 2,
      title: 'Keep admins few',
      question: 'Are there at least two admins, and no more than the work needs?',
      why: 'Each admin can lose you everything, and a single one can lock you out.',
      where: 'The user list, filtered by role.',
    },
    {
      key: 'shared-accounts',
      priority: 2,
      title: 'Give each person their own account',
      question: 'Does each person sign in with an account of their own?',
      why: 'A shared password outlives leavers, and hides who did what.',
      where: 'The user list: look for names such as info, team or admin.',
    },
    {
      key: 'api-keys',
      priority: 2,
      title: 'Review API keys',
      question: 'Does each API key have an owner, a current use and only the rights it needs?',
      why: 'A key skips the second factor and often never expires.',
      where: 'The API, developer or token settings.',
    },
    {
      key: 'integrations',
      priority: 2,
      title: 'Review connected apps',
      question: 'Has an admin approved every app that is connected to the service?',
      why: 'A breach at the app’s maker reaches all that the app may read.',
      where: 'The integrations, marketplace or connected apps page.',
    },
    {
      key: 'backup',
      priority: 2,
      title: 'Keep a copy of the data',
      question:
        'Do you keep a copy of the data outside the service, and have you restored from it?',
      why: 'Vendors seldom undo a deletion that one of your own accounts made.',
      where: 'The export or backup settings, and your record of the last restore.',
    },
    {
      key: 'audit-log',
      priority: 3,
      title: 'Keep the audit log',
      question: 'Are sign-ins and admin changes logged, and kept for at least 90 days?',
      why: 'Without a log you cannot tell what an intruder saw or changed.',
      where: 'The audit or activity log, and how long your plan keeps it.',
    },
    {
      key: 'owner-contact',
      priority: 3,
      title: 'Send the vendor’s notices to a shared mailbox',
      question:
        'Do the vendor’s security and billing notices go to a company mailbox that several people read?',
      why: 'A breach notice that is sent to a leaver is never read.',
      where: 'The account owner, billing and security contacts.',
    },
    {
      key: 'vendor-assurance',
      priority: 3,
      title: 'Check the vendor’s security',
      question:
        'Have you read a current independent report on the vendor, such as SOC 2 or ISO 27001?',
      why: 'Your data is only as safe as the vendor keeps it.',
      where: 'The vendor’s trust or compliance page. Check the report’s dates and scope.',
    },
  ],
};
