import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import type { Failure } from '../../engine/requester.ts';
import { type ApiReply, failure, retryAfterMs } from '../../engine/token-api.ts';

/** What it takes to make a call, for the cure when it is refused. */
export interface GoogleCall {
  permission: string;
  /** As the Cloud console's library names it. */
  api: string;
  scope: string;
  role: string;
  /** The least time between two of these calls. */
  pauseMs: number;
}

/** The `code` of the ReadError for each refusal that callers tell apart. */
export const REFUSALS = { scope: 'scope-missing', role: 'forbidden' } as const;

const MOST_QUOTED = 200;
const DISABLED = ['SERVICE_DISABLED', 'accessNotConfigured'];
const SCOPE_MISSING = ['ACCESS_TOKEN_SCOPE_INSUFFICIENT', 'insufficientPermissions'];
const THROTTLED = [
  'RATE_LIMIT_EXCEEDED',
  'rateLimitExceeded',
  'userRateLimitExceeded',
  'quotaExceeded',
];

const causes = z.array(z.object({ reason: z.string().optional() })).default([]);
const envelope = z.object({
  error: z.object({ message: z.string().default(''), errors: causes, details: causes }),
});

/** Reads the error envelope that Google's APIs share. Undefined leaves a reply to its status. */
export function explainGoogleError(reply: ApiReply, call: GoogleCall): Failure | undefined {
  const { status, headers, body } = reply;
  const { permission, api, scope, role, pauseMs } = call;
  if (status < 400 || status >= 500 || status === 408) return undefined;
  const error = envelope.safeParse(body).data?.error;
  const { message = '', errors = [], details = [] } = error ?? {};
  const isAmong = (reasons: string[]): boolean =>
    [...errors, ...details].some(({ reason = '' }) => reasons.includes(reason));
  const gap = (cause: Gap['cause'], text: string, cure: string): Gap => ({
    cause,
    permission,
    message: text,
    cure,
  });

  if (isAmong(['dailyLimitExceeded'])) {
    const text = `The day's quota of the ${api} is used up.`;
    return failure('never', gap('throttled', text, 'Scan again tomorrow.'));
  }
  if (status === 429 || isAmong(THROTTLED)) {
    const text = `Google kept throttling ${permission}.`;
    const isMinuteSpent = /per minute/i.test(message) || isAmong(['userRateLimitExceeded']);
    const asked = retryAfterMs(headers.get('retry-after'));
    return {
      ...failure('throttled', gap('throttled', text, 'Scan again later.')),
      isMinuteSpent,
      retryAfterMs: isMinuteSpent ? asked : Math.max(asked ?? 0, pauseMs),
    };
  }
  if (isAmong(DISABLED)) {
    const cure = `Enable the ${api} in the Google Cloud project that holds Parapet's OAuth client.`;
    return failure('never', gap('disabled', `The ${api} is not enabled.`, cure));
  }
  if (isAmong(SCOPE_MISSING) || /insufficient authentication scopes/i.test(message)) {
    const text = `The sign-in did not grant ${scope}.`;
    const cure = `Re-authenticate, and allow ${scope}.`;
    return failure('never', gap('denied', text, cure), REFUSALS.scope);
  }
  const said = message ? `: ${message.slice(0, MOST_QUOTED).replace(/\.$/, '')}` : '';
  const text = `Google refused ${permission} with status ${status}${said}.`;
  return status === 403
    ? failure('never', gap('denied', text, `Re-authenticate as ${role}.`), REFUSALS.role)
    : failure(
        'never',
        gap('unexpected', text, `Scan again. If it lasts, re-authenticate as ${role}.`),
        // A 404 that is not Google's, such as a proxy's page, must not count as a deletion.
        error && String(status),
      );
}
