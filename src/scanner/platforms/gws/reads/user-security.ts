import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import { by, detail, type GwsReads } from '../define.ts';
import { REFUSALS } from '../../google/errors.ts';

const appPassword = z.object({ codeId: z.number(), name: z.string().optional() });
const token = z.object({
  clientId: z.string(),
  displayText: z.string().optional(),
  scopes: z.array(z.string()),
});

function pathOf(id: string, collection: string): string {
  return `/users/${encodeURIComponent(id)}/${collection}`;
}

export const userSecurityReads: GwsReads<'securityScope' | 'appPasswords' | 'apps'> = {
  // The scope is optional, so one user is tried before every user is asked about.
  securityScope: detail({
    ...by('directory.asps.list'),
    on: 'customer',
    needs: ['directory'],
    isTransient: true,
    read: async (google, _customer, { directory: [anyone] }) => {
      const path = pathOf(anyone?.id ?? '', 'asps');
      await google
        .get({ call: 'directory.asps.list', path }, z.unknown())
        .catch((error: unknown) => {
          if (error instanceof ReadError && error.code === REFUSALS.scope) throw error;
        });
      return true as const;
    },
  }),
  appPasswords: detail({
    ...by('directory.asps.list'),
    on: 'user',
    needs: ['user'],
    read: async (google, asset, { user }) => {
      if (user.isActive === false) return null;
      const passwords = await google.list(
        { call: 'directory.asps.list', path: pathOf(asset.externalId, 'asps') },
        'items',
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
      const tokens = await google.list(
        { call: 'directory.tokens.list', path: pathOf(asset.externalId, 'tokens') },
        'items',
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
