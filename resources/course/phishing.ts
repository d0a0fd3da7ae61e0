import type { Lesson } from './lesson.ts';

export const phishing: Lesson = {
  id: 'phishing',
  title: 'Spotting phishing',
  summary: 'Tell a fake message from a real one, and check it safely.',
  icon: 'MailWarning',
  opening:
    'Phishing is a message that pretends to come from someone you trust, to make you act for a stranger.',
  scenes: [
    {
      kind: 'example',
      heading: 'Read it like a detective',
      window: 'Inbox',
      say: 'This mail looks routine. It has three signs that give it away.',
      lines: [
        {
          text: 'From: IT Helpdesk <it@acme-helpdesk.example>',
          look: 'header',
          flag: {
            note: 'Not the company’s own domain',
            say: 'Anyone can type any name. Read the address behind it, especially the part after the @.',
          },
        },
        {
          text: 'Your mailbox will be closed in 2 hours',
          look: 'strong',
          flag: {
            note: 'A deadline, to stop you thinking',
            say: 'Urgency and fear are the attacker’s tools. The more a message hurries you, the slower you should go.',
          },
        },
        { text: 'We could not confirm your account. Sign in now to keep your mail and files.' },
        {
          text: 'Keep my account',
          look: 'button',
          flag: {
            note: 'A link that asks for your password',
            say: 'The button leads to a copy of your sign-in page. Whatever you type there goes to the attacker.',
          },
        },
      ],
    },
    {
      kind: 'cards',
      heading: 'It is not only email',
      points: [
        {
          icon: 'Chat',
          title: 'Texts and chats',
          text: 'A parcel fee, or a “new number” of your manager.',
          say: 'The same trick arrives by text and chat, even from a real colleague whose account was stolen.',
        },
        {
          icon: 'Call',
          title: 'Calls',
          text: '“Support” needs a code, or control of your screen.',
          say: 'Callers can fake their number and their voice. Real support never needs your password or code.',
        },
        {
          icon: 'QrCode',
          title: 'QR codes and files',
          text: 'A code to scan, or an invoice you did not expect.',
          say: 'A QR code is a link that you cannot read. Good spelling and a real logo prove nothing.',
        },
      ],
    },
    {
      kind: 'steps',
      heading: 'When you are not sure',
      points: [
        {
          icon: 'HandRight',
          title: 'Stop',
          text: 'Do not click, reply, scan or open.',
          say: 'Ask yourself: did I expect this, and does it want a password, money or data?',
        },
        {
          icon: 'Search',
          title: 'Check another way',
          text: 'Use your own bookmark, or a number you already have.',
          say: 'Go to the site yourself, or ask the sender through a channel that you already trust.',
        },
        {
          icon: 'Flag',
          title: 'Report it',
          text: 'Even if you have already clicked.',
          say: 'Then report it. Your colleagues probably got the same message, and you may be the first to notice.',
        },
      ],
    },
  ],
  takeaways: [
    'Urgency is a warning sign',
    'Reach sites by your own bookmark',
    'Report it, even after a click',
  ],
  closing: 'You do not have to be sure that a message is fake. A doubt is reason enough to check.',
  quiz: [
    {
      ask: 'A mail says that your account closes today unless you sign in through its link. What do you do?',
      right: 'Open the site from my own bookmark, and see whether it says the same',
      wrong: [
        'Follow the link, and look for the padlock before typing',
        'Reply and ask whether the mail is genuine',
      ],
      why: 'Your own bookmark leads to the real site. Fake sites have padlocks too, and a reply goes to the attacker.',
    },
    {
      ask: 'Which of these tells you most about who sent a mail?',
      right: 'The part of the address after the @',
      wrong: ['The name that is shown as the sender', 'The logo and the signature at the bottom'],
      why: 'Names, logos and signatures can be copied by anyone. A wrong domain gives a fake away, though a right one is no guarantee.',
    },
    {
      ask: 'A colleague’s real chat account sends you an odd link and says “open this now”. What do you do?',
      right: 'Call them or ask them in person',
      wrong: [
        'Open it, since the account is really theirs',
        'Ask in the same chat whether it is safe',
      ],
      why: 'If the account was stolen, the thief answers in that chat. Check through another channel.',
    },
    {
      ask: 'A caller from “IT support” asks for the code that was just sent to your phone. What do you do?',
      right: 'Hang up without giving it, and report the call',
      wrong: [
        'Give it if they know my name and my manager',
        'Give it if the number shown is the company’s',
      ],
      why: 'Real support never needs your code. Names are easy to find, and caller numbers can be faked.',
    },
    {
      ask: 'You typed your password on a page that you now think was fake. What comes next?',
      right: 'Report it straight away, and change that password everywhere',
      wrong: [
        'Wait to see whether anything odd happens',
        'Delete the mail and clear the browser’s history',
      ],
      why: 'Stolen passwords are used within minutes. A report lets someone end the attacker’s sessions too.',
    },
  ],
};
