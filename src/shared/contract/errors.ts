import { z } from 'zod';

export const ERROR_STATUSES = {
  INVALID_INPUT: 400,
  INVALID_USER: 400,
  REGULAR_USER: 400,
  UNAUTHENTICATED: 401,
  WRONG_CREDENTIALS: 401,
  FORBIDDEN: 403,
  SETUP_CODE_REQUIRED: 403,
  EMAIL_NOT_VERIFIED: 403,
  PLAN_EXCLUDES: 403,
  SUBSCRIPTION_LAPSED: 403,
  NO_COMPANY_ACCESS: 403,
  PROOF_REQUIRED: 403,
  REAUTH_REQUIRED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  INTEGRATION_EXCEED: 409,
  QUOTA_EXCEED: 409,
  OAUTH_APP_MISSING: 409,
  EXPIRED: 410,
  TOO_LARGE: 413,
  CONNECTION_FAILED: 422,
  MAIL_FAILED: 422,
  RATE_LIMITED: 429,
  CANCELLED: 499,
  INTERNAL: 500,
  UNREACHABLE: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUSES;

export const apiErrorSchema = z.object({
  code: z.string().describe(`One of ${Object.keys(ERROR_STATUSES).join(', ')}; more may be added.`),
  message: z.string().describe('The cause, fit to show to a user.'),
  cure: z.string().optional().describe('What to do about it.'),
  field: z.string().optional().describe('The input field at fault, as a dotted path.'),
});

export type ApiError = z.infer<typeof apiErrorSchema>;

/** Thrown errors lose their fields on the way through IPC, so failures travel as values. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; error: ApiError };
