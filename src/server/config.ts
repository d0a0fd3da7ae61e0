import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { plan, type Plan } from '../shared/contract/company.ts';
import { VENDORS, type Vendor } from '../shared/contract/oauth.ts';
import { smtpSettings, type SmtpSettings } from '../shared/contract/operator.ts';
import { PLATFORM_CODES, type PlatformCode } from '../shared/domain/platform.ts';
import { isUnencrypted } from '../shared/domain/server-address.ts';

export type Plans = readonly [Plan, ...Plan[]];

export interface Links {
  extensionUrl?: string;
  managePlanUrl?: string;
  feedbackWebhook?: string;
}

/** Other places to reach providers at, such as a gateway or a test's stand-in. */
export interface Endpoints {
  signIn: Partial<Record<Vendor, string>>;
  api: Partial<Record<PlatformCode, string>>;
  dnsServer?: string;
}

export interface SsoSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** What the button calls it. */
  name: string;
  /** Emails here count as verified even where the provider does not say so. */
  domains: string[];
}

export interface Config {
  /** The address that people use, where it is not the one that the server listens on. */
  publicUrl?: URL;
  vaultKey?: string;
  rendererDir?: string;
  logLevel: string;
  plans: Plans;
  links: Links;
  endpoints: Endpoints;
  smtp?: SmtpSettings;
  privateHosts: string[];
  scansAtOnce: number;
  leaseMs: number;
  /** Whose X-Forwarded-For is believed, as addresses and ranges. */
  trustedProxies: string[];
  metricsToken?: string;
  allowsSignUp: boolean;
  sso?: SsoSettings;
}

const DEFAULT_PLANS: Plans = [
  {
    id: 'essential',
    type: 'ESSENTIAL',
    quotas: { connections: 100, members: 5000, clients: 2000 },
  },
  { id: 'training', type: 'TRAINING', quotas: { connections: 0, members: 5000, clients: 0 } },
];

const READ_ELSEWHERE = [
  'DATABASE_URL',
  'DATA_DIR',
  'ACCESS_TOKEN',
  'PASSPHRASE',
  'PDF_FONTS',
  'RELAUNCHED',
].map((name) => `PARAPET_${name}`);

const PLANS_FORM =
  'must be JSON like [{"id":"pro","type":"ESSENTIAL","quotas":{"connections":5,"members":50,"clients":0}}]';

const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional();

/** `name=URL,name=URL` */
function urlsBy<Name extends string>(
  names: readonly Name[],
): z.ZodType<Partial<Record<Name, string>>> {
  const error = `must look like ${names[0]}=https://gateway.example, naming ${names.join(', ')}`;
  const pair = z.tuple([z.enum(names), z.url({ protocol: /^https?$/ })]);
  return z
    .string()
    .default('')
    .transform((text) =>
      text
        .split(',')
        .filter(Boolean)
        .map((each) => each.trim().split('=')),
    )
    .refine((pairs) => pairs.every((each) => pair.safeParse(each).success), error)
    .transform((pairs) => Object.fromEntries(pairs) as Partial<Record<Name, string>>);
}

const list = z
  .string()
  .default('')
  .transform((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  );

function wholeNumber(least: number, most: number): z.ZodCoercedNumber {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error);
}

const environment = z.object({
  PARAPET_PUBLIC_URL: webUrl,
  PARAPET_EXTENSION_URL: webUrl,
  PARAPET_MANAGE_PLAN_URL: webUrl,
  PARAPET_FEEDBACK_WEBHOOK: webUrl,
  PARAPET_SIGN_IN_URLS: urlsBy(VENDORS),
  PARAPET_API_URLS: urlsBy(PLATFORM_CODES),
  PARAPET_DNS_SERVER: z
    .string()
    .regex(/^([\d.]+|\[[\da-f:]+\])(:\d+)?$/i, 'must be an IP address, with a port if it is not 53')
    .optional(),
  PARAPET_VAULT_KEY: z.string().optional(),
  PARAPET_RENDERER_DIR: z.string().optional(),
  PARAPET_LOG_LEVEL: z
    .enum(
      ['debug', 'info', 'warn', 'error', 'silent'],
      'must be debug, info, warn, error or silent',
    )
    .default('info'),
  PARAPET_PLANS: z.string().transform(parsePlans).optional(),
  PARAPET_SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: 'must look like smtp://user:password@host:587' })
    .optional(),
  PARAPET_PRIVATE_HOSTS: list,
  PARAPET_TRUSTED_PROXIES: list.refine(
    (items) => items.every((item) => ipaddr.isValid(item) || ipaddr.isValidCIDR(item)),
    'must list IP addresses or ranges, such as 10.0.0.0/8',
  ),
  PARAPET_SCANS_AT_ONCE: wholeNumber(1, 64).default(3),
  PARAPET_LEASE_SECONDS: wholeNumber(2, 600).default(20),
  PARAPET_METRICS_TOKEN: z.string().min(16, 'must have at least 16 characters').optional(),
  PARAPET_SIGN_UP: z.enum(['open', 'closed'], 'must be open or closed').default('open'),
  PARAPET_OIDC_ISSUER: webUrl.refine(
    (url) => url === undefined || !isUnencrypted(url),
    'must be an https URL',
  ),
  PARAPET_OIDC_CLIENT_ID: z.string().optional(),
  PARAPET_OIDC_CLIENT_SECRET: z.string().optional(),
  PARAPET_OIDC_NAME: z.string().default('single sign-on'),
  PARAPET_OIDC_DOMAINS: list,
  PARAPET_MAIL_FROM: z.string().optional(),
});

