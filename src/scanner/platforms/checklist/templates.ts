import { atlassian } from '../../../../resources/checklists/atlassian.ts';
import { dropbox } from '../../../../resources/checklists/dropbox.ts';
import { generic } from '../../../../resources/checklists/generic.ts';
import { github } from '../../../../resources/checklists/github.ts';
import { officeNetwork } from '../../../../resources/checklists/office-network.ts';
import { okta } from '../../../../resources/checklists/okta.ts';
import { salesforce } from '../../../../resources/checklists/salesforce.ts';
import type { Template, TemplateItem } from '../../../../resources/checklists/template.ts';
import { zoom } from '../../../../resources/checklists/zoom.ts';
import type { ChecklistPlatform } from '../../../shared/domain/checklist.ts';

export const TEMPLATES: Record<ChecklistPlatform, Template> = {
  GENERIC: generic,
  GITHUB: github,
  ATLASSIAN: atlassian,
  SALESFORCE: salesforce,
  ZOOM: zoom,
  DROPBOX: dropbox,
  OKTA: okta,
  OFFICE_NETWORK: officeNetwork,
};

export type CodedItem = TemplateItem & { code: string };

export function codePrefixOf(template: ChecklistPlatform): string {
  return `checklist-${template.toLowerCase().replaceAll('_', '-')}-`;
}

export function itemsOf(template: ChecklistPlatform): CodedItem[] {
  const prefix = codePrefixOf(template);
  return TEMPLATES[template].items.map((item) => ({ ...item, code: prefix + item.key }));
}
