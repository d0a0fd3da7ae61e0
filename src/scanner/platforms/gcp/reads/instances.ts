import { z } from 'zod';
import { lastSegment } from '../../cloud/paths.ts';
import { timeOrNull } from '../../cloud/replies.ts';
import { by, detail, type GcpReads, refOf } from '../define.ts';
import type { GcpFacts } from '../facts.ts';
import { resources } from './resources.ts';

const FULL_SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

/** Metadata may hold secrets, such as startup scripts. Only these two switches leave here. */
const switches = z
  .object({
    items: z.array(z.object({ key: z.string(), value: z.string().default('') })).default([]),
  })
  .default({ items: [] })
  .transform(({ items }) => {
    const isOn = (name: string): boolean | null => {
      const item = items.find(({ key }) => key === name);
      return item ? /^(true|y|yes|1)$/i.test(item.value.trim()) : null;
    };
    return { osLogin: isOn('enable-oslogin'), serialPort: isOn('serial-port-enable') };
  });

const accessConfigs = z
  .array(
    z.object({
      name: z.string().default('external-nat'),
      natIP: z.string().optional(),
      externalIpv6: z.string().optional(),
    }),
  )
  .default([]);

const instance = z.object({
  name: z.string(),
  zone: z.string().transform(lastSegment),
  creationTimestamp: timeOrNull,
  labels: z.record(z.string(), z.string()).default({}),
  metadata: switches,
  serviceAccounts: z
    .array(z.object({ email: z.string(), scopes: z.array(z.string()).default([]) }))
    .default([]),
  networkInterfaces: z.array(
    z.object({ name: z.string(), accessConfigs, ipv6AccessConfigs: accessConfigs }),
  ),
});

function factOf(vm: z.output<typeof instance>): GcpFacts['instance'] {
  return {
    ...vm.metadata,
    isGkeNode: 'goog-gke-node' in vm.labels,
    accounts: vm.serviceAccounts.map(({ email, scopes }) => ({
      email,
      hasFullScope: scopes.includes(FULL_SCOPE),
    })),
    external: vm.networkInterfaces.flatMap((nic) =>
      [...nic.accessConfigs, ...nic.ipv6AccessConfigs].map((config) => ({
        nic: nic.name,
        name: config.name,
        address: config.natIP ?? config.externalIpv6 ?? null,
        isIpv6: nic.ipv6AccessConfigs.includes(config),
      })),
    ),
  };
}

export const instanceReads: GcpReads<'instance' | 'projectMetadata'> = {
  instance: resources(
    'instance',
    { list: 'compute.instances.list', path: 'aggregated/instances', one: 'compute.instances.get' },
    ({ path }) =>
      instance.transform((vm) => ({
        ...refOf(
          `${path}/zones/${vm.zone}/instances/${vm.name}`,
          vm.zone.replace(/-[^-]+$/, ''),
          vm.creationTimestamp,
        ),
        fact: factOf(vm),
      })),
  ),
  projectMetadata: detail({
    ...by('compute.projects.get'),
    on: 'project',
    read: async ({ google, path }) => {
      const project = z.object({ name: z.string(), commonInstanceMetadata: switches });
      return (await google.get('compute.projects.get', path, project)).commonInstanceMetadata;
    },
  }),
};
