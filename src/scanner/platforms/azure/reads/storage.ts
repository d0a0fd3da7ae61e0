import { z } from 'zod';
import { type AzureReads, by, detail, listing } from '../define.ts';
import {
  byId,
  isPublic,
  listInside,
  networkAcls,
  oneOf,
  orElse,
  properties,
  resources,
} from './resources.ts';

const account = z
  .object({
    kind: z.string().nullish(),
    properties: z.object({
      allowBlobPublicAccess: orElse(z.boolean(), null),
      supportsHttpsTrafficOnly: orElse(z.boolean(), null),
      minimumTlsVersion: orElse(z.string().regex(/^TLS\d_\d$/), null),
      allowSharedKeyAccess: orElse(z.boolean(), true),
      publicNetworkAccess: isPublic,
      networkAcls,
    }),
  })
  .transform(({ kind, properties: settings }) => ({
    hasBlobs: kind !== 'FileStorage',
    allowsAnonymous: settings.allowBlobPublicAccess,
    isHttpsOnly: settings.supportsHttpsTrafficOnly,
    leastTls: settings.minimumTlsVersion?.slice('TLS'.length).replace('_', '.') ?? null,
    allowsSharedKey: settings.allowSharedKeyAccess,
    network: { isPublic: settings.publicNetworkAccess, ...settings.networkAcls },
  }));

const container = properties({ publicAccess: oneOf('none', 'blob', 'container') }).transform(
  ({ publicAccess }) => ({ access: publicAccess }),
);

const hasSoftDelete = properties({
  deleteRetentionPolicy: z.object({ enabled: z.boolean().nullish() }).nullish(),
}).transform(({ deleteRetentionPolicy }) => deleteRetentionPolicy?.enabled === true);

export const storageReads: AzureReads<'storageAccount' | 'hasSoftDelete' | 'container'> = {
  storageAccount: resources('storageAccounts', 'storage-account', account),
  hasSoftDelete: detail({
    ...by('blobService'),
    on: 'storage-account',
    needs: ['storageAccount'],
    read: ({ arm }, { resource }, { storageAccount }) =>
      storageAccount.hasBlobs
        ? arm.get('blobService', `${resource}/blobServices/default`, hasSoftDelete)
        : null,
  }),
  container: listing({
    ...by('containers'),
    ...byId('containers', container),
    on: 'storage-account',
    lists: 'container',
    needs: ['storageAccount'],
    list: async (azure, parent, { storageAccount }) =>
      storageAccount.hasBlobs
        ? listInside(azure, 'containers', parent, 'blobServices/default/containers', container)
        : [],
  }),
};
