import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import { gapOf } from '../../engine/read.ts';
import type { Failure } from '../../engine/requester.ts';
import { type ApiDialect, type ApiReply, failure } from '../../engine/token-api.ts';

export const SLACK_ORIGIN = 'https://slack.com';
export const AS_ADMIN = 'Re-authenticate as an admin or owner of the workspace.';

/** Each method that is called, with the scope that it takes. */
export const METHODS = {
  'auth.test': null,
  'team.info': 'team:read',
  'users.list': 'users:read',
  'users.info': 'users:read',
  'team.accessLogs': 'admin',
  'team.integrationLogs': 'admin',
} as const;

export type Method = keyof typeof METHODS;

const REFUSED_TOKEN = [
  'invalid_auth',
  'not_authed',
  'token_revoked',
  'token_expired',
  'account_inactive',
];
const REFUSED_CALLER = [
  'no_permission',
  'not_admin',
  'not_an_admin',
  'not_authorized',
  'access_denied',
  'accesslimited',
  'not_allowed_token_type',
  'team_access_not_granted',
  'two_factor_setup_required',
];
const PASSING = ['fatal_error', 'internal_error', 'request_timeout', 'service_unavailable'];

const envelope = z.object({ ok: z.boolean(), error: z.string().optional() });

export function missingScope(scope: string, permission: string): Gap {
  return {
    cause: 'denied',
    permission,
    message: `Parapet was not granted Slack’s ${scope} scope.`,
    cure:
      scope === 'admin'
        ? 'Re-authenticate, and grant the optional admin scope. It is not read-only, although Parapet only reads with it.'
        : `Re-authenticate, and grant ${scope}.`,
  };
}

function explain({ status, body }: ApiReply, permission: Method): Failure | undefined {
  if (status !== 200 || body === undefined) return undefined;
  const reply = envelope.safeParse(body).data;
  if (!reply) return failure('never', gapOf('ok is missing.', permission));
  if (reply.ok) return undefined;

  const code = reply.error?.slice(0, 80) ?? 'no reason';
  const said = `Slack answered ${permission} with ${code}.`;
  const failed = (
    retry: Failure['retry'],
    cause: Gap['cause'],
    cure: string,
    message = said,
  ): Failure => failure(retry, { cause, permission, message, cure }, code);
  const scope = METHODS[permission];
  if (code === 'missing_scope' && scope)
    return failure('never', missingScope(scope, permission), code);
  if (code === 'paid_only') {
    const message = `Slack offers ${permission} only on paid plans.`;
    return failed('never', 'unlicensed', 'Upgrade the workspace to a paid Slack plan.', message);
  }
  if (REFUSED_CALLER.includes(code)) return failed('never', 'denied', AS_ADMIN);
  if (code === 'ratelimited') return failed('throttled', 'throttled', 'Scan again later.');
  if (PASSING.includes(code)) return failed('transient', 'unreachable', 'Scan again later.');
  return failed(
    'never',
    'unexpected',
    'Scan again. If it happens again, report it to the Parapet project.',
  );
}

export const SLACK: ApiDialect = {
  name: 'Slack',
  origins: [SLACK_ORIGIN],
  refusesToken: ({ status, body }) =>
    status === 401 || REFUSED_TOKEN.includes(envelope.safeParse(body).data?.error ?? ''),
  explain: (reply, { permission }) => explain(reply, permission as Method),
};
