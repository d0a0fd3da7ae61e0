import { z } from 'zod';
import { MINUTE } from '../../shared/domain/time.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { Vault } from '../vault.ts';
import type { Tokens } from './client.ts';

export const grantSchema = z.object({
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  renewAt: z.number().optional(),
});

/** A source's tokens, which are sealed in its `secret`. */
export type Grant = z.infer<typeof grantSchema>;

const grantColumn = jsonColumn(grantSchema);

const RENEW_EARLY = 2 * MINUTE;

/** Google sends no new refresh token, and the earlier one stays good. */
export function grantOf(tokens: Tokens, now: number, earlier?: Grant): Grant {
  const lifetime = tokens.expiresInSeconds === undefined ? null : tokens.expiresInSeconds * 1000;
  return {
    accessToken: tokens.accessToken,
    refreshToken: tokens.refreshToken ?? earlier?.refreshToken,
    renewAt: lifetime === null ? undefined : now + Math.max(lifetime / 2, lifetime - RENEW_EARLY),
  };
}

export function sealGrant(grant: Grant, sourceId: string, vault: Vault): string {
  return vault.seal(grantColumn.write(grant), sourceId);
}

/** Undefined when the key has changed. */
export function openGrant(
  { id, secret }: Pick<Row<'sources'>, 'id' | 'secret'>,
  vault: Vault,
): Grant | undefined {
  const text = vault.open(secret ?? '', id);
  return text === null ? undefined : grantColumn.read(text);
}
