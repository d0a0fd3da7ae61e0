import type { SettingName } from './policy/settings.ts';

/** Null where Google's answer lacked the field. */
export interface User {
  fullName: string;
  /** The primary address first. */
  emails: string[];
  isActive: boolean | null;
  /** Google suspends an account itself when it thinks that someone else has got in. */
  isSuspendedByGoogle: boolean;
  isGuest: boolean;
  role: 'super admin' | 'delegated admin' | 'user' | null;
  has2sv: boolean | null;
  /** A day, or `never`. */
  lastSignIn: string | null;
}

export interface SignInWarning {
  event: string;
  day: string;
}

/** By the lower-case address or the id of the user that each is about. */
export type WarningsByUser = Map<string, SignInWarning[]>;

export type SettingValue = Record<string, unknown>;

export interface Setting {
  /** Only the fields that rules judge, with Google's defaults filled in. */
  value: SettingValue;
  /** The unit that it is inherited from. Absent where it is set here. */
  from?: string;
  /** What it is instead for holders of other licences. */
  byLicence?: SettingValue[];
}

/** The settings in force for an organizational unit, or for a group's members in one. */
export interface Unit {
  settings: Record<SettingName, Setting>;
  /** Services that the customer does not subscribe to. */
  lacks: string[];
  /** The units under it, each with the settings that it does not take from here. */
  below: { name: string; overrides: SettingName[] }[];
}

export interface GwsFacts {
  domains: string[];
  directory: { id: string; createdAt: number | null; user: User }[];
  superAdmins: string[];
  user: User;
  securityScope: true;
  /** Null for a user who cannot sign in, and so is not asked about. */
  appPasswords: string[] | null;
  apps: { name: string; scopes: string[] }[] | null;
  compromiseLog: WarningsByUser;
  compromises: SignInWarning[];
  suspicionLog: WarningsByUser;
  suspicions: SignInWarning[];
  unit: Unit;
}
