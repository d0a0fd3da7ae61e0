export const ROLES = ['ADMIN', 'EMPLOYEE', 'TRUST_MANAGE'] as const;

export type Role = (typeof ROLES)[number];

export const ROLE_LABELS: Record<Role, string> = {
  ADMIN: 'Admin',
  EMPLOYEE: 'Employee',
  TRUST_MANAGE: 'Auditor',
};
