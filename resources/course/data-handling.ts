import type { Lesson } from './lesson.ts';

export const dataHandling: Lesson = {
  id: 'data-handling',
  title: 'Handling data',
  summary: 'Know what is sensitive, and share it with only the right people.',
  icon: 'DocumentLock',
  opening:
    'Many leaks involve no attacker at all: only a wrong address, an open link or a copy in the wrong place.',
  scenes: [
    {
      kind: 'cards',
      heading: 'Know what you are holding',
      points: [
        {
          icon: 'Globe',
          title: 'Public',
          text: 'The website, brochures and job adverts.',
          say: 'Public information was approved for anyone to see. You can share it freely.',
        },
        {
          icon: 'Building',
          title: 'Internal',
          text: 'Plans, procedures and most everyday work.',
          say: 'Internal information stays in the company. When something has no label, treat it as at least internal.',
        },
        {
          icon: 'LockClosed',
          title: 'Confidential',
          text: 'Customer and staff data, contracts and keys.',
          say: 'Confidential data, which includes personal data, is only for people who need it for their work.',
        },
      ],
    },
    {
      kind: 'example',
      heading: 'Look before you share',
      window: 'Share',
      say: 'Most mistakes happen in this one dialog. Give it five seconds.',
      lines: [
        {
          text: 'Customers (full export).xlsx',
          look: 'header',
          flag: {
            note: 'More than they need',
            say: 'Send only what is needed. Spreadsheets often carry hidden columns and forgotten tabs.',
          },
        },
        {
          text: 'To: alex@other-company.example',
          flag: {
            note: 'The wrong Alex',
            say: 'Autocomplete picks the wrong person easily. Read each address before you send.',
          },
        },
        {
          text: 'Anyone with the link can edit',
          look: 'strong',
          flag: {
            note: 'Open to the world, for ever',
            say: 'An open link works for anyone who gets hold of it. Name the people, and set an end date.',
          },
        },
        { text: 'Send', look: 'button' },
      ],
    },
    {
      kind: 'compare',
      heading: 'Keep it where it is protected',
      avoid: {
        title: 'Out of our hands',
        lines: [
          'Personal mail or cloud storage',
          'Unapproved AI tools and converters',
          'Old exports in Downloads',
        ],
        say: 'Whatever you paste or upload into an unapproved tool has left the company, and cannot be called back.',
      },
      prefer: {
        title: 'Protected',
        lines: [
          'The company’s own storage',
          'Tools approved for that data',
          'Copies deleted, paper shredded',
        ],
        say: 'Work in approved tools, and delete your copies when you are done. What you do not keep cannot leak.',
      },
    },
  ],
  takeaways: [
    'Share the least, with named people',
    'Use only approved tools',
    'Report a wrong send at once',
  ],
  closing:
    'If data reaches the wrong person, report it at once. The law may give the company only days to act.',
  quiz: [
    {
      ask: 'A spreadsheet lists customers’ names, addresses and orders. What is it?',
      right: 'Confidential',
      wrong: [
        'Internal, since all of us work for those customers',
        'Public, unless somebody has labelled it',
      ],
      why: 'Personal and customer data is confidential whether or not it has a label.',
    },
    {
      ask: 'What is the safest way to give a contract to an outside lawyer?',
      right: 'A link for their address only, with an end date',
      wrong: [
        'A link that anyone can open, sent only to their address',
        'An attachment from my personal mail',
      ],
      why: 'A named link cannot be passed on, and can be withdrawn. An open link works for whoever gets it.',
    },
    {
      ask: 'You want an AI tool to summarise customer complaints. What do you check first?',
      right: 'That the company has approved it for customer data',
      wrong: [
        'That I can delete the conversation afterwards',
        'That it is popular and well reviewed',
      ],
      why: 'Pasting data hands it to another company. That needs an agreement, which approval makes sure of.',
    },
    {
      ask: 'A partner asks for sales totals by region. What do you send?',
      right: 'Only the totals by region, copied into a new file',
      wrong: [
        'The full export, with the other columns hidden',
        'The full export, marked “confidential”',
      ],
      why: 'Hidden columns are one click from being seen. Send only what was asked for.',
    },
    {
      ask: 'You mailed a staff list to the wrong person. What do you do?',
      right: 'Report it straight away, and say who received it',
      wrong: [
        'Recall the mail, and say nothing if that seems to work',
        'Ask them to delete it, and leave it at that',
      ],
      why: 'Recalls often fail, and the company may have a legal deadline to assess and notify.',
    },
  ],
};
