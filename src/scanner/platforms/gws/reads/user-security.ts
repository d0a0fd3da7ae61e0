import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import type { AssetRef } from '../../../engine/read.ts';
import { by, detail, type GwsReads } from '../define.ts';

const appPassword = z.object({ codeId: z.number(), name: z.string().optional() });
const token = z.object({
  clientId: z.string(),
  displayText: z.string().optional(),
  scopes: z.array(z.string()),
});

function pathOf({ externalId }: AssetRef, collection: string): string {
  return `/users/${encodeURIComponent(externalId)}/${collection}`;
}

export const userSecurityReads: GwsReads<'appPasswords' | 'apps'> = {
  appPasswords: detail({
    ...by('directory.asps.list'),
    on: 'user',
    needs: ['user'],
    read: async (google, asset, { user }) => {
      if (user.isActive === false) return null;
      const passwords = await google.listPerUser(
        { call: 'directory.asps.list', path: pathOf(asset, 'asps') },
        appPassword,
      );
      return passwords.map(({ codeId, name }) => name || `number ${codeId}`).sort();
    },
  }),
  apps: detail({
    ...by('directory.tokens.list'),
    on: 'user',
    needs: ['user'],
    read: async (google, asset, { user }) => {
      if (user.isActive === false) return null;
      const tokens = await google.listPerUser(
        { call: 'directory.tokens.list', path: pathOf(asset, 'tokens') },
        token,
      );
      return sortBy(tokens, ({ clientId, displayText }) => `${displayText} ${clientId}`)
        .filter(({ clientId }) => clientId !== google.clientId)
        .map(({ clientId, displayText, scopes }) => ({
          name: displayText || clientId,
          scopes: sortedSet(scopes),
        }));
    },
  }),
};
