export const ROLES = ['ADMIN', 'EMPLOYEE', 'TRUST_MANAGE'] as const;

export type Role = (typeof ROLES)[number];
