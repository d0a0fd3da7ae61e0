import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { parseReply } from '../../../engine/parse.ts';
import { ReadError } from '../../../engine/read.ts';
import { answerOn, factOrUnread, timeOrNull } from '../../cloud/replies.ts';
import { by, detail, type GcpReads, listing, refOf } from '../define.ts';
import { deniedGap, UNUSED } from '../failures.ts';
import { isEveryone, sortGrants } from '../policy.ts';
import { GONE, noneIfUnused } from './resources.ts';

const SQL_LIST = 'cloudsql.instances.list';
const DATASET_GET = 'bigquery.datasets.get';

const sqlInstance = z.looseObject({
  name: z.string(),
  region: z.string().optional(),
  createTime: timeOrNull,
  instanceType: z.string().default('CLOUD_SQL_INSTANCE'),
});

const sqlSettings = z
  .object({
    instanceType: z.string(),
    settings: z.object({
      backupConfiguration: z.object({ enabled: z.boolean().optional() }).optional(),
      ipConfiguration: z.object({
        ipv4Enabled: z.boolean().default(false),
        authorizedNetworks: z.array(z.object({ value: z.string() })).default([]),
        requireSsl: z.boolean().default(false),
        sslMode: z
          .enum([
            'SSL_MODE_UNSPECIFIED',
            'ALLOW_UNENCRYPTED_AND_ENCRYPTED',
            'ENCRYPTED_ONLY',
            'TRUSTED_CLIENT_CERTIFICATE_REQUIRED',
          ])
          .default('SSL_MODE_UNSPECIFIED'),
      }),
    }),
  })
  .transform(({ instanceType, settings: { backupConfiguration, ipConfiguration: ip } }) => ({
    hasPublicAddress: ip.ipv4Enabled,
    networks: sortedSet(ip.authorizedNetworks.map(({ value }) => value)),
    requiresTls:
      ip.sslMode === 'SSL_MODE_UNSPECIFIED'
        ? ip.requireSsl
        : ip.sslMode !== 'ALLOW_UNENCRYPTED_AND_ENCRYPTED',
    isPrimary: !instanceType.startsWith('READ_'),
    hasBackups: backupConfiguration?.enabled === true,
  }));

const dataset = z.object({
  datasetReference: z.object({ datasetId: z.string() }),
  location: z.string().optional(),
});

const datasetGrants = z
  .object({
    access: z.array(
      z.object({
        role: z.string().default(''),
        specialGroup: z.string().optional(),
        iamMember: z.string().optional(),
        condition: z.object({}).optional(),
      }),
    ),
  })
  .transform(({ access }) =>
    sortGrants(
      access.map(({ role, specialGroup, iamMember, condition }) => ({
        role,
        member: specialGroup ?? iamMember ?? '',
        isConditional: condition !== undefined,
      })),
    ).filter(isEveryone),
  );

const heldPermissions = z.object({ permissions: z.array(z.string()).default([]) });

export const dataReads: GcpReads<'sqlInstance' | 'dataset' | 'datasetGrants'> = {
  sqlInstance: listing({
    ...by(SQL_LIST),
    on: 'project',
    lists: 'sql-instance',
    list: async ({ google, path }) =>
      (await google.list(SQL_LIST, `${path}/instances`, sqlInstance).catch(noneIfUnused))
        // Such an entry only stands for a server elsewhere that is being replicated.
        .filter(({ instanceType }) => instanceType !== 'ON_PREMISES_INSTANCE')
        .map((each) => ({
          ...refOf(`${path}/instances/${each.name}`, each.region, each.createTime),
          fact: factOrUnread(SQL_LIST, () => parseReply(sqlSettings, each)),
        })),
  }),
  dataset: listing({
    ...by('bigquery.datasets.list'),
    on: 'project',
    lists: 'dataset',
    list: async ({ google, path }) => {
      const datasets = await google
        .list('bigquery.datasets.list', `${path}/datasets`, dataset)
        .catch(answerOn(UNUSED, null));
      if (!datasets) return [];
      // The list leaves out, without a word, each dataset that the caller cannot get.
      const held = await google.get(
        'resourcemanager.projects.testIamPermissions',
        path,
        heldPermissions,
      );
      if (!held.permissions.includes(DATASET_GET)) throw new ReadError(deniedGap(DATASET_GET));
      return datasets.map(({ datasetReference: { datasetId: id }, location }) => ({
        ...refOf(`${path}/datasets/${id}`, location),
        fact: { id },
      }));
    },
    one: async (_project, asset) => [{ ...asset, fact: { id: asset.name } }],
  }),
  datasetGrants: detail({
    ...by(DATASET_GET),
    on: 'dataset',
    goneOn: GONE,
    read: ({ google }, { resource }) => google.get(DATASET_GET, resource, datasetGrants),
  }),
};
