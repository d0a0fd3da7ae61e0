import { setRulePriority } from '../../../../src/shared/contract/rule-settings.ts';
import { VERSIONING } from '../../../support/server-scans.ts';
import { MARKER, type WalkArea } from './area.ts';

const MODEL_URL = 'https://model.example/v1';

export const analyst: WalkArea = {
  async furnish(admin, { services }) {
    // The walk's model is never looked up or called.
    const { requireAllowed, fetch } = services.outbound;
    const isModel = (url: unknown) => String(url).startsWith(MODEL_URL);
    services.outbound = {
      requireAllowed: async (url) => (isModel(url) ? undefined : requireAllowed(url)),
      fetch: async (url, init) =>
        isModel(url) ? new Response(null, { status: 401 }) : fetch(url, init),
    };
    await admin.call(setRulePriority, { ruleCode: VERSIONING, priority: 2, reason: MARKER });
    return ({ path }) => {
      if (path.includes('/rule-settings'))
        return { ruleCode: VERSIONING, priority: 1, reason: 'Ours.' };
      if (path.endsWith('/assignments')) return { ids: undefined, userId: admin.userId };
      if (/chat/.test(path)) return { messages: [{ role: 'user', content: 'What changed?' }] };
      if (!path.endsWith('/assistant/model')) return undefined;
      return { provider: 'compatible', model: 'a-model', baseUrl: MODEL_URL };
    };
  },
  notInCompanyMode: /^(PUT|DELETE) .*assistant\/model$/,
  unaudited: /chat/,
};
