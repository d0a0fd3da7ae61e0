import { helpPage } from '../define.ts';
import { choice, mustBe, policyRule, stepsAt } from './policy-rule.ts';

const APPS = 'Apps > Google Workspace';
const DRIVE_PAGE = `${APPS} > Drive and Docs > Sharing settings`;

export const marketplaceApps = policyRule({
  code: 'gws-marketplace-apps',
  priority: 3,
  title: 'Limit Marketplace apps to an allowlist',
  description: 'Checks that users cannot install any app they like from the Marketplace.',
  why: 'An app gets whatever mail and files it asks for, on one user’s click.',
  steps: stepsAt(
    'Apps > Google Workspace Marketplace apps > Settings',
    'Under Manage access to apps, allow users to install and run only allowlisted apps.',
  ),
  guide: 'Installed apps that are not on the allowlist stop working, so add those you want first.',
  link: helpPage(6089179),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.9.1.1', 'GWS.COMMONCONTROLS.11.1v1'],
  checks: [
    choice('workspace_marketplace.apps_access_options', 'accessLevel', {
      ALLOW_ALL: 'Users can install any Marketplace app.',
      ALLOW_LISTED_APPS: null,
      ALLOW_NONE: null,
    }),
  ],
  passes: 'Users cannot install Marketplace apps that an admin has not allowed.',
});

export const driveExternalSharing = policyRule({
  code: 'gws-drive-external-sharing',
  priority: 3,
  title: 'Limit Drive sharing to trusted domains',
  description:
    'Checks that sharing files outside the organization is off, or limited to an allowlist.',
  why: 'One mistyped address, or a leaver’s personal account, keeps access to a file for good.',
  steps: stepsAt(DRIVE_PAGE, 'Under Sharing options, choose Allowlisted domains or Off.'),
  guide:
    'People outside the allowlist lose what is shared with them. List your clients’ and partners’ domains first.',
  link: helpPage(60781),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.2.1.1.3', 'GWS.DRIVEDOCS.1.1v1'],
  checks: [
    choice('drive_and_docs.external_sharing', 'externalSharingMode', {
      ALLOWED: 'Files can be shared with anyone outside the organization.',
      ALLOWLISTED_DOMAINS: null,
      DISALLOWED: null,
    }),
  ],
  passes: 'Files cannot be shared with outsiders whose domain is not on the allowlist.',
});

const publishing = mustBe(
  false,
  'drive_and_docs.external_sharing',
  'allowPublishingFiles',
  'External sharing is on, and files can be made visible to anyone with the link.',
);

export const drivePublicLinks = policyRule({
  code: 'gws-drive-public-links',
  priority: 2,
  title: 'Stop Drive files from being made public',
  description:
    'Checks that, where external sharing is on, files cannot be opened to anyone with the link.',
  why: 'Such a link needs no sign-in, and goes on working wherever it is forwarded or posted.',
  steps: stepsAt(
    DRIVE_PAGE,
    'Under Sharing options, untick the choice that lets users make files and published web content visible to anyone with the link.',
  ),
  guide: 'Public links that exist stop working, including documents embedded in your website.',
  link: helpPage(60781),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.2.1.1.2', 'GWS.DRIVEDOCS.1.5v1'],
  checks: [
    {
      ...publishing,
      fault: (value, context) =>
        context.setting.externalSharingMode === 'DISALLOWED'
          ? null
          : publishing.fault(value, context),
    },
  ],
  passes: 'Files cannot be made visible to anyone with the link.',
  exposure: 'public',
});

export const driveDefaultAccess = policyRule({
  code: 'gws-drive-default-access',
  priority: 3,
  title: 'Keep new Drive files private to their owner',
  description: 'Checks that a new file is open to nobody until its owner shares it.',
  why: 'Otherwise a draft about pay or a dismissal is open to colleagues from its first word.',
  steps: stepsAt(DRIVE_PAGE, 'Under General access default, choose Private to the owner.'),
  guide: 'Only files made from now on are affected.',
  link: helpPage(12732365),
  benchmarks: ['GWS.DRIVEDOCS.1.8v1'],
  checks: [
    choice('drive_and_docs.general_access_default', 'defaultFileAccess', {
      PRIVATE_TO_OWNER: null,
      LINK_SHARING_PRIVATE: null,
      PRIMARY_AUDIENCE_WITH_LINK: 'Colleagues can open any new file that they have the link to.',
      PRIMARY_AUDIENCE_WITH_LINK_OR_SEARCH: 'Colleagues can search for and open any new file.',
    }),
  ],
  passes: 'New files are private to their owner.',
});

export const groupsPublic = policyRule({
  code: 'gws-groups-public',
  priority: 2,
  title: 'Keep Google Groups private to the organization',
  description: 'Checks that groups cannot be opened to people on the internet.',
  why: 'A public group shows its archive to anyone, with every invoice and password reset sent to it.',
  steps: [
    `In the Google Admin console, open ${APPS} > Groups for Business > Sharing settings.`,
    'Under Accessing groups from outside this organization, choose Private.',
    'Choose Save.',
  ],
  guide: 'Groups can still take mail from outside, which is a separate choice on the same page.',
  link: helpPage(167097),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.6.1', 'GWS.GROUPS.1.1v1'],
  checks: [
    choice('groups_for_business.groups_sharing', 'collaborationCapability', {
      ANYONE_CAN_ACCESS: 'Groups can be opened to anyone on the internet.',
      DOMAIN_USERS_ONLY: null,
    }),
  ],
  passes: 'Groups are private to the organization.',
  exposure: 'public',
});

export const calendarSharing = policyRule({
  code: 'gws-calendar-sharing',
  priority: 3,
  title: 'Show outsiders only free and busy times',
  description: 'Checks that users cannot share the details of their main calendar with outsiders.',
  why: 'Events hold meeting links, guest lists and agendas, which make a false mail convincing.',
  steps: stepsAt(
    `${APPS} > Calendar > Sharing settings`,
    'Under External sharing options for primary calendars, choose Only free/busy information.',
  ),
  guide: 'Guests from outside still see the events that they are invited to.',
  link: helpPage(60765),
  benchmarks: ['CIS Google Workspace 1.3: 3.1.1.1.1', 'GWS.CALENDAR.1.1v1'],
  checks: [
    choice('calendar.primary_calendar_max_allowed_external_sharing', 'maxAllowedExternalSharing', {
      EXTERNAL_FREE_BUSY_ONLY: null,
      EXTERNAL_ALL_INFO_READ_ONLY: 'Users can let outsiders read all their events.',
      EXTERNAL_ALL_INFO_READ_WRITE: 'Users can let outsiders read and change their events.',
      EXTERNAL_ALL_INFO_READ_WRITE_MANAGE: 'Users can let outsiders manage their calendars.',
    }),
  ],
  passes: 'Outsiders can see only free and busy times.',
});
