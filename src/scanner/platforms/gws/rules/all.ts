import type { GwsRule } from '../define.ts';
import { attachments, autoForwarding, delegation, links, popImap, spoofing } from './gmail.ts';
import {
  calendarSharing,
  driveDefaultAccess,
  driveExternalSharing,
  drivePublicLinks,
  groupsPublic,
  marketplaceApps,
} from './sharing.ts';
import {
  passwordPolicy,
  sessionLength,
  superAdminRecovery,
  twoStepEnforced,
  twoStepMethods,
} from './sign-in-settings.ts';
import { appPasswords, compromisedAccount, riskyApps, suspiciousLogin } from './user-access.ts';
import { adminTwoStep, inactiveUser, superAdminCount, userTwoStep } from './users.ts';

export const RULES: readonly GwsRule[] = [
  adminTwoStep,
  userTwoStep,
  twoStepEnforced,
  twoStepMethods,
  superAdminCount,
  superAdminRecovery,
  inactiveUser,
  passwordPolicy,
  sessionLength,
  appPasswords,
  riskyApps,
  marketplaceApps,
  compromisedAccount,
  suspiciousLogin,
  autoForwarding,
  popImap,
  delegation,
  attachments,
  links,
  spoofing,
  driveExternalSharing,
  drivePublicLinks,
  driveDefaultAccess,
  groupsPublic,
  calendarSharing,
];
