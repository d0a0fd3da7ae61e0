// A model wrote this mapping and these titles. They are guidance, which no auditor has reviewed.

/** The pattern picks the rules that give evidence for a criterion, by their codes. */
type Criterion = [id: string, title: string, rules?: RegExp];

const oneOf = (...codes: string[]): RegExp => new RegExp(`(^|-)(${codes.join('|')})($|-)`);

const SIGN_IN = [
  'mfa',
  '2sv',
  '2fa',
  'two-(factor|step)',
  'sso',
  'legacy-auth',
  'device-code-flow',
  'managed-device',
  'weak-factors',
  'admin-recovery',
  'phishing-resistant',
];
const CREDENTIALS = [
  'password-(length|reuse|expiry|policy)',
  '(default|app|okta)-passwords',
  'session(s|-length|-timeout)',
  'key-rotation',
  'kms-(rotation|public)',
  'root-access-key',
  'sa-user-key',
  '(env|data)-secret',
  'app-secret-lifetime',
  'api-(keys?|tokens)',
  'secret-alerts',
  'shared-(accounts|key)',
];
const LEAVERS = [
  'leavers',
  'departed',
  'inactive',
  'unused',
  'ownerless',
  'self-signup',
  'guest-invites',
];
const PRIVILEGE = [
  '(?<!mfa-)admins',
  'public-member',
  'personal-account',
  'owners',
  'admin-(count|policy|guest|permanent|cloud-only)',
  '(inline|user|sa)-admin$',
  'privilege',
  'root-used',
  'direct-policy',
  'custom-owner-role',
  'impersonation',
  'full-access',
  'base-permissions',
  'all-data',
  'rbac',
  'guest-access',
  'role-(trust-public|external-id)',
];
const BOUNDARY = [
  'sg',
  'nsg',
  'nacl',
  'firewall',
  'public-(ip|endpoint|api)',
  '(rds|redshift|lambda)-public$',
  '(storage|cosmos|keyvault|open|default)-network',
  'open-(database|admin)-port',
  'exposed',
  'network-(inbound|remote-admin|segments|upnp|guests)',
  'ip-ranges',
  'azure-services',
  'imdsv2',
  'serial-port',
  'web-(csp|cookie|cors|clickjacking)',
];
const IN_TRANSIT = [
  'tls',
  'https',
  'hsts',
  'cert',
  'ftp',
  'mta-sts',
  'acm-expiry',
  'forwarding',
  'external-shar(ing|es)',
  'wifi-encryption',
];
const MALWARE = [
  'antivirus',
  'halcyon-(agent|detection)',
  'not-onboarded',
  'sensor',
  'gmail-(attachments|links)',
  'marketplace-apps',
  'risky-(oauth-)?app',
  'user-consent',
  '(oauth|connected)-apps',
];
const WEAKNESSES = [
  'vulnerability',
  'high-exposure',
  'outdated-software',
  'lambda-runtime',
  'minor-upgrades',
  'firmware',
  'dependabot',
  'config-(enabled|noncompliant)',
  'securityhub',
  'access-analyzer',
  'defender-plans',
];
const LOGS = [
  'cloudtrail',
  'guardduty',
  'flow-logs',
  'audit-(logs?|trail)',
  'auditing',
  'access-logging',
  'log-(export|streaming)',
  'risk-policy',
];
const PUBLIC_DATA = [
  's3-(\\w+-)?public',
  '(snapshot|ami|ecr|sns|sqs|secrets|bigquery|groups|jira|storage)-public',
  'public-(links|sharing|repositories|groups)',
  'anyone-links',
  'drive-default-access',
  'calendar-sharing',
  'anonymous',
];

export const SOC2: Record<string, Criterion[]> = {
  'Control environment': [
    ['CC1.1', 'Integrity and ethical values'],
    ['CC1.2', 'Oversight by the board'],
    ['CC1.3', 'Structure and responsibilities'],
    ['CC1.4', 'Competent people', /^training-/],
    ['CC1.5', 'Accountability'],
  ],
  'Communication and information': [
    ['CC2.1', 'Good information for running controls'],
    ['CC2.2', 'Telling staff what is expected', /^training-/],
    ['CC2.3', 'Communicating with outsiders', oneOf('security-contact', 'owner-contact')],
  ],
  'Risk assessment': [
    ['CC3.1', 'Clear objectives'],
    ['CC3.2', 'Finding and weighing risks'],
    ['CC3.3', 'The risk of fraud'],
    ['CC3.4', 'Changes that affect controls'],
  ],
  'Monitoring of controls': [
    ['CC4.1', 'Evaluating controls'],
    ['CC4.2', 'Reporting weaknesses'],
  ],
  'Control activities': [
    ['CC5.1', 'Choosing controls'],
    ['CC5.2', 'Controls over technology'],
    ['CC5.3', 'Policies and procedures'],
  ],
  'Logical and physical access': [
    [
      'CC6.1',
      'Sign-in, keys and encryption',
      oneOf(...SIGN_IN, ...CREDENTIALS, 'encrypted', 'default-encryption', 'tde'),
    ],
    ['CC6.2', 'Adding and removing users', oneOf(...LEAVERS)],
    ['CC6.3', 'Roles and least privilege', oneOf(...PRIVILEGE)],
    ['CC6.4', 'Physical access', oneOf('network-physical')],
    ['CC6.5', 'Wiping retired equipment'],
    ['CC6.6', 'Threats from outside', oneOf(...BOUNDARY, 'spf', 'dkim', 'dmarc', 'spoofing')],
    ['CC6.7', 'Data that is sent or moved', oneOf(...IN_TRANSIT)],
    ['CC6.8', 'Malicious or unapproved software', oneOf(...MALWARE)],
  ],
  'System operations': [
    ['CC7.1', 'Finding weaknesses and risky changes', oneOf(...WEAKNESSES)],
    ['CC7.2', 'Watching for anomalies', oneOf(...LOGS)],
    [
      'CC7.3',
      'Judging security events',
      oneOf('stale-alert', 'risky-user', 'device-high-risk', 'suspicious-login'),
    ],
    ['CC7.4', 'Responding to incidents', oneOf('(high|unblocked)-alert', 'compromised-account')],
    ['CC7.5', 'Recovering from incidents'],
  ],
  'Change management': [
    [
      'CC8.1',
      'Approving and testing changes',
      oneOf('branch-rules', 'allowed-actions', 'workflow-token'),
    ],
  ],
  'Risk mitigation': [
    ['CC9.1', 'Preparing for disruption'],
    ['CC9.2', 'Risks from vendors', oneOf('vendor-assurance')],
  ],
  Availability: [
    ['A1.1', 'Capacity'],
    [
      'A1.2',
      'Backups and recovery',
      oneOf('backups?', 'pitr', 'versioning', 'soft-delete', '(deletion|purge)-protection'),
    ],
    ['A1.3', 'Testing recovery'],
  ],
  Confidentiality: [
    ['C1.1', 'Protecting confidential information', oneOf(...PUBLIC_DATA)],
    ['C1.2', 'Disposing of it', oneOf('retention')],
  ],
};
