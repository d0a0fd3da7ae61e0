import type { Lesson } from './lesson.ts';

export const mfa: Lesson = {
  id: 'mfa',
  title: 'Multi-factor authentication',
  summary: 'Add a second lock, and never open it for someone else.',
  icon: 'ShieldKeyhole',
  opening:
    'Multi-factor authentication, or MFA, asks for a second proof. A stolen password is then not enough.',
  scenes: [
    {
      kind: 'cards',
      heading: 'Good, better, best',
      points: [
        {
          icon: 'Chat',
          title: 'Text message',
          text: 'Good. Far safer than a password alone.',
          say: 'A code by text stops many attacks, but a thief can talk your phone company into moving your number.',
        },
        {
          icon: 'Phone',
          title: 'Authenticator app',
          text: 'Better. It does not depend on your number.',
          say: 'An authenticator app is safer. A fake page can still ask you for its code, though.',
        },
        {
          icon: 'Key',
          title: 'Passkey or security key',
          text: 'Best. It works only on the real site.',
          say: 'A passkey or security key checks the site’s address for you, so a fake page gets nothing.',
        },
      ],
    },
    {
      kind: 'example',
      heading: 'A prompt you did not ask for',
      window: 'Authenticator',
      say: 'Attackers who have your password need you to do the last step for them.',
      lines: [
        {
          text: '02:14 · 7th request tonight',
          look: 'header',
          flag: {
            note: 'Repeated until you give in',
            say: 'They send prompt after prompt, or call as “IT”, hoping that you will approve one to make it stop.',
          },
        },
        { text: 'Are you trying to sign in?', look: 'strong' },
        {
          text: 'Unknown browser, in another country',
          flag: {
            note: 'You did not start this',
            say: 'If you are not signing in right now, someone else is. That means they already know your password.',
          },
        },
        {
          text: 'Approve',
          look: 'button',
          flag: {
            note: 'Deny, change your password, report',
            say: 'Deny the request, change your password and report it. Never read a code out to anyone.',
          },
        },
      ],
    },
    {
      kind: 'compare',
      heading: 'Plan for a lost phone',
      avoid: {
        title: 'Locked out',
        lines: [
          'One method, on one phone',
          'Recovery codes never saved',
          'Old phone wiped too early',
        ],
        say: 'With only one method, a lost or replaced phone locks you out too.',
      },
      prefer: {
        title: 'Prepared',
        lines: [
          'A second method added',
          'Recovery codes kept safe',
          'A lost phone reported at once',
        ],
        say: 'Add a second method today, and keep your recovery codes somewhere safe, away from that phone.',
      },
    },
  ],
  takeaways: ['Turn MFA on, mail first', 'Approve only what you started', 'Never share a code'],
  closing:
    'Setting up MFA takes about two minutes, and it stops most attempts to take over an account.',
  quiz: [
    {
      ask: 'What does MFA protect you from?',
      right: 'Someone signing in with only my stolen password',
      wrong: [
        'Malware in an attachment that I have opened myself',
        'Mail that comes from a forged address',
      ],
      why: 'MFA adds a second proof at sign-in. You still need to be careful with files and messages.',
    },
    {
      ask: 'Your phone asks you to approve a sign-in that you did not start. What do you do?',
      right: 'Deny it, change my password and report it',
      wrong: [
        'Approve it once, so that the prompts stop coming',
        'Ignore it, since they cannot get in without me',
      ],
      why: 'The prompt means that someone probably has your password. Ignoring it leaves them free to try again.',
    },
    {
      ask: 'Which method stands up best to a fake sign-in page?',
      right: 'A passkey, or a security key that I plug in',
      wrong: ['A code sent by text message', 'A code from an authenticator app'],
      why: 'Any code can be typed into a fake page. A passkey works only on the site that it was made for.',
    },
    {
      ask: 'Who may ask you to read out an MFA code?',
      right: 'Nobody, whatever the reason',
      wrong: ['The IT team, while it fixes my account', 'My manager, in an emergency'],
      why: 'A code is only for a sign-in that you started yourself. Anyone who asks for it wants to sign in as you.',
    },
    {
      ask: 'Where do recovery codes belong?',
      right: 'In a safe place that I can still reach without my phone',
      wrong: [
        'In a photo on the phone that has my authenticator',
        'In the team’s chat, where I can always find them',
      ],
      why: 'You need them when the phone is gone, and anyone who sees them can use them in place of your second factor.',
    },
  ],
};
