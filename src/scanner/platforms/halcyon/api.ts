import { z } from 'zod';
import type { HalcyonRegion } from '../../../shared/contract/halcyon.ts';

// Everything that Parapet assumes of Halcyon's API. It follows Halcyon's OpenAPI document and public
// clients; no real reply is on record. A field is required here only if nothing can be judged
// without it, and a reply that lacks one is an error.

export const ORIGINS: Record<HalcyonRegion, string> = {
  us: 'https://api.halcyon.ai',
  eu: 'https://api.eu.halcyon.ai',
};

export const TENANT_HEADER = 'x-tenantid';

/** The largest that a list allows. Pages count from 1. */
const PAGE_SIZE = 100;

export interface Call<Reply> {
  /** As the user would look it up. */
  name: string;
  path: string;
  body?: unknown;
  reply: z.ZodType<Reply>;
}

export interface Page<Item> {
  items: Item[];
  totalPages: number;
  totalItems: number;
}

export type PagedCall<Item> = (page: number) => Call<Page<Item>>;

const word = z
  .string()
  .nullish()
  .transform((text) => text || null);

const time = z
  .string()
  .refine((text) => Date.parse(text) > 0)
  .transform((text) => new Date(text).toISOString());

const optionalTime = time.nullable().catch(null);

/** An empty list may leave `items` out, so only the count tells it from a reply of another form. */
function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z
    .object({
      items: z.array(item).nullish(),
      pagination: z.object({ currentPage: z.int(), totalPages: z.int(), totalItems: z.int() }),
    })
    .refine(
      ({ items, pagination }) =>
        items?.length ||
        pagination.totalItems === 0 ||
        pagination.currentPage > Math.max(1, pagination.totalPages),
      { path: ['items'] },
    )
    .transform(({ items, pagination: { totalPages, totalItems } }) => ({
      items: items ?? [],
      totalPages,
      totalItems,
    }));
}

function paged<Item>(
  name: string,
  path: string,
  item: z.ZodType<Item>,
  query: Record<string, string> = {},
): PagedCall<Item> {
  const reply = pageOf(item);
  return (page) => {
    const search = new URLSearchParams({ ...query, page: `${page}`, pageSize: `${PAGE_SIZE}` });
    return { name, path: `${path}?${search.toString()}`, reply };
  };
}

function one<Reply>(path: string, id: string, reply: z.ZodType<Reply>): Call<Reply> {
  return { name: `${path}/{id}`, path: `${path}/${encodeURIComponent(id)}`, reply };
}

/** The access token lasts 5 minutes. The refresh token lasts 15, and works once. */
const tokens = z.object({ accessToken: z.string().min(1), refreshToken: word });

export type Tokens = z.output<typeof tokens>;

/** Sent without a token: a stale one would be refused. */
function signIn(path: string, body: object): Call<Tokens> {
  return { name: path, path, body, reply: tokens };
}

/** The statuses with which a sign-in refuses what it was given. */
export const REFUSED_SIGN_IN = [400, 401, 403];

const group = z
  .object({ id: z.string(), name: word })
  .nullish()
  .transform((given) => given ?? null);

const listedDevice = z.object({
  id: z.string(),
  name: z.string(),
  registeredDate: optionalTime,
  heartbeat: time.nullish().transform((given) => given ?? null),
  agentVersion: word,
  operatingSystem: word,
  policyGroup: group,
});

export type ListedDevice = z.output<typeof listedDevice>;

const devicePage = pageOf(listedDevice);

/** Older replies spell two fields in snake case. */
const deviceDetail = z
  .object({
    id: z.string(),
    name: z.string(),
    createdDate: optionalTime,
    deletedAt: word,
    lastHeartbeatDate: time.nullish(),
    policyGroup: group,
    ipAddresses: z.array(z.object({ value: z.string() })).nullish(),
    agent: z
      .object({ name: word, version: word, driverVersion: word, driver_version: word })
      .nullish(),
    system: z
      .object({
        bootTime: optionalTime,
        boot_time: optionalTime,
        manufacturer: word,
        model: word,
        type: word,
        processor: word,
      })
      .nullish(),
  })
  .transform(
    ({
      id,
      name,
      createdDate,
      deletedAt,
      lastHeartbeatDate,
      policyGroup,
      ipAddresses,
      agent,
      system,
    }) => ({
      id,
      name,
      registeredDate: createdDate,
      isDeleted: deletedAt !== null,
      heartbeat: lastHeartbeatDate ?? null,
      policyGroup,
      hardware: {
        addresses: (ipAddresses ?? []).map(({ value }) => value).toSorted(),
        agent: agent
          ? {
              name: agent.name,
              version: agent.version,
              driver_version: agent.driverVersion ?? agent.driver_version,
            }
          : null,
        system: system
          ? {
              boot_time: system.bootTime ?? system.boot_time,
              manufacturer: system.manufacturer,
              model: system.model,
              type: system.type,
              processor: system.processor,
            }
          : null,
      },
    }),
  );

