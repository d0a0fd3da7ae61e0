import { acceptableUse } from './acceptable-use.ts';
import { accessControl } from './access-control.ts';
import { continuity } from './backup-and-continuity.ts';
import { changes } from './change-and-vulnerability.ts';
import { dataProtection } from './data-protection.ts';
import { retention } from './data-retention.ts';
import { devices } from './devices-and-remote-work.ts';
import { incidentResponse } from './incident-response.ts';
import { informationSecurity } from './information-security.ts';
import { passwords } from './passwords.ts';
import { people } from './people-security.ts';
import { vendors } from './vendor-management.ts';
import type { PolicyTemplate } from './template.ts';

const TEMPLATES: readonly PolicyTemplate[] = [
  informationSecurity,
  acceptableUse,
  accessControl,
  passwords,
  dataProtection,
  retention,
  devices,
  incidentResponse,
  continuity,
  vendors,
  changes,
  people,
];

export function templatesFor(company: string): PolicyTemplate[] {
  const asText = company.replace(/[\\`*_[\]<>|~#&]|^[-+]|(?<=^\d+)[.)]/g, '\\$&');
  return TEMPLATES.map((each) => ({
    ...each,
    body: each.body.replaceAll('{company}', () => asText),
  }));
}
