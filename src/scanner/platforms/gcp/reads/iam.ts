import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { timeOrNull } from '../../cloud/replies.ts';
import { by, detail, type GcpReads, refOf } from '../define.ts';
import type { AuditSettings } from '../facts.ts';
import { mergeAudit, policySchema } from '../policy.ts';
import { GONE, resources } from './resources.ts';

/** Google allows folders to nest ten deep. */
const MOST_ANCESTORS = 11;

const serviceAccount = z
  .object({ name: z.string(), disabled: z.boolean().default(false) })
  .transform(({ name, disabled }) => ({ ...refOf(name), fact: { isDisabled: disabled } }));

const accountKey = z.object({
  name: z.string(),
  keyType: z.enum(['USER_MANAGED', 'SYSTEM_MANAGED']),
  disabled: z.boolean().default(false),
  validAfterTime: z.iso.datetime({ offset: true }).transform(Date.parse),
  validBeforeTime: timeOrNull,
});

const apiKey = z
  .object({
    name: z.string(),
    displayName: z.string().optional(),
    createTime: timeOrNull,
    restrictions: z
      .object({ apiTargets: z.array(z.object({ service: z.string() })).optional() })
      .optional(),
  })
  .transform(({ name, displayName, createTime, restrictions }) => ({
    ...refOf(name, 'global', createTime),
    name: displayName || lastSegment(name),
    fact: { services: sortedSet(restrictions?.apiTargets?.map(({ service }) => service) ?? []) },
  }));

export const iamReads: GcpReads<
  'policy' | 'inheritedAudit' | 'serviceAccount' | 'keys' | 'apiKey'
> = {
  policy: detail({
    ...by('resourcemanager.projects.getIamPolicy'),
    on: 'project',
    read: ({ google, path }) =>
      google.get('resourcemanager.projects.getIamPolicy', path, policySchema),
  }),
  inheritedAudit: detail({
    ...by('resourcemanager.organizations.getIamPolicy'),
    on: 'project',
    read: async ({ google, parent }) => {
      const settings: AuditSettings[] = [];
      for (let name = parent; name;) {
        if (settings.length >= MOST_ANCESTORS) throw new Error('its folders never end.');
        const type = name.startsWith('folders/') ? 'folders' : 'organizations';
        const policy = await google.get(`resourcemanager.${type}.getIamPolicy`, name, policySchema);
        settings.push(policy.audit);
        if (type === 'organizations') break;
        const folder = z.object({ parent: z.string().min(1) });
        name = (await google.get('resourcemanager.folders.get', name, folder)).parent;
      }
      return mergeAudit(settings);
    },
  }),
  serviceAccount: resources(
    'service-account',
    { list: 'iam.serviceAccounts.list', path: 'serviceAccounts', one: 'iam.serviceAccounts.get' },
    () => serviceAccount,
  ),
  keys: detail({
    ...by('iam.serviceAccountKeys.list'),
    on: 'service-account',
    goneOn: GONE,
    read: async ({ google }, { resource }) => {
      const keys = await google.list('iam.serviceAccountKeys.list', `${resource}/keys`, accountKey);
      return sortBy(keys, ({ name }) => name)
        .filter(({ keyType, disabled }) => keyType === 'USER_MANAGED' && !disabled)
        .map((key) => ({
          id: lastSegment(key.name),
          createdAt: key.validAfterTime,
          expiresAt: key.validBeforeTime,
        }));
    },
  }),
  apiKey: resources(
    'api-key',
    { list: 'apikeys.keys.list', path: 'locations/global/keys' },
    () => apiKey,
  ),
};
