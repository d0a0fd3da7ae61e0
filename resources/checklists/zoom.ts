import type { Template } from './template.ts';

export const zoom: Template = {
  name: 'Zoom',
  summary: 'Who can join meetings, and who can see recordings.',
  link: 'https://www.zoom.com/en/trust/security/',
  items: [
    {
      key: 'two-factor',
      priority: 1,
      title: 'Require a second factor in Zoom',
      question:
        'Must every user sign in with two-factor authentication, or single sign-on that needs it?',
      why: 'An account opens its recordings and chats, and lets someone pose as its owner.',
      where: 'Admin > Advanced > Security > Sign in with Two-Factor Authentication.',
    },
    {
      key: 'leavers',
      priority: 1,
      title: 'Deactivate leavers in Zoom',
      question: 'Does every active user still work with you?',
      why: 'A leaver keeps their recordings, and can host in your name.',
      where: 'Admin > User Management > Users.',
    },
    {
      key: 'recording-access',
      priority: 1,
      title: 'Keep cloud recordings private',
      question:
        'Must viewers sign in, or give a passcode that is not in the link, to see a cloud recording?',
      why: 'A forwarded link otherwise replays the whole meeting to anyone.',
      where: 'Admin > Account Management > Account Settings > Recording & Transcript.',
    },
    {
      key: 'meeting-entry',
      priority: 2,
      title: 'Guard the way into meetings',
      question:
        'Does every meeting need a passcode, a waiting room or a sign-in, with that setting locked?',
      why: 'Meeting ids get guessed and forwarded.',
      where: 'Account Settings > Meeting > Security. The padlock stops users changing it.',
    },
    {
      key: 'remote-control',
      priority: 2,
      title: 'Turn off remote control',
      question: 'Is remote control off, except for groups that need it?',
      why: 'Fraudsters ask for control during a call, and install malware with it.',
      where: 'Account Settings > Meeting > In Meeting (Basic) > Remote control.',
    },
    {
      key: 'admins',
      priority: 2,
      title: 'Keep Zoom admins few',
      question: 'Are the owner and admins current staff, and no more than the work needs?',
      why: 'An admin can reach everyone’s cloud recordings.',
      where: 'Admin > User Management > Roles.',
    },
    {
      key: 'sign-in-methods',
      priority: 2,
      title: 'Turn off unused sign-in methods',
      question: 'Are the sign-in methods that you do not use turned off?',
      why: 'A personal social account bypasses your own sign-in rules.',
      where: 'Admin > Advanced > Security > Sign-in Methods.',
    },
    {
      key: 'apps',
      priority: 2,
      title: 'Approve Zoom apps first',
      question: 'Must an admin approve a Marketplace app before users add it?',
      why: 'Note-takers and other apps copy meetings to their makers’ servers.',
      where: 'marketplace.zoom.us > Manage > Permissions.',
    },
    {
      key: 'client-version',
      priority: 2,
      title: 'Require a recent Zoom app',
      question: 'Is a recent minimum version of the Zoom app required?',
      why: 'Old versions have published flaws.',
      where:
        'Account Settings > Require users to update the client, on the General or Meeting tab.',
    },
    {
      key: 'screen-sharing',
      priority: 3,
      title: 'Let hosts decide who shares',
      question: 'Can only the host share a screen, unless they allow others to?',
      why: 'An intruder could otherwise show anything to everyone.',
      where: 'Account Settings > Meeting > In Meeting (Basic) > Screen sharing.',
    },
    {
      key: 'file-transfer',
      priority: 3,
      title: 'Limit files in meeting chat',
      question: 'Is sending files in meeting chat off, or limited to safe types?',
      why: 'Files sent there bypass your mail filters.',
      where: 'Account Settings > Meeting > In Meeting (Basic) > Send files via meeting chat.',
    },
    {
      key: 'retention',
      priority: 3,
      title: 'Delete old recordings',
      question: 'Are cloud recordings deleted after a set number of days?',
      why: 'What you no longer keep cannot leak.',
      where: 'Account Settings > Recording & Transcript.',
    },
  ],
};
