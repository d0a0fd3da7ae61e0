/** A customer as Google's APIs give it, in the shapes of their reference and recorded replies. */
export interface Tenant {
  customer: { id: string; customerDomain: string };
  domains: object[];
  users: Record<string, any>[];
  units: object[];
  groups: object[];
  policies: Record<string, any>[];
  activities: Record<string, any>[];
  /** By user id. */
  asps: Record<string, object[]>;
  tokens: Record<string, object[]>;
}

export const GWS_CUSTOMER = 'C03parapet';
export const GWS_DOMAIN = 'example.org';
const TOP = '03ph8a2ztop';

export function googleUser(handle: string, fields: object = {}) {
  return {
    kind: 'admin#directory#user',
    id: `id-${handle}`,
    primaryEmail: `${handle}@${GWS_DOMAIN}`,
    name: { fullName: handle.replace(/^./, (letter) => letter.toUpperCase()) },
    isAdmin: false,
    isDelegatedAdmin: false,
    lastLoginTime: new Date().toISOString(),
    creationTime: '2021-02-03T10:00:00.000Z',
    suspended: false,
    archived: false,
    customerId: GWS_CUSTOMER,
    orgUnitPath: '/',
    isEnrolledIn2Sv: true,
    isEnforcedIn2Sv: true,
    ...fields,
  };
}

function unitId(path: string) {
  return path === '/' ? TOP : `03ph8a2z${Buffer.from(path).toString('hex')}`;
}

export function googleUnit(path: string) {
  const parent = path.slice(0, path.lastIndexOf('/')) || '/';
  return {
    kind: 'admin#directory#orgUnit',
    name: path.split('/').at(-1) || 'Example',
    orgUnitPath: path,
    orgUnitId: `id:${unitId(path)}`,
    ...(path !== '/' && { parentOrgUnitPath: parent, parentOrgUnitId: `id:${unitId(parent)}` }),
  };
}

export interface PolicyPlace {
  path?: string;
  group?: string;
  sortOrder?: number;
  sku?: string;
  type?: 'ADMIN' | 'SYSTEM';
}

/** Sort orders are as recorded: 201 at the top, one more for each level, and 399 for a group. */
export function googlePolicy(setting: string, value: object, place: PolicyPlace = {}) {
  const { path = '/', group, sku, type = 'ADMIN' } = place;
  const depth = path.split('/').filter(Boolean).length;
  const query = [
    `entity.org_units.exists(org_unit, org_unit.org_unit_id == orgUnitId('${unitId(path)}'))`,
    sku ? `entity.licenses.exists(license, license in ['/product/Google-Apps/sku/${sku}'])` : [],
  ];
  return {
    name: `policies/${Buffer.from(`${setting}${path}${group}${sku}`).toString('base64url')}`,
    customer: `customers/${GWS_CUSTOMER}`,
    policyQuery: {
      query: query.flat().join(' && '),
      orgUnit: `orgUnits/${unitId(path)}`,
      ...(group && { group }),
      sortOrder: place.sortOrder ?? (group ? 399 : 201 + depth),
    },
    setting: { type: `settings/${setting}`, value },
    type,
  };
}

/** Google itself is the actor of an account warning. */
export function googleWarning(name: string, address: string, time: number) {
  return {
    kind: 'admin#reports#activity',
    id: { time: new Date(time).toISOString(), applicationName: 'login', customerId: GWS_CUSTOMER },
    actor: { callerType: 'KEY', key: 'Google' },
    events: [
      {
        type: 'account_warning',
        name,
        parameters: [{ name: 'affected_email_address', value: address }],
      },
    ],
  };
}

const ON = { serviceState: 'ENABLED' };

export const SAFE_SETTINGS: Record<string, object> = {
  'calendar.service_status': ON,
  'drive_and_docs.service_status': ON,
  'gmail.service_status': ON,
  'groups_for_business.service_status': ON,
  'meet.service_status': ON,
  'drive_and_docs.external_sharing': {
    externalSharingMode: 'ALLOWLISTED_DOMAINS',
    allowPublishingFiles: false,
  },
  'gmail.auto_forwarding': { enableAutoForwarding: false },
  'gmail.email_attachment_safety': {
    enableEncryptedAttachmentProtection: true,
    enableAttachmentWithScriptsProtection: true,
    enableAnomalousAttachmentProtection: true,
  },
  'gmail.imap_access': { enableImapAccess: false },
  'gmail.pop_access': { enablePopAccess: false },
  'gmail.links_and_external_images': {
    enableShortenerScanning: true,
    enableExternalImageScanning: true,
  },
  'gmail.spoofing_and_authentication': {
    detectDomainNameSpoofing: true,
    detectEmployeeNameSpoofing: true,
    detectDomainSpoofingFromUnauthenticatedSenders: true,
  },
  'security.password': { allowedStrength: 'STRONG', minimumLength: 12, allowReuse: false },
  'security.session_controls': { webSessionDuration: '43200s' },
  'security.two_step_verification_enforcement': { enforcedFrom: '2023-09-18T10:35:31.983Z' },
  'security.two_step_verification_enforcement_factor': { allowedSignInFactorSet: 'NO_TELEPHONY' },
  'workspace_marketplace.apps_access_options': { accessLevel: 'ALLOW_LISTED_APPS' },
};

/** Passes every rule: two super admins, one user, and the unit /Sales. */
export function healthyTenant(): Tenant {
  const testAlias = { domainAliasName: `${GWS_DOMAIN}.test-google-a.com`, verified: true };
  return {
    customer: { id: GWS_CUSTOMER, customerDomain: GWS_DOMAIN },
    domains: [
      { domainName: GWS_DOMAIN, isPrimary: true, verified: true, domainAliases: [testAlias] },
    ],
    users: [
      googleUser('ada', { isAdmin: true }),
      googleUser('bo', { isAdmin: true }),
      googleUser('cy'),
    ],
    units: [googleUnit('/Sales'), googleUnit('/')],
    groups: [],
    policies: Object.entries(SAFE_SETTINGS).map(([setting, value]) => googlePolicy(setting, value)),
    activities: [],
    asps: {},
    tokens: {},
  };
}
