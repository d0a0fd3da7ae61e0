import type { ApiError, ErrorCode } from '../shared/contract/errors.ts';

/** An expected failure. Its message goes to the user. */
export class AppError extends Error {
  readonly code: ErrorCode;
  readonly details: Pick<ApiError, 'cure' | 'field'>;

  constructor(code: ErrorCode, message: string, details: Pick<ApiError, 'cure' | 'field'> = {}) {
    super(message);
    this.name = 'AppError';
    this.code = code;
    this.details = details;
  }
}
