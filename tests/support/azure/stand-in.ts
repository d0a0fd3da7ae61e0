import {
  type CloudOptions,
  ok,
  pageOf,
  type Reply,
  type SeenRequest,
  serveJson,
} from '../cloud/json-server.ts';
import {
  AZURE_PRODUCTION,
  AZURE_STAGING,
  type AzureSubscription,
  healthySubscription,
} from './subscription.ts';

interface State extends CloudOptions {
  subscriptions: AzureSubscription[];
  /** Ids of subscriptions that are still listed, but refuse every call. */
  denied: Set<string>;
}

export function azureError(status: number, code: string, message = code): Reply {
  return { status, body: { error: { code, message } } };
}

function answer({ method, url }: SeenRequest, state: State): Reply {
  if (!url.searchParams.has('api-version')) return azureError(400, 'MissingApiVersionParameter');
  if (method !== 'GET') return azureError(403, 'AuthorizationFailed');
  const page = (all: object[]) => {
    const { items, next } = pageOf(all, url.searchParams.get('$skiptoken'), state.pageSize);
    const query = new URLSearchParams(url.search);
    query.set('$skiptoken', next ?? '');
    const nextLink = `https://management.azure.com:443${url.pathname}?${query.toString()}`;
    return ok({ value: items, nextLink: next ? nextLink : null });
  };
  const summary = ({ subscriptionId, displayName, state }: AzureSubscription) => ({
    id: `/subscriptions/${subscriptionId}`,
    subscriptionId,
    displayName,
    state,
  });

  const path = decodeURIComponent(url.pathname).toLowerCase();
  const [, , id, ...rest] = path.split('/');
  if (id === undefined) return page(state.subscriptions.map(summary));
  const subscription = state.subscriptions.find(({ subscriptionId }) => subscriptionId === id);
  if (!subscription) return azureError(404, 'SubscriptionNotFound');
  if (state.denied.has(id)) return azureError(403, 'AuthorizationFailed');
  if (rest.length === 0) return ok(summary(subscription));
  if (path.endsWith('/microsoft.authorization/permissions')) return page(subscription.permissions);

  const { resources } = subscription;
  // Ids alternate between a type and a name, so a list has an odd number of segments.
  if (rest.length % 2 === 0) {
    const found = resources.find((resource) => resource.id.toLowerCase() === path);
    return found ? ok(found) : azureError(404, 'ResourceNotFound');
  }
  return page(
    resources.filter((resource) => {
      const list = resource.id.toLowerCase().replace(/\/[^/]+$/, '');
      return list === path || list.replace(/\/resourcegroups\/[^/]+/, '') === path;
    }),
  );
}

/** Resource Manager on loopback, with two subscriptions that pass every rule. */
export function startAzure(options: CloudOptions & { denied?: string[] } = {}) {
  const subscriptions = [
    healthySubscription(AZURE_PRODUCTION, 'Production'),
    healthySubscription(AZURE_STAGING, 'Staging'),
  ];
  const state: State = { ...options, subscriptions, denied: new Set(options.denied) };
  return serveJson(state, azureError(401, 'ExpiredAuthenticationToken'), answer);
}
