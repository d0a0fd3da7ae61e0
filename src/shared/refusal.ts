import type { ApiError, ErrorCode, Outcome } from './contract/errors.ts';

export function refusal(code: ErrorCode, message: string, cure?: string): Outcome<never> {
  return { ok: false, error: { code, message, ...(cure !== undefined && { cure }) } };
}

/** An expected failure, fit to show to the user. */
export class Refusal extends Error {
  readonly reason: ApiError;

  constructor(code: ErrorCode, message: string, details: Pick<ApiError, 'cure' | 'field'> = {}) {
    super(message);
    this.reason = { code, message, ...details };
  }
}
