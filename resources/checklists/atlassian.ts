import type { Template } from './template.ts';

export const atlassian: Template = {
  name: 'Atlassian',
  summary: 'Jira and Confluence Cloud: sign-in, outsiders and public content.',
  link: 'https://support.atlassian.com/security-and-access-policies/',
  items: [
    {
      key: 'two-step',
      priority: 1,
      title: 'Require two-step verification in Atlassian',
      question:
        'Must every managed account use two-step verification, or single sign-on that does?',
      why: 'Tickets and wikis hold plans and, often, passwords.',
      where: 'admin.atlassian.com > Security > Authentication policies. Check each policy.',
    },
    {
      key: 'leavers',
      priority: 1,
      title: 'Remove leavers from Atlassian',
      question: 'Does everyone with access still work with you?',
      why: 'An Atlassian account can keep working after its mailbox is closed.',
      where: 'admin.atlassian.com > Directory > Users.',
    },
    {
      key: 'confluence-anonymous',
      priority: 1,
      title: 'Turn off anonymous access to Confluence',
      question: 'Is anonymous access off, apart from spaces that are meant to be public?',
      why: 'Search engines index whatever an anonymous visitor can read.',
      where:
        'Confluence settings > Global permissions > Anonymous access, then each space’s settings.',
    },
    {
      key: 'jira-public',
      priority: 1,
      title: 'Remove public grants in Jira',
      question:
        'Are Jira’s permission schemes free of grants to Public, apart from those that you intend?',
      why: 'Such a grant shows work items to anyone, with no sign-in.',
      where: 'Jira admin settings > Permission schemes. Look at who may browse.',
    },
    {
      key: 'domains',
      priority: 2,
      title: 'Verify your domains in Atlassian',
      question: 'Are your mail domains verified, and their accounts claimed?',
      why: 'Your sign-in policies bind only the accounts that you manage.',
      where: 'admin.atlassian.com > Directory > Domains.',
    },
    {
      key: 'sso',
      priority: 2,
      title: 'Enforce single sign-on in Atlassian',
      question: 'Is single sign-on enforced for managed accounts?',
      why: 'Disabling one account then locks a leaver out.',
      where:
        'admin.atlassian.com > Security > Identity providers, and Authentication policies. It needs Atlassian Guard.',
    },
    {
      key: 'admins',
      priority: 2,
      title: 'Keep organization admins few',
      question: 'Are there at least two organization admins, and no more than the work needs?',
      why: 'An organization admin can give anyone access to anything.',
      where: 'admin.atlassian.com > Directory > Users, filtered by role.',
    },
    {
      key: 'self-signup',
      priority: 2,
      title: 'Control who can join',
      question: 'Can people join without an admin’s approval only from your own domains?',
      why: 'An open invitation link or domain lets strangers in as users.',
      where:
        'admin.atlassian.com > User access settings: Approved domains, User invites and Invitation links.',
    },
    {
      key: 'public-links',
      priority: 2,
      title: 'Review Confluence’s public links',
      question: 'Are public links off, or is each one meant to be public?',
      why: 'A public link shows its page to anyone, even where anonymous access is off.',
      where: 'Confluence settings > Public links.',
    },
    {
      key: 'api-tokens',
      priority: 2,
      title: 'Review Atlassian API tokens',
      question: 'Does each user API token have a current use?',
      why: 'A token acts as its user, and skips two-step verification.',
      where: 'admin.atlassian.com > API tokens. The list needs Atlassian Guard.',
    },
    {
      key: 'apps',
      priority: 2,
      title: 'Review Marketplace apps',
      question: 'Is every installed app approved and still in use?',
      why: 'An app may read all of a site, and keep copies on its maker’s servers.',
      where: 'admin.atlassian.com > your site > Connected apps.',
    },
    {
      key: 'service-portal',
      priority: 2,
      title: 'Limit who can use the service portal',
      question:
        'Is sign-up to the service portal closed to outsiders, unless it is meant for them?',
      why: 'Whoever signs up may read internal help articles and raise requests as if they were staff.',
      where: 'Jira settings > Jira Service Management > Customer access.',
    },
    {
      key: 'audit-log',
      priority: 3,
      title: 'Review Atlassian’s audit log',
      question: 'Does someone review the audit log, or send it to a system that does?',
      why: 'New admins and changed policies show there first.',
      where: 'admin.atlassian.com > Audit log.',
    },
  ],
};
