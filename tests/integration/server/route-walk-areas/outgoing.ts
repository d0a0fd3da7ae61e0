import { addWebhook, testWebhook } from '../../../../src/shared/contract/webhooks.ts';
import { MARKER, type WalkArea } from './area.ts';

const RECEIVER = 'https://receiver.example/hook';

export const outgoing: WalkArea = {
  async furnish(admin, { services }) {
    // The walk's receiver is never looked up or called.
    const { requireAllowed, fetch } = services.outbound;
    services.outbound = {
      requireAllowed: async (url) => (url === RECEIVER ? undefined : requireAllowed(url)),
      fetch: async (url, init) => (url === RECEIVER ? new Response(null) : fetch(url, init)),
    };
    const webhook = { name: MARKER, url: RECEIVER, events: ['scan.finished' as const] };
    const { id } = await admin.call(addWebhook, webhook);
    const { deliveryId } = await admin.call(testWebhook, { id });
    return ({ path }) => {
      if (path.includes('/webhooks'))
        return { ...webhook, name: 'Tickets', id, deliveryId, status: undefined };
      if (!path.endsWith('/findings/export')) return undefined;
      return { format: 'json', area: undefined, platforms: undefined };
    };
  },
  startsWork: /^POST .*\/webhooks$/,
};
