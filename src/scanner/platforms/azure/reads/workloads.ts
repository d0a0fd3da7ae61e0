import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { type AzureReads, by, detail } from '../define.ts';
import { isPublic, listOf, networkAcls, orElse, properties, resources } from './resources.ts';

const vault = properties({
  enablePurgeProtection: orElse(z.boolean(), false),
  enableRbacAuthorization: orElse(z.boolean(), false),
  publicNetworkAccess: isPublic,
  networkAcls,
}).transform((settings) => ({
  hasPurgeProtection: settings.enablePurgeProtection,
  usesRbac: settings.enableRbacAuthorization,
  network: { isPublic: settings.publicNetworkAccess, ...settings.networkAcls },
}));

const site = properties({ httpsOnly: orElse(z.boolean(), null) }).transform(({ httpsOnly }) => ({
  isHttpsOnly: httpsOnly,
}));

const siteConfig = properties({
  minTlsVersion: orElse(z.string().regex(/^\d\.\d$/), null),
  ftpsState: orElse(z.enum(['AllAllowed', 'FtpsOnly', 'Disabled']), null),
}).transform(({ minTlsVersion, ftpsState }) => ({ leastTls: minTlsVersion, ftp: ftpsState }));

const clusterNetwork = properties({
  apiServerAccessProfile: z
    .object({ enablePrivateCluster: z.boolean().nullish(), authorizedIPRanges: listOf(z.string()) })
    .nullish(),
}).transform(({ apiServerAccessProfile: profile }) => ({
  isPublic: profile?.enablePrivateCluster !== true,
  allowsByDefault: !profile?.authorizedIPRanges.length,
  ranges: sortedSet(profile?.authorizedIPRanges ?? []),
}));

export const workloadReads: AzureReads<'vault' | 'site' | 'siteConfig' | 'clusterNetwork'> = {
  vault: resources('vaults', 'key-vault', vault),
  site: resources('sites', 'app', site),
  siteConfig: detail({
    ...by('siteConfig'),
    on: 'app',
    read: ({ arm }, { resource }) => arm.get('siteConfig', `${resource}/config/web`, siteConfig),
  }),
  clusterNetwork: resources('clusters', 'aks-cluster', clusterNetwork),
};
