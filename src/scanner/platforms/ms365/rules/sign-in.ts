import { counted } from '../../../../shared/counted.ts';
import { known } from '../../../engine/parse.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, LEARN } from '../define.ts';

const NEVER_EXPIRES = 2_147_483_647;

export const weakMfaMethods = defineRule({
  code: 'm365-weak-mfa-methods',
  priority: 3,
  title: 'Turn off MFA by text message and phone call',
  description: 'Checks that SMS and voice calls are disabled in the authentication methods policy.',
  why: 'A phone number can be moved to an attacker’s SIM with one call to the carrier.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Authentication methods > Policies.',
    'Open SMS and Voice call in turn, switch Enable off, and save.',
  ],
  guide:
    'First move users who have only a phone number to Microsoft Authenticator or a passkey, or they will be locked out.',
  link: `${LEARN}/entra/identity/authentication/concept-authentication-methods-manage`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.3.5', 'CISA SCuBA: MS.AAD.3.5v2'],
  asset: 'tenant',
  needs: ['weakMethods'],
  judge: ({ weakMethods }) =>
    weakMethods.length > 0
      ? fail(`The methods policy enables ${inWords(weakMethods)}.`)
      : pass('The methods policy enables neither SMS nor voice calls.'),
});

export const passwordExpiry = defineRule({
  code: 'm365-password-expiry',
  priority: 3,
  title: 'Stop passwords expiring',
  description: 'Checks that passwords do not expire on a schedule in any verified, managed domain.',
  why: 'People who must keep changing a password choose weak ones, and change one digit.',
  steps: [
    'In the Microsoft 365 admin center, open Settings > Org settings > Security & privacy > Password expiration policy.',
    'Tick Set passwords to never expire, and save.',
  ],
  guide: 'Require MFA first, and go on resetting any password that may have leaked.',
  link: `${LEARN}/microsoft-365/admin/manage/set-password-expiration-policy`,
  benchmarks: ['CIS Microsoft 365 6.0: 1.3.1', 'CISA SCuBA: MS.AAD.6.1v1'],
  asset: 'domain',
  needs: ['domain'],
  judge: ({ domain: { isVerified, isManaged, passwordDays } }) => {
    if (!isVerified || !isManaged) return null;
    if (passwordDays === null) return pass('Sets no expiry of its own for passwords.');
    return passwordDays === NEVER_EXPIRES
      ? pass('Passwords never expire.')
      : fail(`Passwords expire after ${counted(passwordDays, 'day')}.`);
  },
});

export const sharePointLegacyAuth = defineRule({
  code: 'm365-sharepoint-legacy-auth',
  priority: 2,
  title: 'Block legacy authentication in SharePoint',
  description: 'Checks that SharePoint refuses apps that do not use modern authentication.',
  why: 'Those apps sign in with a password alone, and escape device rules too.',
  steps: [
    'In the SharePoint admin center, open Policies > Access control > Apps that don’t use modern authentication.',
    'Choose Block access, and save.',
  ],
  guide: 'Office before 2013, and scripts that use SharePointOnlineCredentials, will stop working.',
  link: `${LEARN}/sharepoint/control-access-from-unmanaged-devices`,
  benchmarks: ['CIS Microsoft 365 6.0: 7.2.1'],
  asset: 'tenant',
  needs: ['sharePoint'],
  judge: ({ sharePoint }) =>
    known(sharePoint.allowsLegacyAuth, 'isLegacyAuthProtocolsEnabled')
      ? fail('SharePoint accepts legacy authentication.')
      : pass('SharePoint accepts only modern authentication.'),
});
