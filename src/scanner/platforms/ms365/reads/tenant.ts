import { z } from 'zod';
import { sortBy } from '../../../engine/order.ts';
import { detail, listed, listing, type Ms365Reads } from '../define.ts';
import type { Domain, Ms365Facts } from '../facts.ts';
import { by } from '../graph/calls.ts';
import type { Graph } from '../graph/graph.ts';

const P1_PLAN = '41781fb2-bc02-4b7c-bd55-b576c07bb09d';
const P2_PLAN = 'eec0eb4f-6444-4f95-aba0-50c24d67f998';

const sku = z.object({
  capabilityStatus: z.string(),
  servicePlans: z.array(z.object({ servicePlanId: z.string() })),
});
const domain = z.object({
  id: z.string(),
  isVerified: z.boolean(),
  authenticationType: z.string(),
  passwordValidityPeriodInDays: z.number().nullable(),
});
export async function readLicences(graph: Graph): Promise<Ms365Facts['licences']> {
  const skus = await graph.list('GET /subscribedSkus', '/subscribedSkus', sku);
  const plans = skus
    // A subscription in Warning has expired, and works through its grace period.
    .filter(({ capabilityStatus }) => ['Enabled', 'Warning'].includes(capabilityStatus))
    .flatMap(({ servicePlans }) => servicePlans.map(({ servicePlanId }) => servicePlanId));
  const P2 = plans.includes(P2_PLAN);
  return { P1: P2 || plans.includes(P1_PLAN), P2 };
}

export const tenantReads: Ms365Reads<'licences' | 'domains' | 'domain'> = {
  licences: detail({ ...by('GET /subscribedSkus'), on: 'tenant', read: readLicences }),
  domains: detail({
    ...by('GET /domains'),
    on: 'tenant',
    read: async (graph) => {
      const domains = await graph.list('GET /domains', '/domains', domain);
      return sortBy(
        domains.map((one) => ({
          name: one.id.toLowerCase(),
          isVerified: one.isVerified,
          isManaged: one.authenticationType.toLowerCase() === 'managed',
          passwordDays: one.passwordValidityPeriodInDays,
        })),
        ({ name }) => name,
      );
    },
  }),
  domain: listing({
    ...by('GET /domains'),
    on: 'tenant',
    lists: 'domain',
    needs: ['domains'],
    list: async (_graph, _tenant, { domains }) =>
      domains.map((one) => listed<Domain>('domain', { id: one.name }, one)),
  }),
};
