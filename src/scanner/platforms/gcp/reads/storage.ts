import { z } from 'zod';
import { timeOrNull } from '../../cloud/replies.ts';
import { by, detail, type GcpReads, listing, refOf } from '../define.ts';
import { isEveryone, publicGrants, sortGrants } from '../policy.ts';
import { GONE, noneIfUnused } from './resources.ts';

const bucket = z
  .object({
    name: z.string(),
    location: z.string(),
    timeCreated: timeOrNull,
    iamConfiguration: z
      .object({
        uniformBucketLevelAccess: z.object({ enabled: z.boolean().optional() }).optional(),
        publicAccessPrevention: z.string().optional(),
      })
      .optional(),
  })
  .transform(({ name, location, timeCreated, iamConfiguration: access }) => ({
    ...refOf(`gs://${name}`, location, timeCreated),
    fact: {
      isUniform: access?.uniformBucketLevelAccess?.enabled === true,
      preventsPublicAccess: access?.publicAccessPrevention === 'enforced',
    },
  }));

const entries = z.array(z.object({ entity: z.string(), role: z.string() })).default([]);
const publicAcl = z
  .object({ name: z.string(), acl: entries, defaultObjectAcl: entries })
  .transform(({ acl, defaultObjectAcl }) =>
    [acl, defaultObjectAcl].flatMap((list) =>
      sortGrants(
        list.map(({ entity, role }) => ({
          role,
          member: entity,
          isConditional: false,
          isForObjects: list === defaultObjectAcl,
        })),
      ).filter(isEveryone),
    ),
  );

const isEnforced = z
  .object({
    constraint: z.string(),
    booleanPolicy: z.object({ enforced: z.boolean().optional() }).optional(),
  })
  .transform(({ booleanPolicy }) => booleanPolicy?.enforced === true);

export const storageReads: GcpReads<
  'bucket' | 'bucketGrants' | 'bucketAcl' | 'preventsPublicBuckets'
> = {
  bucket: listing({
    ...by('storage.buckets.list'),
    on: 'project',
    lists: 'bucket',
    list: ({ google, account }) =>
      google.list('storage.buckets.list', 'b', bucket, { project: account }).catch(noneIfUnused),
    // No `one`: Viewer may list buckets, but may not get one unless the bucket's own policy says so.
  }),
  bucketGrants: detail({
    ...by('storage.buckets.getIamPolicy'),
    on: 'bucket',
    goneOn: GONE,
    read: ({ google }, { name }) =>
      google.get('storage.buckets.getIamPolicy', `b/${name}/iam`, publicGrants),
  }),
  bucketAcl: detail({
    ...by('storage.buckets.get'),
    on: 'bucket',
    // Google leaves the ACLs out for a caller who cannot read the policy.
    needs: ['bucket', 'bucketGrants'],
    read: ({ google }, { name }, needed) =>
      needed.bucket.isUniform ? [] : google.get('storage.buckets.get', `b/${name}`, publicAcl),
  }),
  preventsPublicBuckets: detail({
    ...by('resourcemanager.projects.getEffectiveOrgPolicy'),
    on: 'project',
    read: ({ google, path, parent }) =>
      parent
        ? google.get('resourcemanager.projects.getEffectiveOrgPolicy', path, isEnforced)
        : false,
  }),
};
