import type { z } from 'zod';

/** Undefined unless the token is a JWT with such claims. Nothing is verified: the provider does that. */
export function claimsOf<Claims>(token: string, schema: z.ZodType<Claims>): Claims | undefined {
  try {
    const [, payload = ''] = token.split('.');
    return schema.parse(JSON.parse(Buffer.from(payload, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
