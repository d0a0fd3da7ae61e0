import { z } from 'zod';
import { listMembers } from '../contract/members.ts';
import { listClients, listPortfolioRules } from '../contract/portfolio.ts';
import { listProviderInvites } from '../contract/providers.ts';
import { agedGrade } from './ages.ts';
import { definePart } from './part.ts';

export const portfolioPart = definePart({
  name: 'portfolio',
  path: '/api/v1/company/managed-companies/sync',
  summary: "For offline review: a provider's clients, their failing rules, and its staff",
  ownCompanyOnly: true,
  document: z.object({
    clients: listClients.output,
    rules: listPortfolioRules.output,
    staff: listMembers.output,
    invites: listProviderInvites.output,
  }),
  answers: (answer) => [
    answer(listClients, ({ isIncludedOpportunity }, { clients }, { now }) => ({
      ...clients,
      companies: clients.companies.map(({ posture, ...client }) => ({
        ...client,
        posture:
          posture && isIncludedOpportunity
            ? { ...posture, grade: agedGrade(posture.grade, posture.lastScanAt, now) }
            : null,
      })),
    })),
    answer(listPortfolioRules, (_input, { rules }) => rules),
    answer(listMembers, (_input, { staff }) => staff),
    answer(listProviderInvites, (_input, { invites }) => invites),
  ],
});