export type DeviceDetail = z.output<typeof deviceDetail>;

/** An alert is a roll-up: its count and last time keep moving. It names no device. */
const alert = z
  .object({
    id: z.string().min(1),
    alertType: z.string(),
    action: z.enum(['Block', 'Report']),
    triageStatus: z.enum(['New', 'Reviewed']),
    displayStatus: word,
    firstOccurredAt: time,
    lastOccurredAt: time,
    totalOccurrences: z.int().nonnegative(),
    summary: z.object({ artifact: z.object({ sha256: word, filePath: word }).nullish() }).nullish(),
    primaryProcess: z.object({ username: word }).nullish(),
  })
  .transform(({ summary, primaryProcess, displayStatus, ...rest }) => ({
    ...rest,
    displayStatus: displayStatus ?? 'Visible',
    sha256: summary?.artifact?.sha256 ?? null,
    filePath: summary?.artifact?.filePath ?? null,
    username: primaryProcess?.username ?? null,
  }));

export type HalcyonAlert = z.output<typeof alert>;

/** Alerts of these types are attempts or weaknesses. Any other is an attack that ran. */
export const LESSER_ALERT_TYPES = ['BruteForceAttempt', 'VulnerableDriver'];

/**
 * The policies that stop ransomware, by their names in the console. Each has a Prevention state.
 * The volumetric one has none, and it is not known which states the others have.
 */
export const PREVENTING_POLICIES = {
  executionGuard: 'Execution Guard',
  halcyonLastGasp: 'Last Gasp',
};

const policy = z.object({ state: z.enum(['Prevention', 'Detection', 'Disabled']) });

const policyGroup = z.object({
  policies: z.object({ executionGuard: policy, halcyonLastGasp: policy.optional() }),
});

export type Policies = z.output<typeof policyGroup>['policies'];

export const CALLS = {
  login: (username: string, password: string) =>
    signIn('/identity/auth/login', { username, password }),
  refresh: (refreshToken: string) => signIn('/identity/auth/refresh', { refreshToken }),
  /** Every tenant has a default group, and listing tenants takes an Admin. */
  deploymentGroups: paged(
    '/v2/deployment-groups',
    '/v2/deployment-groups',
    z.object({ tenantId: word }),
  ),
  tenant: (id: string) => one('/identity/tenants', id, z.object({ name: z.string().min(1) })),
  /** A POST, but only a read. Oldest first, so that a new device moves no other between pages. */
  devices: (page: number): Call<Page<ListedDevice>> => ({
    name: '/v2/assets/search',
    path: '/v2/assets/search',
    body: {
      filters: [],
      operator: 'And',
      pagination: { page, pageSize: PAGE_SIZE },
      sorting: { sortBy: 'RegisteredDate', sortOrder: 'Asc' },
    },
    reply: devicePage,
  }),
  device: (id: string) => one('/v2/assets', id, deviceDetail),
  policyGroup: (id: string) => one('/v2/policy-groups', id, policyGroup),
  /** The latest first. */
  alertsSince: (since: number) =>
    paged('/v2/alerts', '/v2/alerts', alert, { lastSeenAfter: new Date(since).toISOString() }),
  untriagedAlerts: paged('/v2/alerts', '/v2/alerts', alert, { triageStatus: 'New' }),
  alert: (id: string) => one('/v2/alerts', id, alert),
  alertDevices: (id: string) =>
    paged(
      '/v2/alerts/{id}/assets',
      `/v2/alerts/${encodeURIComponent(id)}/assets`,
      z.object({ name: z.string() }),
    ),
};
