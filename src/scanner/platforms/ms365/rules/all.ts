import type { Ms365Rule } from '../define.ts';
import {
  deviceCodeFlow,
  legacyAuth,
  managedDevice,
  signInRiskPolicy,
  userRiskPolicy,
} from './access-policies.ts';
import {
  adminCloudOnly,
  adminGuest,
  adminMfaRegistered,
  adminPermanent,
  globalAdminCount,
} from './admins.ts';
import {
  adminConsentWorkflow,
  appHighPrivilege,
  appSecretLifetime,
  userAppRegistration,
  userConsent,
} from './applications.ts';
import { inboxForwarding } from './mail.ts';
import { adminPhishingResistant, mfaAdmins, mfaAllUsers, mfaBaseline } from './mfa-policies.ts';
import { guestAccess, guestInvites, publicGroups, sharePointAnyoneLinks } from './sharing.ts';
import { passwordExpiry, sharePointLegacyAuth, weakMfaMethods } from './sign-in.ts';
import { inactiveUser, riskyUser, userMfaRegistered } from './users.ts';

export const RULES: readonly Ms365Rule[] = [
  mfaBaseline,
  mfaAllUsers,
  mfaAdmins,
  legacyAuth,
  adminPhishingResistant,
  deviceCodeFlow,
  managedDevice,
  userRiskPolicy,
  signInRiskPolicy,
  riskyUser,
  adminMfaRegistered,
  userMfaRegistered,
  weakMfaMethods,
  globalAdminCount,
  adminCloudOnly,
  adminGuest,
  adminPermanent,
  inactiveUser,
  userConsent,
  adminConsentWorkflow,
  userAppRegistration,
  appHighPrivilege,
  appSecretLifetime,
  guestInvites,
  guestAccess,
  passwordExpiry,
  publicGroups,
  sharePointAnyoneLinks,
  sharePointLegacyAuth,
  inboxForwarding,
];
