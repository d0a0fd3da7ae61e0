import type { Lesson } from './lesson.ts';

export const ransomware: Lesson = {
  id: 'ransomware',
  title: 'Ransomware',
  summary: 'Keep it out, notice it early, and know what to do in the first minute.',
  icon: 'LockClosed',
  opening:
    'Ransomware locks a company’s files, often steals a copy too, and demands money. It starts with one way in.',
  scenes: [
    {
      kind: 'cards',
      heading: 'How it gets in',
      points: [
        {
          icon: 'Attach',
          title: 'Attachments',
          text: 'A file that asks you to “enable content”.',
          say: 'A document that asks you to enable macros, or to turn off a protection, is asking to run a program.',
        },
        {
          icon: 'ArrowDownload',
          title: 'Fake downloads',
          text: 'Free tools, and “fixes” to paste and run.',
          say: 'Never run an update from a pop-up, or a command that a web page tells you to paste.',
        },
        {
          icon: 'Bug',
          title: 'Old software',
          text: 'Known holes that an update would close.',
          say: 'Attackers also use stolen passwords and known holes. MFA and prompt updates close both doors.',
        },
      ],
    },
    {
      kind: 'example',
      heading: 'What it looks like',
      window: 'Shared drive',
      say: 'By the time that it shows, it is already at work. Minutes matter.',
      lines: [
        { text: 'Finance  ›  This year', look: 'header' },
        {
          text: 'Budget.xlsx.locked',
          flag: {
            note: 'Strange endings; files will not open',
            say: 'Files get strange endings and will not open. The computer may be slow, or its antivirus switched off.',
          },
        },
        { text: 'Contracts.pdf.locked' },
        {
          text: 'HOW_TO_GET_YOUR_FILES_BACK.txt',
          look: 'strong',
          flag: {
            note: 'A note that demands payment',
            say: 'A note demands payment. Do not answer it, pay, or try a repair tool from the internet.',
          },
        },
      ],
    },
    {
      kind: 'steps',
      heading: 'Your first minute',
      points: [
        {
          icon: 'WifiOff',
          title: 'Disconnect',
          text: 'Turn off Wi-Fi and pull the network cable.',
          say: 'Take the computer off the network, so that it cannot reach shared drives and your colleagues.',
        },
        {
          icon: 'Laptop',
          title: 'Leave it on',
          text: 'Do not restart it or plug anything in.',
          say: 'Leave it switched on: its memory holds evidence. Power it off only if you cannot disconnect it.',
        },
        {
          icon: 'Call',
          title: 'Phone for help',
          text: 'From another device, at any hour.',
          say: 'Phone your security contact at once. Take a photo of the screen, and note what you last opened.',
        },
      ],
    },
  ],
  takeaways: [
    'Never enable or paste on request',
    'Keep work where it is backed up',
    'Disconnect, leave it on, phone',
  ],
  closing:
    'Save your work in the company’s storage. What is backed up can be brought back without paying.',
  quiz: [
    {
      ask: 'An unexpected invoice asks you to “enable content” to read it. What do you do?',
      right: 'Close it without enabling anything, and report it',
      wrong: [
        'Enable it, as long as the antivirus is running',
        'Forward it to a colleague to try on their computer',
      ],
      why: 'Enabling content runs a program. Antivirus misses new ones, and forwarding spreads the danger.',
    },
    {
      ask: 'Your files suddenly have strange endings and will not open. What comes first?',
      right: 'Disconnect the computer from the network',
      wrong: [
        'Restart the computer to see whether that helps',
        'Plug in a drive and copy whatever is left onto it',
      ],
      why: 'Disconnecting stops the spread. A restart destroys evidence, and a drive that you plug in gets locked too.',
    },
    {
      ask: 'A web page says: to prove that you are human, paste this command and run it. What is it?',
      right: 'An attempt to make me install malware myself',
      wrong: ['An ordinary check against robots', 'Harmless, if the page has a padlock'],
      why: 'No real check asks you to run a command. Close the page and report it.',
    },
    {
      ask: 'Where is your work safest from ransomware?',
      right: 'In company storage that is backed up',
      wrong: [
        'On my desktop, in a folder with a dull name',
        'On a USB drive that always stays plugged in',
      ],
      why: 'Ransomware locks everything that the computer can reach. Backups kept apart from it bring the work back.',
    },
    {
      ask: 'The ransom note gives an address to write to. What do you do?',
      right: 'Write nothing, and phone our security contact at once',
      wrong: [
        'Write to ask how much they want, to save time',
        'Pay it myself if the amount is small',
      ],
      why: 'Any contact is a decision for the company, with legal advice. Paying does not guarantee anything.',
    },
  ],
};
