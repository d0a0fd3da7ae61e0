import type { Principal, RoleGrant } from '../facts.ts';

export const GUEST_TYPES = [
  'b2bCollaborationGuest',
  'b2bCollaborationMember',
  'b2bDirectConnectUser',
  'internalGuest',
  'otherExternalUser',
  'serviceProvider',
];

/** The limit of a policy that was saved without choosing what it protects. */
export const NO_APPS = 'includes no app';

/** Ids, but for `guests`, which holds guest types. */
export interface Targets {
  users: string[];
  groups: string[];
  roles: string[];
  guests: string[];
}

/** A Conditional Access policy, reduced to whom it reaches, when, and what it asks. */
export interface AccessPolicy {
  name: string;
  state: 'on' | 'report-only' | 'off';
  includesAll: boolean;
  include: Targets;
  exclude: Targets;
  clientTypes: string[];
  userRisk: string[];
  signInRisk: string[];
  flows: string[];
  /** Its other conditions, each in words that follow its name. */
  limits: string[];
  /** Graph's built-in controls, with an authentication strength as `mfa` or `phishingResistant`. */
  controls: string[];
  /** Any one of the controls is enough. */
  isEither: boolean;
}

/** The users whom a policy may treat unlike the rest: those excluded, and those with a role. */
export interface Audience {
  people: (Principal & { grants: RoleGrant[]; groups: string[] })[];
  /** By id. A deleted group has no entry. */
  groupNames: Record<string, string>;
}
