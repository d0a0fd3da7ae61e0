import { z } from 'zod';
import { assetRef } from '../../../engine/asset-ref.ts';
import { sortedSet } from '../../../engine/order.ts';
import { gapOf, type Listed, Unread } from '../../../engine/read.ts';
import type { SlackClient } from '../client.ts';
import { SLACK_SCOPES } from '../connection.ts';
import { listing, type SlackReads } from '../define.ts';
import type { SlackFacts } from '../facts.ts';

const METHOD = 'team.integrationLogs';

const id = z.union([z.string(), z.number().transform(String)]).nullish();
const entrySchema = z.object({
  app_id: id,
  app_type: z.string().nullish(),
  service_id: id,
  service_type: z.string().nullish(),
  change_type: z.string().nullish(),
  resolution: z.string().nullish(),
  scope: z.string().nullish(),
  date: z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]),
});

type Entry = z.output<typeof entrySchema>;
type App = Listed<SlackFacts['app']>;

const isRemoval = (entry: Entry): boolean => entry.change_type === 'removed';

/** An app holds every scope that it was given since it was last removed. */
function ifInstalled(key: string, entries: Entry[]): App[] {
  const removedAt = entries.filter(isRemoval).reduce((last, { date }) => Math.max(last, date), 0);
  // Reinstalling can remove and add within one second.
  const since = entries
    .filter((entry) => !isRemoval(entry) && entry.date >= removedAt)
    .sort((a, b) => b.date - a.date);
  const [latest] = since;
  if (!latest) return [];
  const scopes = sortedSet(since.flatMap(({ scope }) => scope?.match(/[^\s,]+/g) ?? []));
  const isSilent = latest.app_id && since.every(({ scope }) => typeof scope !== 'string');
  const name = latest.app_type || latest.service_type || key;
  const fact = isSilent ? new Unread(gapOf('scope is missing.', METHOD)) : { scopes };
  return [{ ...assetRef('app', key, name), fact }];
}

/** Parapet's own app, unless it has been given more than Parapet asks for. */
function isOwn({ connection }: SlackClient, { resource, fact }: App): boolean {
  const asked = ['identify', ...SLACK_SCOPES.map(({ name }) => name)];
  return (
    resource === connection.ownAppId &&
    !(fact instanceof Unread) &&
    fact.scopes.every((scope) => asked.includes(scope))
  );
}

async function readApps(slack: SlackClient, filter: Record<string, string> = {}): Promise<App[]> {
  const page = z.object({ logs: z.array(entrySchema) });
  const pages = await Array.fromAsync(slack.pages(METHOD, { count: '1000', ...filter }, page));
  // An entry with a resolution and no kind of change is an approval, which installs nothing.
  const changes = pages
    .flatMap(({ logs }) => logs)
    .filter((entry) => entry.change_type || !entry.resolution);
  const byApp = Map.groupBy(changes, ({ app_id: app, service_id: service }) =>
    app ? app : service && `service-${service}`,
  );
  return [...byApp]
    .flatMap(([key, entries]) => (key ? ifInstalled(key, entries) : []))
    .filter((app) => !isOwn(slack, app));
}

export const appReads: SlackReads<'app'> = {
  app: listing({
    service: 'Apps',
    permission: METHOD,
    on: 'workspace',
    lists: 'app',
    list: (slack) => readApps(slack),
    one: (slack, { resource }) => {
      const [, service] = /^service-(.+)/.exec(resource) ?? [];
      return readApps(slack, service ? { service_id: service } : { app_id: resource });
    },
  }),
};