export function readConfig(env: Record<string, string | undefined>): Config {
  const filled = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  const { data, error } = environment.safeParse(filled);
  if (error) {
    throw new Error(
      error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(' '),
    );
  }
  return {
    publicUrl: data.PARAPET_PUBLIC_URL === undefined ? undefined : new URL(data.PARAPET_PUBLIC_URL),
    vaultKey: data.PARAPET_VAULT_KEY,
    rendererDir: data.PARAPET_RENDERER_DIR,
    privateHosts: data.PARAPET_PRIVATE_HOSTS,
    scansAtOnce: data.PARAPET_SCANS_AT_ONCE,
    leaseMs: data.PARAPET_LEASE_SECONDS * 1000,
    trustedProxies: data.PARAPET_TRUSTED_PROXIES,
    metricsToken: data.PARAPET_METRICS_TOKEN,
    allowsSignUp: data.PARAPET_SIGN_UP === 'open',
    sso: ssoOf(data),
    logLevel: data.PARAPET_LOG_LEVEL,
    plans: data.PARAPET_PLANS ?? DEFAULT_PLANS,
    links: {
      extensionUrl: data.PARAPET_EXTENSION_URL,
      managePlanUrl: data.PARAPET_MANAGE_PLAN_URL,
      feedbackWebhook: data.PARAPET_FEEDBACK_WEBHOOK,
    },
    endpoints: {
      signIn: data.PARAPET_SIGN_IN_URLS,
      api: data.PARAPET_API_URLS,
      dnsServer: data.PARAPET_DNS_SERVER,
    },
    smtp:
      data.PARAPET_SMTP_URL === undefined
        ? undefined
        : smtpOf(new URL(data.PARAPET_SMTP_URL), data.PARAPET_MAIL_FROM),
  };
}

function ssoOf(env: z.output<typeof environment>): SsoSettings | undefined {
  const { PARAPET_OIDC_ISSUER: issuer, PARAPET_OIDC_CLIENT_ID: clientId } = env;
  if (issuer === undefined && clientId === undefined) return undefined;
  if (issuer === undefined || clientId === undefined) {
    throw new Error('PARAPET_OIDC_ISSUER and PARAPET_OIDC_CLIENT_ID must be set together.');
  }
  return {
    issuer,
    clientId,
    clientSecret: env.PARAPET_OIDC_CLIENT_SECRET,
    name: env.PARAPET_OIDC_NAME,
    domains: env.PARAPET_OIDC_DOMAINS,
  };
}

/** A misspelt setting would otherwise be ignored in silence. */
export function strangeSettings(env: Record<string, string | undefined>): string[] {
  return Object.keys(env).filter(
    (name) =>
      name.startsWith('PARAPET_') && !(name in environment.shape) && !READ_ELSEWHERE.includes(name),
  );
}

function parsePlans(text: string, context: z.RefinementCtx): Plans {
  try {
    return z.tuple([plan], plan).parse(JSON.parse(text));
  } catch {
    context.addIssue(PLANS_FORM);
    return z.NEVER;
  }
}

function smtpOf(url: URL, from: string | undefined): SmtpSettings {
  if (from === undefined || !smtpSettings.shape.from.safeParse(from).success) {
    throw new Error(
      'PARAPET_SMTP_URL needs PARAPET_MAIL_FROM, such as "Parapet <parapet@example.com>".',
    );
  }
  const isTls = url.protocol === 'smtps:';
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || (isTls ? 465 : 587),
    security: isTls ? 'tls' : url.searchParams.get('tls') === 'off' ? 'none' : 'starttls',
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    from,
  };
}
