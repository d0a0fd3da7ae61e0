import { z } from 'zod';
import { SIGN_IN_PLATFORMS } from '../../shared/contract/oauth.ts';
import type { Vault } from '../vault.ts';

const begun = z.object({ companyId: z.string(), userId: z.string(), expiresAt: z.number() });

const STATES = {
  signIn: begun.extend({
    id: z.string(),
    platform: z.enum(SIGN_IN_PLATFORMS),
    appId: z.string(),
    redirectUri: z.string(),
    isConfidential: z.boolean(),
    verifier: z.string(),
    optionalScopes: z.array(z.string()),
    /** The source that is being re-authorized. */
    sourceId: z.string().optional(),
  }),
  consent: begun.extend({ tenant: z.string() }),
};

type Purpose = keyof typeof STATES;

export type State<Of extends Purpose> = z.infer<(typeof STATES)[Of]>;

/** What was begun travels encrypted in `state`, so asking for a link stores nothing. */
export function sealState<Of extends Purpose>(vault: Vault, purpose: Of, state: State<Of>): string {
  return vault.seal(JSON.stringify(state), `oauth state: ${purpose}`);
}

export function openState<Of extends Purpose>(
  vault: Vault,
  purpose: Of,
  sealed: string | null,
): State<Of> | undefined {
  const text = vault.open(sealed ?? '', `oauth state: ${purpose}`);
  return text === null ? undefined : (STATES[purpose].parse(JSON.parse(text)) as State<Of>);
}
