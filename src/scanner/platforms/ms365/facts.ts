import type { AccessPolicy, Audience } from './access/policy.ts';

export interface User {
  principalName: string;
  /** In lower case, the primary one first. */
  emails: string[];
  hasMail: boolean;
  isEnabled: boolean;
  isGuest: boolean;
  isSynced: boolean;
  isEmergency: boolean;
  passwordSetAt: string | null;
}

/** A user as a role or a policy names them. */
export interface Principal {
  id: string;
  name: string;
  isEnabled: boolean;
  /** As Conditional Access names it. Null for a member who is not from outside. */
  guestType: string | null;
  isEmergency: boolean;
}

export interface RoleGrant {
  roleId: string;
  /** It reaches one administrative unit or application, not the tenant. */
  isScoped: boolean;
}

export type RoleHolders = ReadonlyMap<string, Principal & { grants: RoleGrant[] }>;

export interface Domain {
  name: string;
  isVerified: boolean;
  isManaged: boolean;
  passwordDays: number | null;
}

export interface Risk {
  level: string;
  state: string;
}

/** Null stands for a field that Graph left out. */
export interface Authorization {
  consentPolicies: string[] | null;
  canRegisterApps: boolean | null;
  invitesFrom: string | null;
  guestRoleId: string | null;
}

export interface Ms365Facts {
  licences: { P1: boolean; P2: boolean };
  domains: Domain[];
  securityDefaults: boolean;
  accessPolicies: AccessPolicy[];
  authorization: Authorization;
  weakMethods: string[];
  consentWorkflow: boolean;
  sharePoint: { sharing: string | null; allowsLegacyAuth: boolean | null };
  globalAdmins: string[];

  // These cover every user, and are not kept.
  audience: Audience;
  roleHolders: RoleHolders;
  permanentHolders: RoleHolders;
  /** Empty without Entra ID P1. */
  registrations: { madeAt: number | undefined; hasMfa: ReadonlyMap<string, boolean> };
  signIns: ReadonlyMap<string, string | null | undefined>;
  risks: ReadonlyMap<string, Risk>;
  mailboxAccess: true;

  user: User;
  /** The names of the privileged roles that they hold now. */
  roles: string[];
  permanentRoles: string[];
  /** Null for a disabled user, whom Microsoft leaves out of its report. */
  hasMfa: boolean | null;
  /** Null if no sign-in has succeeded. */
  lastSignIn: string | null;
  risk: Risk | null;
  /** Their enabled inbox rules that send mail on. Null without a mailbox. */
  forwarding: { rule: string; to: string[] }[] | null;

  domain: Domain;
  group: { visibility: string };
  application: { secrets: { name: string; startsAt: string; endsAt: string }[] };
  enterpriseApp: { isEnabled: boolean; permissions: string[] };
}
