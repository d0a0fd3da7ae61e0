import { z } from 'zod';
import { sortBy, sortedSet } from '../../engine/order.ts';
import type { AuditSettings, Grant } from './facts.ts';

const texts = z.array(z.string()).default([]);

export function isEveryone({ member }: Pick<Grant, 'member'>): boolean {
  return member === 'allUsers' || member === 'allAuthenticatedUsers';
}

export function sortGrants<Item extends Grant>(grants: readonly Item[]): Item[] {
  return sortBy(grants, ({ member, role, isConditional }) => `${member} ${role} ${isConditional}`);
}

export function mergeAudit(all: readonly AuditSettings[]): AuditSettings {
  return {
    logTypes: sortedSet(all.flatMap(({ logTypes }) => logTypes)),
    exempted: sortedSet(all.flatMap(({ exempted }) => exempted)),
  };
}

const binding = z.object({ role: z.string(), members: texts, condition: z.object({}).optional() });
const auditConfig = z.object({
  service: z.string(),
  auditLogConfigs: z.array(z.object({ logType: z.string(), exemptedMembers: texts })).default([]),
});

/** An IAM policy. An empty one has only its etag, which tells it from a reply of another kind. */
export const policySchema = z
  .object({
    etag: z.string(),
    bindings: z.array(binding).default([]),
    auditConfigs: z.array(auditConfig).default([]),
  })
  .transform(({ bindings, auditConfigs }) => ({
    grants: sortGrants(
      bindings.flatMap(({ role, members, condition }) =>
        members.map((member) => ({ role, member, isConditional: condition !== undefined })),
      ),
    ),
    audit: mergeAudit(
      auditConfigs
        .filter(({ service }) => service === 'allServices')
        .flatMap(({ auditLogConfigs }) => auditLogConfigs)
        .map(({ logType, exemptedMembers }) => ({
          logTypes: [logType],
          exempted: exemptedMembers,
        })),
    ),
  }));

export const publicGrants = policySchema.transform(({ grants }) => grants.filter(isEveryone));
