import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { lastSegment } from '../../cloud/paths.ts';
import type { Call } from '../calls.ts';
import { type AzureReads, by, detail, listing } from '../define.ts';
import type { FirewallRule } from '../facts.ts';
import {
  byId,
  isEnabled,
  isPublic,
  listInside,
  listOf,
  orElse,
  properties,
  resources,
} from './resources.ts';

const firewallRule = z
  .object({
    name: z.string(),
    properties: z.object({ startIpAddress: z.ipv4(), endIpAddress: z.ipv4() }),
  })
  .transform(({ name, properties: { startIpAddress, endIpAddress } }) => ({
    name,
    range: `${startIpAddress}-${endIpAddress}`,
  }));

const server = z
  .object({ publicNetworkAccess: isPublic })
  .transform(({ publicNetworkAccess }) => ({ isPublic: publicNetworkAccess }));
const state = properties({ state: isEnabled }).transform((settings) => settings.state);
const database = z.object({ name: z.string() });

const cosmosNetwork = properties({
  publicNetworkAccess: isPublic,
  isVirtualNetworkFilterEnabled: orElse(z.boolean(), false),
  ipRules: listOf(z.object({ ipAddressOrRange: z.string() })),
}).transform(({ publicNetworkAccess, isVirtualNetworkFilterEnabled, ipRules }) => ({
  isPublic: publicNetworkAccess,
  allowsByDefault: !isVirtualNetworkFilterEnabled && ipRules.length === 0,
  ranges: sortedSet(ipRules.map(({ ipAddressOrRange }) => ipAddressOrRange)),
}));

function firewall(call: Call, on: string): ReturnType<typeof detail<FirewallRule[]>> {
  return detail({
    ...by(call),
    on,
    read: async (azure, { resource }) => {
      azure.requireRole(call);
      const rules = await azure.arm.list(call, `${resource}/firewallRules`, firewallRule);
      return sortBy(rules, ({ name }) => name);
    },
  });
}

export const databaseReads: AzureReads<
  | 'sqlServer'
  | 'sqlFirewall'
  | 'isAudited'
  | 'entraAdmins'
  | 'sqlDatabase'
  | 'isEncrypted'
  | 'postgresServer'
  | 'postgresFirewall'
  | 'cosmosNetwork'
> = {
  sqlServer: resources(
    'sqlServers',
    'sql-server',
    z.object({ properties: server }).transform((reply) => reply.properties),
  ),
  sqlFirewall: firewall('sqlFirewall', 'sql-server'),
  isAudited: detail({
    ...by('sqlAuditing'),
    on: 'sql-server',
    read: ({ arm }, { resource }) =>
      arm.get('sqlAuditing', `${resource}/auditingSettings/default`, state),
  }),
  entraAdmins: detail({
    ...by('sqlAdmins'),
    on: 'sql-server',
    read: async (azure, { resource }) => {
      azure.requireRole('sqlAdmins');
      const admin = properties({ login: z.string() }).transform(({ login }) => login);
      return sortedSet(await azure.arm.list('sqlAdmins', `${resource}/administrators`, admin));
    },
  }),
  sqlDatabase: listing({
    ...by('sqlDatabases'),
    ...byId('sqlDatabases', database),
    on: 'sql-server',
    lists: 'sql-database',
    list: async (azure, parent) =>
      (await listInside(azure, 'sqlDatabases', parent, 'databases', database)).filter(
        ({ externalId }) => lastSegment(externalId) !== 'master',
      ),
  }),
  isEncrypted: detail({
    ...by('sqlEncryption'),
    on: 'sql-database',
    read: ({ arm }, { resource }) =>
      arm.get('sqlEncryption', `${resource}/transparentDataEncryption/current`, state),
  }),
  postgresServer: resources(
    'postgresServers',
    'postgres-server',
    properties({ network: orElse(server, { isPublic: true }) }).transform(({ network }) => network),
  ),
  postgresFirewall: firewall('postgresFirewall', 'postgres-server'),
  cosmosNetwork: resources('cosmosAccounts', 'cosmos-account', cosmosNetwork),
};
