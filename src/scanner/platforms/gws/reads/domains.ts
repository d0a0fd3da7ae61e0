import { z } from 'zod';
import { tenantDomainVendor } from '../../../../shared/domain/domain-name.ts';
import { sortedSet } from '../../../engine/order.ts';
import { by, detail, type GwsReads } from '../define.ts';

const CALL = 'directory.domains.list';

const name = z.string().toLowerCase();
const alias = z.object({ domainAliasName: name, verified: z.boolean() });
const domain = z.object({
  domainName: name,
  verified: z.boolean(),
  domainAliases: z.array(alias).default([]),
});

export const domainReads: GwsReads<'domains'> = {
  domains: detail({
    ...by(CALL),
    on: 'customer',
    read: async (google) => {
      const { domains } = await google.get(
        { call: CALL, path: '/customer/my_customer/domains' },
        z.object({ domains: z.array(domain).min(1) }),
      );
      const names = domains.flatMap(({ domainName, verified, domainAliases }) => [
        ...(verified ? [domainName] : []),
        ...domainAliases.filter((each) => each.verified).map((each) => each.domainAliasName),
      ]);
      return sortedSet(names.filter((each) => !tenantDomainVendor(each)));
    },
  }),
};
