import { z } from 'zod';

const optional = <Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> | undefined> =>
  z.preprocess((value) => (value === '' ? undefined : value), schema.optional());

const environment = z.object({
  PARAPET_PUBLIC_URL: optional(
    z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
  ),
  PARAPET_VAULT_KEY: optional(z.string()),
  PARAPET_RENDERER_DIR: optional(z.string()),
  PARAPET_CONNECTION_QUOTA: optional(
    z.coerce.number('must be a number').int('must be whole').min(0, 'must not be negative'),
  ),
  PARAPET_LOG_LEVEL: optional(
    z.enum(
      ['debug', 'info', 'warn', 'error', 'silent'],
      'must be debug, info, warn, error or silent',
    ),
  ),
});

export interface Config {
  /** The address that people use, where it is not the one that the server listens on. */
  publicUrl?: URL;
  vaultKey?: string;
  rendererDir?: string;
  /** Accounts per company and platform. */
  connectionQuota: number;
  logLevel: string;
}

export function readConfig(env: Record<string, string | undefined>): Config {
  const { data, error } = environment.safeParse(env);
  if (error) {
    throw new Error(
      error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(' '),
    );
  }
  return {
    publicUrl: data.PARAPET_PUBLIC_URL === undefined ? undefined : new URL(data.PARAPET_PUBLIC_URL),
    vaultKey: data.PARAPET_VAULT_KEY,
    rendererDir: data.PARAPET_RENDERER_DIR,
    connectionQuota: data.PARAPET_CONNECTION_QUOTA ?? 100,
    logLevel: data.PARAPET_LOG_LEVEL ?? 'info',
  };
}
