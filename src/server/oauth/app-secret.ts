import { z } from 'zod';
import { jsonColumn } from '../db/json-column.ts';
import type { OAuthApps } from '../db/oauth-schema.ts';
import type { Vault } from '../vault.ts';

const appSecret = z.object({
  value: z.string(),
  /** The company whose people typed it: a provider, even where the app serves one client. */
  givenBy: z.string(),
});

export type AppSecret = z.infer<typeof appSecret>;

const secretColumn = jsonColumn(appSecret);

export function sealAppSecret(secret: AppSecret, appId: string, vault: Vault): string {
  return vault.seal(secretColumn.write(secret), appId);
}

/** Undefined if there is none, or the key has changed. */
export function openAppSecret({ id, secret }: OAuthApps, vault: Vault): AppSecret | undefined {
  const text = vault.open(secret ?? '', id);
  return text === null ? undefined : secretColumn.read(text);
}
