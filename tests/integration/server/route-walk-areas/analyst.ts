import { setRulePriority } from '../../../../src/shared/contract/rule-settings.ts';
import { VERSIONING } from '../../../support/server-scans.ts';
import { MARKER, type WalkArea } from './area.ts';

export const analyst: WalkArea = {
  async furnish(admin) {
    await admin.call(setRulePriority, { ruleCode: VERSIONING, priority: 2, reason: MARKER });
    return ({ path }) => {
      if (path.includes('/rule-settings'))
        return { ruleCode: VERSIONING, priority: 1, reason: 'Ours.' };
      if (path.endsWith('/assignments')) return { ids: undefined, userId: admin.userId };
      return undefined;
    };
  },
};
