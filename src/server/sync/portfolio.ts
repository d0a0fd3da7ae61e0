import type { z } from 'zod';
import { listMembers } from '../../shared/contract/members.ts';
import { listClients, listPortfolioRules } from '../../shared/contract/portfolio.ts';
import { listProviderInvites } from '../../shared/contract/providers.ts';
import { portfolioPart } from '../../shared/offline/portfolio.ts';
import { memberHandlers } from '../members/routes.ts';
import { portfolioHandlers } from '../portfolio/routes.ts';
import { clientInviteHandlers } from '../providers/invite-routes.ts';
import type { PartReader } from './part-reader.ts';

export const portfolioReader: PartReader<z.infer<typeof portfolioPart.document>> = {
  part: portfolioPart,
  appliesTo: (company) => company.provider_application === 'approved',
  revision: 'content',
  read: (look) =>
    look(async ({ ask }) => {
      const clients = await ask(portfolioHandlers, listClients, {});
      // A copy that showed a scan under way would show it for ever.
      for (const { posture } of clients.companies) if (posture) posture.scanning = 0;
      return {
        clients,
        rules: await ask(portfolioHandlers, listPortfolioRules, {}),
        staff: await ask(memberHandlers, listMembers, {}),
        invites: await ask(clientInviteHandlers, listProviderInvites, {}),
      };
    }),
};
