const DIRECTORY = {
  base: 'https://admin.googleapis.com/admin/directory/v1',
  api: 'Admin SDK API',
  service: 'Directory',
};
const REPORTS = {
  base: 'https://admin.googleapis.com/admin/reports/v1',
  api: 'Admin SDK API',
  service: 'Audit log',
};
const POLICIES = {
  base: 'https://cloudidentity.googleapis.com/v1',
  api: 'Cloud Identity API',
  service: 'Settings',
};

/** Every call that a scan makes, under its name in Google's reference. */
export const CALLS = {
  'directory.customers.get': { ...DIRECTORY, scope: 'admin.directory.customer.readonly' },
  'directory.domains.list': { ...DIRECTORY, scope: 'admin.directory.domain.readonly' },
  'directory.users.list': { ...DIRECTORY, scope: 'admin.directory.user.readonly' },
  'directory.users.get': { ...DIRECTORY, scope: 'admin.directory.user.readonly' },
  'directory.asps.list': { ...DIRECTORY, scope: 'admin.directory.user.security' },
  'directory.tokens.list': { ...DIRECTORY, scope: 'admin.directory.user.security' },
  'directory.orgunits.list': { ...DIRECTORY, scope: 'admin.directory.orgunit.readonly' },
  'directory.groups.list': { ...DIRECTORY, scope: 'admin.directory.group.readonly' },
  'reports.activities.list': { ...REPORTS, scope: 'admin.reports.audit.readonly' },
  'cloudidentity.policies.list': { ...POLICIES, scope: 'cloud-identity.policies.readonly' },
};

export type Call = keyof typeof CALLS;
