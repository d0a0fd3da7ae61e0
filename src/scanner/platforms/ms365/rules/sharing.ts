import { known } from '../../../engine/parse.ts';
import { fail, type Judgement, pass } from '../../../engine/rule.ts';
import { defineRule, LEARN } from '../define.ts';

const COLLABORATION_SETTINGS =
  'In the Microsoft Entra admin center, open Entra ID > External Identities > External collaboration settings.';

/** A value that Microsoft adds later is unknown, not a pass. */
function byValue(
  value: string | null,
  field: string,
  meanings: Record<string, Judgement>,
): Judgement {
  const wanted = known(value, field).toLowerCase();
  const found = Object.entries(meanings).find(([name]) => name.toLowerCase() === wanted);
  if (!found) throw new Error(`${field} is ${value}, which Parapet does not know.`);
  return found[1];
}

export const guestInvites = defineRule({
  code: 'm365-guest-invites',
  priority: 3,
  title: 'Limit who can invite guests',
  description: 'Checks that only admins and Guest Inviters can invite guests, or nobody can.',
  why: 'When anyone can invite, nobody knows which outsiders have an account, or why.',
  steps: [
    COLLABORATION_SETTINGS,
    'Under Guest invite settings, choose Only users assigned to specific admin roles can invite guest users.',
  ],
  guide:
    'Team owners can no longer add new guests by themselves. Give the Guest Inviter role to those who should.',
  link: `${LEARN}/entra/external-id/external-collaboration-settings-configure`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.1.6.3', 'CISA SCuBA: MS.AAD.8.2v1'],
  asset: 'tenant',
  needs: ['authorization'],
  judge: ({ authorization }) =>
    byValue(authorization.invitesFrom, 'allowInvitesFrom', {
      none: pass('Nobody can invite guests.'),
      adminsAndGuestInviters: pass('Only admins and Guest Inviters can invite guests.'),
      adminsGuestInvitersAndAllMembers: fail('Every member can invite guests.'),
      everyone: fail('Everyone can invite guests, guests included.'),
    }),
});

export const guestAccess = defineRule({
  code: 'm365-guest-access',
  priority: 2,
  title: 'Limit what guests can see of the directory',
  description: 'Checks that guests do not have the same access to the directory as members.',
  why: 'Any guest could list your staff, groups and admins, which is what a targeted attack begins with.',
  steps: [COLLABORATION_SETTINGS, 'Under Guest user access, choose limited or restricted access.'],
  guide: 'Guests keep the teams, sites and files that were shared with them.',
  link: `${LEARN}/entra/identity/users/users-restrict-guest-permissions`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.1.6.2', 'CISA SCuBA: MS.AAD.8.1v1'],
  asset: 'tenant',
  needs: ['authorization'],
  judge: ({ authorization }) =>
    byValue(authorization.guestRoleId, 'guestUserRoleId', {
      'a0b1b346-4d3e-4e8b-98f8-753987be4970': fail('Guests have the same access as members.'),
      '10dae51f-b6af-4016-8d66-8c2a99b929b3': pass('Guests have limited access to the directory.'),
      '2af84b1e-32c8-42b7-82bc-daa82404023b': pass('Guests see only their own directory objects.'),
    }),
});

export const publicGroups = defineRule({
  code: 'm365-public-groups',
  priority: 3,
  title: 'Make Microsoft 365 groups private',
  description: 'Checks that no Microsoft 365 group is public.',
  why: 'Any account in the company can join a public group and read its files and mail, without approval.',
  steps: [
    'In the Microsoft 365 admin center, open Teams & groups > Active teams & groups, and choose the group.',
    'On Settings, set Privacy to Private, and save.',
  ],
  guide: 'Members keep their access. Exempt a group that is meant for the whole company.',
  link: `${LEARN}/microsoft-365/admin/create-groups/manage-groups`,
  benchmarks: ['CIS Microsoft 365 6.0: 1.2.1'],
  asset: 'group',
  needs: ['group'],
  judge: ({ group }) =>
    byValue(group.visibility, 'visibility', {
      Public: fail('Is public: anyone in the company can join it and read its files.'),
      Private: pass('Is private.'),
      HiddenMembership: pass('Is private, and hides its members.'),
    }),
});

export const sharePointAnyoneLinks = defineRule({
  code: 'm365-sharepoint-anyone-links',
  priority: 2,
  title: 'Turn off links that anyone can open',
  description: 'Checks that SharePoint and OneDrive do not allow links that need no sign-in.',
  why: 'Such a link works for whoever it is forwarded to, and leaves no record of who that was.',
  steps: [
    'In the SharePoint admin center, open Policies > Sharing.',
    'Move SharePoint and OneDrive from Anyone to New and existing guests, or lower, and save.',
  ],
  guide: 'Links of this kind that were already sent stop working, and so do file requests.',
  link: `${LEARN}/sharepoint/turn-external-sharing-on-or-off`,
  benchmarks: ['CIS Microsoft 365 6.0: 7.2.3', 'CISA SCuBA: MS.SHAREPOINT.1.1v1'],
  asset: 'tenant',
  needs: ['sharePoint'],
  judge: ({ sharePoint }) =>
    byValue(sharePoint.sharing, 'sharingCapability', {
      externalUserAndGuestSharing: fail('Users can make links that anyone can open.', 'public'),
      externalUserSharingOnly: pass('Files can be shared with guests, who must sign in.'),
      existingExternalUserSharingOnly: pass('Files can be shared only with existing guests.'),
      disabled: pass('Files cannot be shared outside the company.'),
    }),
});
