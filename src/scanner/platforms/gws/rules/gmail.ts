import { helpPage } from '../define.ts';
import { type Check, mustBe, policyRule, stepsAt } from './policy-rule.ts';

const GMAIL = 'Apps > Google Workspace > Gmail';
const SAFETY_LINK = helpPage(9157861);

function protection(setting: Check['setting'], field: string, against: string): Check {
  return mustBe(true, setting, field, `Protection against ${against} is off.`);
}

export const autoForwarding = policyRule({
  code: 'gws-gmail-auto-forwarding',
  priority: 2,
  title: 'Turn off automatic forwarding in Gmail',
  description: 'Checks that users cannot have all their mail forwarded to another address.',
  why: 'An intruder sets up forwarding to go on reading a mailbox after its password is changed.',
  steps: stepsAt(
    `${GMAIL} > End User Access`,
    'Under Automatic forwarding, untick Allow users to automatically forward incoming email to another address.',
  ),
  guide:
    'Forwarding that users have set up stops too. Where it is needed, as for a help desk, an admin can add a routing rule.',
  link: helpPage(2491924),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.3.5.2', 'GWS.GMAIL.11.1v1'],
  checks: [
    mustBe(
      false,
      'gmail.auto_forwarding',
      'enableAutoForwarding',
      'Users can forward their mail automatically to any address.',
    ),
  ],
  passes: 'Users cannot forward their mail automatically.',
});

export const popImap = policyRule({
  code: 'gws-gmail-pop-imap',
  priority: 3,
  title: 'Turn off POP and IMAP in Gmail',
  description: 'Checks that mailboxes cannot be read over POP or IMAP.',
  why: 'They let any mail program copy a whole mailbox, without Gmail’s warnings about links and attachments.',
  steps: stepsAt(
    `${GMAIL} > End User Access`,
    'Under POP and IMAP access, untick Enable IMAP access and Enable POP access.',
  ),
  guide:
    'Apple Mail, Thunderbird and some help desk tools use IMAP. Put whoever needs it in a group of their own, and exempt that group.',
  link: helpPage(105694),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.3.5.1', 'GWS.GMAIL.9.1v1'],
  checks: [
    mustBe(false, 'gmail.pop_access', 'enablePopAccess', 'POP is on.'),
    mustBe(false, 'gmail.imap_access', 'enableImapAccess', 'IMAP is on.'),
  ],
  passes: 'POP and IMAP are off.',
});

export const delegation = policyRule({
  code: 'gws-gmail-delegation',
  priority: 3,
  title: 'Turn off mailbox delegation in Gmail',
  description: 'Checks that users cannot give a colleague access to their mailbox.',
  why: 'A delegate reads and sends as the owner, and keeps that access when the password changes.',
  steps: stepsAt(
    `${GMAIL} > User settings`,
    'Under Mail delegation, untick Let users delegate access to their mailbox to other users in the domain.',
  ),
  guide: 'Assistants and shared mailboxes rely on it. Allow it only for a unit that holds them.',
  link: helpPage(7223765),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.3.1.1', 'GWS.GMAIL.1.1v1'],
  checks: [
    mustBe(
      false,
      'gmail.mail_delegation',
      'enableMailDelegation',
      'Users can give others access to their mailbox.',
    ),
  ],
  passes: 'Users cannot give others access to their mailbox.',
});

const ATTACHMENTS = 'gmail.email_attachment_safety';

export const attachments = policyRule({
  code: 'gws-gmail-attachments',
  priority: 2,
  title: 'Turn on Gmail’s attachment protections',
  description:
    'Checks that Gmail guards against encrypted attachments, scripts and unusual file types.',
  why: 'Malware arrives in locked archives and odd file types, because virus scanners cannot look inside them.',
  steps: stepsAt(
    `${GMAIL} > Safety`,
    'Under Attachments, tick all three protections, and choose an action for each.',
  ),
  guide: 'Start by moving such mail to spam, where people can still find what they were expecting.',
  link: SAFETY_LINK,
  benchmarks: [
    'CIS Google Workspace 1.3: 3.1.3.4.1.1, 3.1.3.4.1.2, 3.1.3.4.1.3',
    'GWS.GMAIL.5.1v1',
    'GWS.GMAIL.5.2v1',
    'GWS.GMAIL.5.3v1',
  ],
  checks: [
    protection(ATTACHMENTS, 'enableEncryptedAttachmentProtection', 'encrypted attachments'),
    protection(ATTACHMENTS, 'enableAttachmentWithScriptsProtection', 'attachments with scripts'),
    protection(ATTACHMENTS, 'enableAnomalousAttachmentProtection', 'unusual attachment types'),
  ],
  passes: 'Gmail guards against encrypted, scripted and unusual attachments.',
});

const LINKS = 'gmail.links_and_external_images';

export const links = policyRule({
  code: 'gws-gmail-links',
  priority: 3,
  title: 'Have Gmail scan short links and linked images',
  description:
    'Checks that Gmail looks behind shortened links and scans images that mail links to.',
  why: 'Phishing mail hides its address behind a shortener, and its text inside a picture.',
  steps: stepsAt(
    `${GMAIL} > Safety`,
    'Under Links and external images, tick Identify links behind shortened URLs and Scan linked images.',
  ),
  guide: 'Neither changes how genuine mail is delivered.',
  link: SAFETY_LINK,
  benchmarks: [
    'CIS Google Workspace 1.3: 3.1.3.4.2.1, 3.1.3.4.2.2',
    'GWS.GMAIL.6.1v1',
    'GWS.GMAIL.6.2v1',
  ],
  checks: [
    mustBe(true, LINKS, 'enableShortenerScanning', 'Shortened links are not followed.'),
    mustBe(true, LINKS, 'enableExternalImageScanning', 'Linked images are not scanned.'),
  ],
  passes: 'Gmail follows shortened links and scans linked images.',
});

const SPOOFING = 'gmail.spoofing_and_authentication';

export const spoofing = policyRule({
  code: 'gws-gmail-spoofing',
  priority: 2,
  title: 'Turn on Gmail’s spoofing protections',
  description:
    'Checks that Gmail detects look-alike domains, borrowed employee names and forgeries of your own domain.',
  why: 'Invoice fraud begins with a mail that seems to come from the boss or from a colleague.',
  steps: stepsAt(
    `${GMAIL} > Safety`,
    'Under Spoofing and authentication, tick the protections for similar domain names, employee names and your own domain.',
  ),
  guide:
    'Services that send as your domain without SPF or DKIM will be flagged. Begin with the action that only shows a warning.',
  link: SAFETY_LINK,
  benchmarks: [
    'CIS Google Workspace 1.3: 3.1.3.4.3.1, 3.1.3.4.3.2, 3.1.3.4.3.3',
    'GWS.GMAIL.7.1v1',
    'GWS.GMAIL.7.2v1',
    'GWS.GMAIL.7.3v1',
  ],
  checks: [
    protection(SPOOFING, 'detectDomainNameSpoofing', 'look-alike domains'),
    protection(SPOOFING, 'detectEmployeeNameSpoofing', 'borrowed employee names'),
    protection(
      SPOOFING,
      'detectDomainSpoofingFromUnauthenticatedSenders',
      'forgeries of your domain',
    ),
  ],
  passes: 'Gmail detects look-alike domains, borrowed names and forgeries of your domain.',
});
