import { z } from 'zod';
import { count, done, id, platformCode, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

/** The most serious first. */
export const AGENT_STATES = [
  'No agent',
  'Offline',
  'Impaired',
  'Detection only',
  'Outdated',
  'Unknown',
  'Active',
] as const;

export type AgentState = (typeof AGENT_STATES)[number];

/** The most serious first. Only Defender rates a device. */
export const DEVICE_RISKS = [
  'High',
  'Medium',
  'Low',
  'Informational',
  'Unknown',
  'Not rated',
  'None',
] as const;

export type DeviceRisk = (typeof DEVICE_RISKS)[number];

const word = z.string().nullable();

const deviceReport = z.object({
  name: z.string(),
  state: z.enum(AGENT_STATES),
  risk: z.enum(DEVICE_RISKS),
  detailed_value: z
    .object({
      osPlatform: word,
      riskScore: word,
      healthStatus: word,
      lastSeen: time.nullable(),
      lastIpAddress: word,
      computerDnsName: word,
      managedBy: word,
      onboardingStatus: word,
      exposureLevel: word,
    })
    .describe('As last read, in the words of the platform. Null where it does not say.'),
  agent: z.object({ name: word, version: word, driver_version: word }).nullable(),
  system: z
    .object({
      boot_time: time.nullable(),
      manufacturer: word,
      model: word,
      type: word,
      processor: word,
    })
    .nullable(),
});

/** What one platform says of a computer. */
export type DeviceReport = z.infer<typeof deviceReport>;

export const deviceRecord = deviceReport.extend({
  id: id.describe('Of its asset.'),
  platform: platformCode,
  integrationId: id,
  accountName: z.string(),
});

export type DeviceRecord = z.infer<typeof deviceRecord>;

export const device = z.object({
  id,
  name: z.string(),
  os: word,
  risk: z.enum(DEVICE_RISKS),
  state: z.enum(AGENT_STATES).describe('The most serious of its records.'),
  lastSeen: time.nullable(),
  owner: z
    .object({ userId: id, name: z.string(), email: word, isDisabled: z.boolean() })
    .nullable(),
  records: z.array(deviceRecord).describe('At most one for each platform.'),
});

export type Device = z.infer<typeof device>;

export const paging = {
  page: z.coerce.number<number>().int().min(1).max(1_000_000).default(1),
  pageSize: z.coerce.number<number>().int().min(1).max(1000).default(10),
};

export const DEVICE_SORTS = ['risk', 'name', 'lastSeen'] as const;

const deviceQuery = z.object({
  ...paging,
  search: text(200).optional().describe('In names, systems, addresses and owners.'),
  platform: z.enum(['MICROSOFT_DEFENDER', 'HALCYON']).optional(),
  risk: z.enum(DEVICE_RISKS).optional(),
  state: z.enum(AGENT_STATES).optional(),
  owner: z.enum(['assigned', 'unassigned']).optional(),
  sortBy: z
    .enum(DEVICE_SORTS)
    .default('risk')
    .describe('The riskiest, A to Z, or the longest unseen.'),
});

/** With a Halcyon account's id: only its devices, and `state` is that of Halcyon's agent. */
export type DeviceQuery = z.output<typeof deviceQuery> & { id?: string };

const devicePage = z.object({ devices: z.array(device), total: count, totalPages: count });

export type DevicePage = z.infer<typeof devicePage>;

export const listDevices = defineRoute({
  method: 'GET',
  path: '/api/v1/devices',
  summary: 'The devices of Defender and Halcyon, each once',
  access: ['ADMIN'],
  input: deviceQuery,
  output: devicePage,
});

export const getDeviceCounts = defineRoute({
  method: 'GET',
  path: '/api/v1/devices/counts',
  summary: 'How many devices there are, and how many need attention',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({ total: count, highRisk: count, notActive: count, unassigned: count }),
});

export const listHalcyonDevices = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/:id/devices',
  summary: "A Halcyon account's devices; `state` filters by Halcyon's own agent",
  access: ['ADMIN'],
  input: deviceQuery.extend({ id }),
  output: devicePage,
});

export const listUserAssets = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/user-assets',
  summary: 'The people to whom a device can be assigned, by name',
  access: ['ADMIN'],
  input: z.object({ ...paging, search: text(200).optional() }),
  output: z.object({
    data: z.array(z.object({ id, name: z.string(), email: word })),
    total: count,
  }),
});

export const listUserDevices = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/users/:id/devices',
  summary: "A person's devices, from Defender too",
  access: ['ADMIN'],
  input: z.object({ id }),
  output: z.object({ devices: z.array(device) }),
});

const assigning = {
  access: ['ADMIN'],
  input: z.object({ id, userAssetId: id }),
  output: device,
} as const;

export const assignDeviceUser = defineRoute({
  ...assigning,
  method: 'POST',
  path: '/api/v1/integrations/halcyon/devices/:id/assign-user',
  summary: "Give a device, Defender's too, to a person; refused if it is someone else's",
});

export const changeDeviceUser = defineRoute({
  ...assigning,
  method: 'PUT',
  path: '/api/v1/integrations/halcyon/devices/:id/user-assignment',
  summary: 'Give a device to a person, whoever had it',
});

export const removeDeviceUser = defineRoute({
  method: 'DELETE',
  path: '/api/v1/integrations/halcyon/devices/:id/remove-user',
  summary: 'Leave a device without a user',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: done,
});
