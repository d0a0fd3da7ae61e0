import type { Catalogue } from '../../engine/scan.ts';
import type { SlackClient } from './client.ts';
import type { SlackFacts } from './facts.ts';
import { accessLogReads } from './reads/access-log.ts';
import { appReads } from './reads/apps.ts';
import { companyReads } from './reads/company.ts';
import { memberReads } from './reads/members.ts';
import { RULES } from './rules/all.ts';

export const catalogue: Catalogue<SlackClient, SlackFacts> = {
  code: 'SLACK',
  rules: RULES,
  reads: { ...memberReads, ...companyReads, ...accessLogReads, ...appReads },
};
