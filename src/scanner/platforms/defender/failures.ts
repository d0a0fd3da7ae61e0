import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import type { Failure } from '../../engine/requester.ts';
import {
  type ApiDialect,
  type ApiReply,
  type ApiRequest,
  failure,
} from '../../engine/token-api.ts';

export const DEFENDER_ORIGIN = 'https://api.security.microsoft.com';

/** The code of a 404 that is Defender's own, rather than a proxy's. */
export const NOT_FOUND = 'NotFound';

/** Each call, with the permission that it takes. */
const CALLS = {
  '/api/machines': 'Machine.Read',
  '/api/deviceavinfo': 'Machine.Read',
  '/api/alerts': 'Alert.Read',
  '/api/vulnerabilities': 'Vulnerability.Read',
} as const;

export type Call = keyof typeof CALLS;

const envelope = z.object({ error: z.object({ code: z.string(), message: z.string().catch('') }) });

function lacksLicence({ status, body }: ApiReply): boolean {
  const message = envelope.safeParse(body).data?.error.message ?? '';
  return (status === 401 || status === 403) && /account mode is inactive|licen[cs]e/i.test(message);
}

function explain(reply: ApiReply, { permission }: ApiRequest): Failure | undefined {
  const code = envelope.safeParse(reply.body).data?.error.code;
  const refused = (cause: Gap['cause'], message: string, cure: string, as?: string): Failure =>
    failure('never', { cause, permission, message, cure }, as);
  if (lacksLicence(reply)) {
    return refused(
      'unlicensed',
      `The tenant has no active Defender licence for ${permission}.`,
      permission === '/api/vulnerabilities'
        ? 'Vulnerabilities need Defender for Endpoint Plan 2 or Defender for Business.'
        : 'Assign a Defender for Endpoint or Defender for Business licence, and open the Defender portal once to set it up.',
    );
  }
  if (reply.status === 404 && (code === 'NotFound' || code === 'ResourceNotFound')) {
    return refused(
      'unexpected',
      `Defender found nothing at ${permission}.`,
      'Scan again later.',
      NOT_FOUND,
    );
  }
  if (reply.status !== 403) return undefined;
  return code === 'DisabledFeature'
    ? refused(
        'disabled',
        `${permission} is switched off for this tenant.`,
        'Turn the feature on in the Defender portal, under Settings, Endpoints.',
      )
    : refused(
        'denied',
        `Defender refused ${permission}.`,
        `Grant ${CALLS[permission as Call]} of WindowsDefenderATP, and sign in as someone who may view its data. A token for Microsoft Graph will not do.`,
      );
}

export const DEFENDER: ApiDialect = {
  name: 'Defender',
  origins: [DEFENDER_ORIGIN, 'https://api.securitycenter.microsoft.com'],
  refusesToken: (reply) => reply.status === 401 && !lacksLicence(reply),
  explain,
};

/** Signing in again would only bring another such token. */
export function freshTokenRefused(permission: string): Gap {
  return {
    cause: 'denied',
    permission,
    message: `Defender refused even a new token for ${permission}, as it does for a tenant without a licence.`,
    cure: 'Check in the Defender portal that the tenant has an active licence.',
  };
}
