import { z } from 'zod';
import { timeOrNull } from '../../cloud/replies.ts';
import { by, detail, type GcpReads, idIn, listing, refOf } from '../define.ts';
import { publicGrants } from '../policy.ts';
import { GONE, noneIfUnused } from './resources.ts';

const named = z.object({ name: z.string() });

const cryptoKey = z
  .object({
    name: z.string(),
    createTime: timeOrNull,
    purpose: z.string(),
    primary: z.object({ state: z.string() }).optional(),
    rotationPeriod: z
      .string()
      .regex(/^\d+(\.\d+)?s$/)
      .optional(),
  })
  .transform(({ name, createTime, purpose, primary, rotationPeriod }) => ({
    ...refOf(name, idIn(name, 'locations'), createTime),
    name: `${idIn(name, 'keyRings')}/${idIn(name, 'cryptoKeys')}`,
    fact: {
      isSymmetric: purpose === 'ENCRYPT_DECRYPT',
      isDestroyed: primary?.state === 'DESTROYED',
      rotationSeconds: rotationPeriod ? Number.parseFloat(rotationPeriod) : null,
    },
  }));

export const kmsReads: GcpReads<'key' | 'keyGrants' | 'ringGrants'> = {
  key: listing({
    ...by('cloudkms.cryptoKeys.list'),
    on: 'project',
    lists: 'kms-key',
    goneOn: GONE,
    list: async ({ google, path }) => {
      const locations = await google
        .list('cloudkms.locations.list', `${path}/locations`, named)
        .catch(noneIfUnused);
      const rings = await Promise.all(
        locations.map(({ name }) =>
          google.list('cloudkms.keyRings.list', `${name}/keyRings`, named).catch(noneIfUnused),
        ),
      );
      const keys = await Promise.all(
        rings
          .flat()
          .map(({ name }) =>
            google.list('cloudkms.cryptoKeys.list', `${name}/cryptoKeys`, cryptoKey),
          ),
      );
      return keys.flat();
    },
    one: async ({ google }, { resource }) => [
      await google.get('cloudkms.cryptoKeys.get', resource, cryptoKey),
    ],
  }),
  keyGrants: detail({
    ...by('cloudkms.cryptoKeys.getIamPolicy'),
    on: 'kms-key',
    read: ({ google }, { resource }) =>
      google.get('cloudkms.cryptoKeys.getIamPolicy', resource, publicGrants),
  }),
  ringGrants: detail({
    ...by('cloudkms.keyRings.getIamPolicy'),
    on: 'kms-key',
    read: ({ google }, { resource }) =>
      google.get(
        'cloudkms.keyRings.getIamPolicy',
        resource.replace(/\/cryptoKeys\/[^/]+$/, ''),
        publicGrants,
      ),
  }),
};
