import type { Catalogue } from '../../engine/scan.ts';
import type { Ms365Facts } from './facts.ts';
import type { Graph } from './graph/graph.ts';
import { activityReads } from './reads/activity.ts';
import { applicationReads } from './reads/applications.ts';
import { accessReads } from './reads/conditional-access.ts';
import { groupReads } from './reads/groups.ts';
import { mailboxReads } from './reads/mailboxes.ts';
import { mfaReads } from './reads/mfa.ts';
import { roleReads } from './reads/roles.ts';
import { settingReads } from './reads/settings.ts';
import { tenantReads } from './reads/tenant.ts';
import { userReads } from './reads/users.ts';
import { RULES } from './rules/all.ts';

export const catalogue: Catalogue<Graph, Ms365Facts> = {
  code: 'MS365',
  rules: RULES,
  reads: {
    ...tenantReads,
    ...settingReads,
    ...accessReads,
    ...roleReads,
    ...userReads,
    ...mfaReads,
    ...activityReads,
    ...mailboxReads,
    ...groupReads,
    ...applicationReads,
  },
};
