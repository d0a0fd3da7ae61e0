/** The events of the login audit log that a rule looks for, each in words, and how far back. */
export interface WarningKind {
  days: number;
  events: Record<string, string>;
}

export const COMPROMISE: WarningKind = {
  days: 30,
  events: {
    account_disabled_password_leak: 'a leaked password',
    account_disabled_hijacked: 'a hijacked account',
    gov_attack_warning: 'a government-backed attack',
  },
};

export const SUSPICION: WarningKind = {
  days: 7,
  events: { suspicious_login: 'a suspicious sign-in' },
};
