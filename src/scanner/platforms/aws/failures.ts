import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import { ReadError } from '../../engine/read.ts';
import { type Failure, StalledError } from '../../engine/requester.ts';
import { type Call, partsOf, permissionOf } from './calls.ts';

const DENIED = /^(AccessDenied|Unauthorized|AuthorizationError|AllAccessDisabled|Forbidden)/;
const EXPIRED = /^(ExpiredToken|RequestExpired|TokenRefreshRequired)/;
const UNRECOGNISED =
  /^(AuthFailure|InvalidClientTokenId|UnrecognizedClient|InvalidAccessKeyId|InvalidToken$)/;
const THROTTLED =
  /Throttl|^((Request|Bandwidth)?LimitExceeded|SlowDown|TooManyRequests|ProvisionedThroughputExceeded|PriorRequestNotComplete)/;
const SKEWED =
  /^(AuthFailure|InvalidSignature|Request(Expired|InTheFuture|TimeTooSkewed)|SignatureDoesNotMatch)/;
const NOT_SUBSCRIBED = /^(OptInRequired|SubscriptionRequired|NotSignedUp)/;

const sdkError = z.object({
  name: z.string().catch('Error'),
  message: z.string().catch(''),
  code: z.string().optional().catch(undefined),
  $metadata: z
    .object({ httpStatusCode: z.number().optional(), clockSkewCorrected: z.boolean().optional() })
    .optional()
    .catch(undefined),
  $response: z
    .object({ headers: z.record(z.string(), z.string()) })
    .optional()
    .catch(undefined),
});

/** The gap for a call that the credentials may not make. */
export function deniedGap(call: Call, isByOrganization = false): Gap {
  const permission = permissionOf(call);
  return {
    cause: 'denied',
    permission,
    message: `AWS denied ${named(call)}.`,
    cure: isByOrganization
      ? `A service control policy blocks it. Exempt Parapet's role from that policy, or leave out the regions that it closes.`
      : `Allow ${permission} to the role or user that Parapet uses, and check that no resource policy denies it.`,
  };
}

function named(call: Call): string {
  const permission = permissionOf(call);
  const [, action] = partsOf(call);
  return permission.endsWith(`:${action}`) ? permission : `${permission} (the ${action} call)`;
}

/**
 * Turns an SDK error into a gap. AWS's own message is left out: it holds request ids, which would
 * make two scans of the same account differ.
 */
export function explainFailure(call: Call, error: unknown): Failure {
  const parsed = sdkError.parse(error instanceof Object ? error : {});
  const { message, code, $metadata, $response } = parsed;
  // Where the SDK could not parse an error's body, a header may still name the error.
  const name =
    parsed.name === 'SyntaxError'
      ? ($response?.headers['x-amzn-errortype']?.split(':')[0] ?? 'an error')
      : parsed.name;
  const status = $metadata?.httpStatusCode;
  const what = named(call);
  const failure = (
    retry: Failure['retry'],
    cause: Gap['cause'],
    text: string,
    cure: string,
  ): Failure => ({
    retry,
    error: new ReadError({ cause, permission: permissionOf(call), message: text, cure }, name),
  });
  const checkNetwork = 'Check the network connection and any proxy or firewall, then scan again.';

  if (error instanceof ConnectionError) {
    return failure(
      'never',
      'expired',
      `The credentials could not be renewed for ${what}. ${error.message}`,
      error.cure,
    );
  }
  if (error instanceof StalledError) {
    return failure('stalled', 'unreachable', `AWS did not answer ${what} in time.`, checkNetwork);
  }
  if ($metadata?.clockSkewCorrected && SKEWED.test(name)) {
    // The SDK has taken the time from the reply, and will sign the next attempt with it.
    const skewed = `AWS refused ${what}, because this computer’s clock is wrong.`;
    return failure(
      'transient',
      'unexpected',
      skewed,
      'Set the clock to the right time, then try again.',
    );
  }
  if (THROTTLED.test(name) || status === 429) {
    return failure(
      'throttled',
      'throttled',
      `AWS kept throttling ${what}.`,
      'Scan again when the account is less busy.',
    );
  }
  if (EXPIRED.test(name)) {
    return failure(
      'never',
      'expired',
      `The credentials expired before ${what}.`,
      'Sign in to AWS again or enter new keys, then scan again.',
    );
  }
  if (UNRECOGNISED.test(name)) {
    return failure(
      'never',
      'disabled',
      `AWS did not accept the credentials for ${what} (${name}).`,
      'Check that the region is enabled for this account, and that the keys are still active.',
    );
  }
  if (NOT_SUBSCRIBED.test(name)) {
    return failure(
      'never',
      'disabled',
      `The account is not signed up for the service behind ${what}.`,
      'Finish activating the account or the service in the AWS console.',
    );
  }
  if (DENIED.test(name) || status === 403) {
    const gap = deniedGap(call, message.includes('service control policy'));
    return { retry: 'never', error: new ReadError(gap, name) };
  }
  if (code !== undefined && (status === undefined || status < 300)) {
    return failure(
      'transient',
      'unreachable',
      `The connection for ${what} failed (${code}).`,
      checkNetwork,
    );
  }
  const answer =
    status === undefined || status < 300
      ? 'a reply that could not be read'
      : `${name} (HTTP ${status})`;
  // S3 says that a request timed out with status 400.
  const isLate = status === 408 || name.startsWith('RequestTimeout');
  const isFinal = status !== undefined && status >= 300 && status < 500 && !isLate;
  return failure(
    isFinal ? 'never' : 'transient',
    'unexpected',
    `AWS answered ${what} with ${answer}.`,
    'Scan again. If it happens again, check that the service is offered in this region.',
  );
}

/** For `.catch`, where one of these error codes is an answer: the thing is not set. */
export function nullOn(...codes: string[]): (error: unknown) => null {
  return (error) => {
    if (error instanceof ReadError && codes.includes(error.code)) return null;
    throw error;
  };
}

/** A field that AWS always sends. Taking its absence for "none" could turn into a pass. */
export function required<Reply, Field extends keyof Reply & string>(
  reply: Reply,
  field: Field,
): NonNullable<Reply[Field]> {
  const value = reply[field];
  if (value === undefined || value === null) throw new Error(`it has no ${field}.`);
  return value;
}

/** For `.catch`, where there is a way on without the answer. */
export function nullIfUnread(error: unknown): null {
  if (error instanceof ReadError) return null;
  throw error;
}
