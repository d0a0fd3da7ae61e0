import type { Lesson } from './lesson.ts';

export const passwords: Lesson = {
  id: 'passwords',
  title: 'Strong passwords',
  summary: 'Make passwords that hold, and stop having to remember them.',
  icon: 'Password',
  opening:
    'Most stolen passwords are not cracked by a genius. They leak from one site and are tried on another.',
  scenes: [
    {
      kind: 'steps',
      heading: 'How one leak becomes many',
      points: [
        {
          icon: 'Cart',
          title: 'A shop is breached',
          text: 'Your email and password leak with millions of others.',
          say: 'A site that you used years ago is broken into, and its list of passwords is sold.',
        },
        {
          icon: 'Bot',
          title: 'Programs try it everywhere',
          text: 'Mail, bank, payroll and work accounts.',
          say: 'Programs try each password on thousands of other sites, along with its obvious variations.',
        },
        {
          icon: 'LockOpen',
          title: 'One of them opens',
          text: 'Wherever you used it again.',
          say: 'If you used it at work too, the attacker simply signs in. So every account needs its own password.',
        },
      ],
    },
    {
      kind: 'compare',
      heading: 'Length beats cleverness',
      avoid: {
        title: 'Easy to guess',
        lines: ['Summer2026!', 'P@ssw0rd123', 'Your pet and birth year'],
        say: 'A capital at the start and a symbol at the end fool nobody. Guessing programs try those first.',
      },
      prefer: {
        title: 'Hard to guess',
        lines: ['Four or more random words', 'At least 15 characters', 'Used in one place only'],
        say: 'A few unrelated words, picked at random, are much harder to guess and easier to type.',
      },
    },
    {
      kind: 'cards',
      heading: 'Let tools do the work',
      points: [
        {
          icon: 'Vault',
          title: 'Password manager',
          text: 'Makes and remembers a different one for each site.',
          say: 'With a password manager you remember one long passphrase. It will not fill in a password on a fake site.',
        },
        {
          icon: 'Fingerprint',
          title: 'Passkeys',
          text: 'Sign in with your fingerprint, face or PIN.',
          say: 'Where a site offers a passkey, take it. There is then no password to leak or to phish.',
        },
        {
          icon: 'PersonLock',
          title: 'Yours alone',
          text: 'Never in a chat, a mail or a spreadsheet.',
          say: 'Never tell anyone your password, not even IT. If it may have leaked, change it and report it.',
        },
      ],
    },
  ],
  takeaways: [
    'One password for each account',
    'Long and random beats short and clever',
    'Keep them in a password manager',
  ],
  closing:
    'Start with your work mail. Whoever has that account can reset nearly all of the others.',
  quiz: [
    {
      ask: 'Which way of making a password is the strongest?',
      right: 'Five unrelated words picked at random',
      wrong: [
        'The company’s name, the year and a symbol',
        'A favourite word with its letters swapped for digits',
      ],
      why: 'Length and randomness make guessing hard. Programs already know the common patterns and swaps.',
    },
    {
      ask: 'Why is it dangerous to use one strong password everywhere?',
      right: 'A leak at one site opens all the others',
      wrong: [
        'It becomes weaker each time that it is typed',
        'It is not dangerous, as long as it is long enough',
      ],
      why: 'Strength does not help once a password has leaked. Attackers try it on every other site.',
    },
    {
      ask: 'Your password manager does not offer to fill in a page that looks like your usual sign-in. What might that mean?',
      right: 'The page may be a fake that only looks like the real one',
      wrong: [
        'The password has expired and must be renewed',
        'I should copy and paste the password by hand',
      ],
      why: 'A manager matches the exact site address. Stop and check the address before you type anything.',
    },
    {
      ask: 'A colleague needs a file from your account while you are away. What do you do?',
      right: 'Share the file with their own account before I go',
      wrong: [
        'Send my password, and change it when I am back',
        'Leave my password with our manager',
      ],
      why: 'Give access, never your password. Whatever is done with your password is done in your name.',
    },
    {
      ask: 'When must you change a password?',
      right: 'When it may have leaked, or someone may have seen it',
      wrong: ['Every month, by raising the number at the end', 'Only when the site makes me'],
      why: 'Change it whenever it may be known. Routine small changes only produce patterns that are easy to guess.',
    },
  ],
};
