import type { Lesson } from './lesson.ts';

export const reporting: Lesson = {
  id: 'reporting',
  title: 'Reporting an incident',
  summary: 'Know what to report, how, and why sooner is always better.',
  icon: 'Megaphone',
  opening:
    'Everyone makes a wrong click one day. What decides the damage is how soon somebody hears of it.',
  scenes: [
    {
      kind: 'cards',
      heading: 'What to report',
      points: [
        {
          icon: 'CursorClick',
          title: 'Something you did',
          text: 'A click, a password typed, a wrong recipient.',
          say: 'Report your own slips. An honest mistake that is reported quickly is a help, and no cause for blame.',
        },
        {
          icon: 'Eye',
          title: 'Something you saw',
          text: 'Odd prompts, or mail that you never sent.',
          say: 'Report what seems odd: a sign-in you did not make, a new mail rule, a stranger in the office.',
        },
        {
          icon: 'PhoneLaptop',
          title: 'Something you lost',
          text: 'A laptop, phone, badge or papers.',
          say: 'Report anything lost or stolen. You need no proof, and a false alarm costs only minutes.',
        },
      ],
    },
    {
      kind: 'example',
      heading: 'A good report is short',
      window: 'Message to your security contact',
      say: 'If it is happening now, phone. Otherwise three sentences are enough.',
      lines: [
        { text: 'I think I was phished', look: 'header' },
        {
          text: 'At 10:40 I followed a link in a mail about a parcel.',
          flag: {
            note: 'What happened, and when',
            say: 'Say what happened and when. The time tells others where to look in the logs.',
          },
        },
        {
          text: 'I typed my work password, on my laptop.',
          flag: {
            note: 'Which account, device or data',
            say: 'Say which accounts, devices or data were involved. Never include the password itself.',
          },
        },
        {
          text: 'I have changed it and kept the mail. Call me on my mobile.',
          flag: {
            note: 'What you did, and how to reach you',
            say: 'Say what you have done so far. If your mail may be in other hands, use another channel.',
          },
        },
      ],
    },
    {
      kind: 'compare',
      heading: 'While you wait',
      avoid: {
        title: 'Do not',
        lines: [
          'Delete or wipe anything',
          'Investigate by yourself',
          'Post about it or tell customers',
        ],
        say: 'Tidying up destroys evidence. Leave the investigation, and any announcement, to those who handle it.',
      },
      prefer: {
        title: 'Do',
        lines: ['Keep messages and take photos', 'Write down the times', 'Stay reachable'],
        say: 'Keep everything, and note what you remember. If nobody answers, try your manager, and keep trying.',
      },
    },
  ],
  takeaways: ['If in doubt, report it', 'Minutes matter more than detail', 'Keep the evidence'],
  closing: 'Find out today who your security contact is, and save their number in your phone.',
  quiz: [
    {
      ask: 'Something looks wrong, but you are not sure that it is an incident. What do you do?',
      right: 'Report it now, and say that I am not sure',
      wrong: [
        'Collect proof first, so as not to waste anyone’s time',
        'See whether it happens again tomorrow',
      ],
      why: 'A false alarm costs minutes. A late report gives an attacker hours or days.',
    },
    {
      ask: 'What belongs in a first report?',
      right: 'What happened, when, and what was involved',
      wrong: [
        'My password, so that they can look into the account',
        'A full analysis of how the attack worked',
      ],
      why: 'A few facts are enough to begin. Nobody needs your password.',
    },
    {
      ask: 'You think that someone else is reading your work mail. How do you report it?',
      right: 'By phone or in person',
      wrong: [
        'From that mailbox, so that they know it is me',
        'By an automatic reply that warns everyone',
      ],
      why: 'The intruder can read or delete whatever passes through that mailbox.',
    },
    {
      ask: 'What do you do with the suspicious message after you have reported it?',
      right: 'Keep it as it is, until I am told that it can go',
      wrong: [
        'Delete it, and empty the bin to be safe',
        'Forward it to the whole team as a warning',
      ],
      why: 'The original is evidence. Forwarding it puts the dangerous link in front of more people.',
    },
    {
      ask: 'A customer asks you about a rumour of a breach. What do you do?',
      right: 'Pass the question on to the people who are handling it',
      wrong: [
        'Tell them everything that I have heard so far',
        'Assure them that nothing has happened',
      ],
      why: 'Early information is often wrong. One person answers for the company, with checked facts.',
    },
  ],
};
