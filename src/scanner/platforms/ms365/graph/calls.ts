/** Each call as an admin would look it up: its heading in progress, and the permission it takes. */
export const CALLS = {
  'GET /organization': ['Directory', 'Directory.Read.All'],
  'GET /subscribedSkus': ['Directory', 'Directory.Read.All'],
  'GET /domains': ['Directory', 'Directory.Read.All'],
  'GET /groups': ['Directory', 'Directory.Read.All'],
  'GET /groups/{id}/transitiveMembers': ['Directory', 'Directory.Read.All'],
  'GET /users': ['Users', 'Directory.Read.All'],
  'GET /users?$select=signInActivity': ['Users', 'AuditLog.Read.All'],
  'GET /reports/authenticationMethods/userRegistrationDetails': ['Users', 'AuditLog.Read.All'],
  'GET /users/{id}/authentication/methods': ['Users', 'UserAuthenticationMethod.Read.All'],
  'GET /identityProtection/riskyUsers': ['Users', 'IdentityRiskyUser.Read.All'],
  'GET /users/{id}/mailFolders/inbox/messageRules': ['Mailboxes', 'MailboxSettings.Read'],
  'GET /roleManagement/directory/roleAssignments': ['Roles', 'RoleManagement.Read.Directory'],
  'GET /roleManagement/directory/roleAssignmentScheduleInstances': [
    'Roles',
    'RoleManagement.Read.Directory',
  ],
  'GET /policies/identitySecurityDefaultsEnforcementPolicy': ['Policies', 'Policy.Read.All'],
  'GET /identity/conditionalAccess/policies': ['Policies', 'Policy.Read.All'],
  'GET /policies/authorizationPolicy': ['Policies', 'Policy.Read.All'],
  'GET /policies/authenticationMethodsPolicy': ['Policies', 'Policy.Read.All'],
  'GET /policies/adminConsentRequestPolicy': ['Policies', 'Policy.Read.All'],
  'GET /applications': ['Applications', 'Directory.Read.All'],
  'GET /servicePrincipals': ['Applications', 'Directory.Read.All'],
  'GET /admin/sharepoint/settings': ['SharePoint', 'SharePointTenantSettings.Read.All'],
} as const;

export type Call = keyof typeof CALLS;

/** A read's service and permission, from the call that it chiefly makes. */
export function by(call: Call): { service: string; permission: string } {
  return { service: CALLS[call][0], permission: call };
}

/** A path in which each value stays one segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return parts.reduce(
    (all, part, index) => all + encodeURIComponent(values[index - 1] ?? '') + part,
  );
}
