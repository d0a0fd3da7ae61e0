import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import { claimsOf } from '../../../engine/token-claims.ts';
import { detail, type Ms365Reads } from '../define.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';

const RULES = 'GET /users/{id}/mailFolders/inbox/messageRules';

const recipients = z
  .array(
    z.object({
      emailAddress: z.object({ address: z.string().nullish(), name: z.string().nullish() }),
    }),
  )
  .nullish()
  .transform((all) =>
    // A typed-in address can come back as the name alone.
    (all ?? []).map(({ emailAddress: { address, name } }) => (address || name || '').toLowerCase()),
  );
const inboxRule = z.object({
  displayName: z.string().nullish(),
  isEnabled: z.boolean(),
  actions: z
    .object({ forwardTo: recipients, forwardAsAttachmentTo: recipients, redirectTo: recipients })
    .nullish(),
});
const claims = z.object({ roles: z.array(z.string()).default([]), scp: z.string().optional() });

async function mailboxAccess({ connection }: Graph): Promise<true> {
  const token = claimsOf(await connection.token(), claims);
  const isAppOnly = connection.isAppOnly ?? (!token || (!token.scp && token.roles.length > 0));
  const isGranted = token?.roles.some((role) => role.startsWith('MailboxSettings.Read')) ?? true;
  if (isAppOnly && isGranted) return true;
  throw new ReadError({
    cause: 'denied',
    permission: RULES,
    message: isAppOnly
      ? 'Parapet has not been granted MailboxSettings.Read, so it cannot read inbox rules.'
      : 'A signed-in admin cannot read other people’s inbox rules: only an application can.',
    cure: 'Send the admin consent link to a Global Administrator, so that Parapet scans as an application with MailboxSettings.Read.',
  });
}

export const mailboxReads: Ms365Reads<'mailboxAccess' | 'forwarding'> = {
  mailboxAccess: detail({ ...by(RULES), on: 'tenant', isTransient: true, read: mailboxAccess }),
  forwarding: detail({
    ...by(RULES),
    on: 'user',
    needs: ['user', 'mailboxAccess'],
    read: async (graph, { resource }, { user }) => {
      // A shared mailbox, or a leaver's, belongs to a disabled account and goes on forwarding.
      if (user.isGuest || !user.hasMail) return null;
      const address = path`/users/${resource}/mailFolders/inbox/messageRules`;
      const rules = await orMissing(graph.batchList(RULES, address, inboxRule));
      if (!rules) return null;
      const forwarding = rules
        .filter(({ isEnabled }) => isEnabled)
        .map(({ displayName, actions }) => ({
          rule: displayName ?? '',
          to: sortedSet(Object.values(actions ?? {}).flat()),
        }))
        .filter(({ to }) => to.length > 0);
      return sortBy(forwarding, JSON.stringify);
    },
  }),
};
