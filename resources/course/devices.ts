import type { Lesson } from './lesson.ts';

export const devices: Lesson = {
  id: 'devices',
  title: 'Looking after your devices',
  summary: 'Keep laptops and phones safe, at your desk and on the road.',
  icon: 'PhoneLaptop',
  opening:
    'Your laptop and phone are signed in to nearly everything. Whoever holds them unlocked is you.',
  scenes: [
    {
      kind: 'cards',
      heading: 'Three habits',
      points: [
        {
          icon: 'LockClosed',
          title: 'Lock it',
          text: 'Windows + L, or Control + Command + Q on a Mac.',
          say: 'Lock the screen whenever you step away, even for a minute. Give your phone a PIN of six digits or more.',
        },
        {
          icon: 'ArrowSync',
          title: 'Update it',
          text: 'Restart when it asks, within days.',
          say: 'Updates close holes that attackers already know. Many only take effect once you restart.',
        },
        {
          icon: 'ShieldCheckmark',
          title: 'Leave protection on',
          text: 'Disk encryption, antivirus and firewall.',
          say: 'Encryption makes a stolen laptop unreadable. If a protection gets in your way, ask rather than turn it off.',
        },
      ],
    },
    {
      kind: 'example',
      heading: 'Think before you install',
      window: 'Browser',
      say: 'Apps and browser extensions can see far more than you might expect.',
      lines: [
        {
          text: 'free-pdf-tools.example',
          look: 'header',
          flag: {
            note: 'Not an approved source',
            say: 'Install only from the company’s list or an official store. Adverts in search results often lead to fakes.',
          },
        },
        { text: 'Add “Free PDF Converter”?', look: 'strong' },
        {
          text: 'It can read and change all your data on all websites.',
          flag: {
            note: 'Far more access than it needs',
            say: 'This one could read your mail and everything that you type. If it asks for too much, say no.',
          },
        },
        { text: 'Add extension', look: 'button' },
      ],
    },
    {
      kind: 'compare',
      heading: 'Away from the office',
      avoid: {
        title: 'Risky',
        lines: [
          'A laptop left in the car',
          'A USB stick that you found',
          'Clicking past a browser warning',
        ],
        say: 'Do not leave devices unattended or plug in unknown drives. Never click past a certificate warning.',
      },
      prefer: {
        title: 'Safe',
        lines: [
          'Devices stay with you',
          'Your own hotspot or the VPN',
          'A screen that others cannot read',
        ],
        say: 'Prefer your phone’s hotspot to public Wi-Fi, and mind who can see your screen or hear your call.',
      },
    },
  ],
  takeaways: [
    'Lock it when you leave it',
    'Update and restart promptly',
    'Report a lost device at once',
  ],
  closing:
    'If a device goes missing, report it straight away. It can be locked from afar, even if it turns up later.',
  quiz: [
    {
      ask: 'You leave your desk for two minutes. What do you do with your laptop?',
      right: 'Lock the screen, however soon I expect to be back',
      wrong: [
        'Nothing, since it locks by itself after a while',
        'Minimise the windows that show anything private',
      ],
      why: 'An unlocked laptop gives anyone your mail and files, and two minutes is plenty.',
    },
    {
      ask: 'An update has been waiting for a restart all week. Why does that matter?',
      right: 'The security holes that it fixes may still be open to attack',
      wrong: [
        'It does not matter, since it has been downloaded',
        'It only means missing some new features',
      ],
      why: 'Many fixes take effect only after a restart, and attackers study updates to find the holes.',
    },
    {
      ask: 'You find a USB stick marked “Salaries” in the car park. What do you do?',
      right: 'Hand it to IT without plugging it in',
      wrong: [
        'Plug it in just long enough to find its owner',
        'Try it on my own computer at home instead',
      ],
      why: 'A planted device can attack any computer as soon as it is plugged in.',
    },
    {
      ask: 'On hotel Wi-Fi, your browser warns that your work site’s certificate is not valid. What do you do?',
      right: 'Stop there, and connect through my phone’s hotspot instead',
      wrong: [
        'Continue, since hotel networks often do that',
        'Open the site in a private window instead',
      ],
      why: 'The warning can mean that someone is between you and the site. A private window changes nothing about that.',
    },
    {
      ask: 'You cannot find your work phone on Friday evening. When do you report it?',
      right: 'Straight away',
      wrong: ['On Monday, if it has not turned up', 'Only if it had no PIN'],
      why: 'Its sessions can be ended at once. That is easy to undo if the phone turns up.',
    },
  ],
};
