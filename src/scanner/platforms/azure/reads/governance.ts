import { z } from 'zod';
import { sortBy, sortedSet, sortKeys } from '../../../engine/order.ts';
import { parseReply } from '../../../engine/parse.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { answerOn } from '../../cloud/replies.ts';
import { CALLS, type ListCall } from '../calls.ts';
import { type AzureReads, by, detail, listing } from '../define.ts';
import { UNREGISTERED } from '../failures.ts';
import { refOf } from '../ids.ts';
import { listOf, oneOf, orElse, properties } from './resources.ts';

const OWNER = '8e3af657-a8ff-443c-a75c-2fe8c4bcb635';
/** The root, a management group or a subscription: not something inside a subscription. */
const WIDE_SCOPE = /^\/(subscriptions\/[^/]+\/?|providers\/Microsoft\.Management\/.+)?$/i;

const assignment = properties({
  roleDefinitionId: z.string().toLowerCase(),
  principalId: z.string().toLowerCase(),
  principalType: orElse(z.string(), 'Unknown'),
  scope: z.string(),
});

const role = z.object({
  id: z.string(),
  properties: z.object({
    roleName: z.string(),
    type: z.string(),
    assignableScopes: z.array(z.string()),
    permissions: z.array(z.object({ actions: listOf(z.string()) })),
  }),
});

const pricing = z.object({
  name: z.string(),
  properties: z.object({ pricingTier: oneOf('free', 'standard') }),
});

const logExport = properties({
  logs: listOf(
    z.object({
      category: z.string().nullish(),
      categoryGroup: z.string().nullish(),
      enabled: z.boolean(),
    }),
  ),
});

function hasAny(call: ListCall): ReturnType<typeof detail<boolean>> {
  return detail({
    ...by(call),
    on: 'subscription',
    read: async (azure) => (await azure.all(call)).length > 0,
  });
}

export const governanceReads: AzureReads<
  | 'owners'
  | 'customRole'
  | 'isPlanPaid'
  | 'hasMachines'
  | 'hasStorage'
  | 'hasSqlServers'
  | 'hasVaults'
  | 'exportedCategories'
> = {
  owners: detail({
    ...by('roleAssignments'),
    on: 'subscription',
    read: async (azure) => {
      const owners = parseReply(z.array(assignment), await azure.all('roleAssignments'))
        .filter((each) => lastSegment(each.roleDefinitionId) === OWNER)
        .filter(({ scope }) => WIDE_SCOPE.test(scope));
      const types = new Map(owners.map((each) => [each.principalId, each.principalType]));
      return sortBy([...types], ([id]) => id).map(([id, type]) => ({ id, type }));
    },
  }),
  customRole: listing({
    ...by('customRoles'),
    on: 'subscription',
    lists: 'custom-role',
    list: async (azure) =>
      parseReply(z.array(role), await azure.all('customRoles'))
        .filter((each) => each.properties.type === 'CustomRole')
        .map(({ id, properties: { roleName, permissions, assignableScopes } }) => ({
          ...refOf(id, 'global'),
          name: roleName,
          fact: {
            allowsEverything: permissions.some(({ actions }) => actions.includes('*')),
            wideScopes: sortedSet(assignableScopes.filter((scope) => WIDE_SCOPE.test(scope))),
          },
        })),
  }),
  isPlanPaid: detail({
    ...by('pricings'),
    on: 'subscription',
    read: async (azure, { resource }) => {
      azure.requireRole('pricings');
      const plans = await azure.arm
        .list('pricings', `${resource}/providers/${CALLS.pricings.type}`, pricing)
        .catch(answerOn(UNREGISTERED, null));
      const paid = plans?.map(
        (each) => [each.name, each.properties.pricingTier !== 'free'] as const,
      );
      return paid ? sortKeys(Object.fromEntries(paid)) : null;
    },
  }),
  hasMachines: hasAny('machines'),
  hasStorage: hasAny('storageAccounts'),
  hasSqlServers: hasAny('sqlServers'),
  hasVaults: hasAny('vaults'),
  exportedCategories: detail({
    ...by('logExports'),
    on: 'subscription',
    read: async (azure) =>
      sortedSet(
        parseReply(z.array(logExport), await azure.all('logExports'))
          .flatMap(({ logs }) => logs.filter(({ enabled }) => enabled))
          .flatMap(({ category, categoryGroup }) => category ?? categoryGroup ?? []),
      ),
  }),
};
