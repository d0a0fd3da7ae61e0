import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { ERROR_STATUSES, type ApiError, type ErrorCode } from '../../shared/contract/errors.ts';
import { AppError } from '../app-error.ts';
import { DatabaseLost, isDiskFull } from '../db/trouble.ts';

export const BODY_LIMIT_MB = 8;

export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const answer = describeError(error, request);
  void reply.status(ERROR_STATUSES[answer.code]).type('application/json').send(answer);
}

export function describeError(
  error: FastifyError,
  request: FastifyRequest,
): ApiError & { code: ErrorCode } {
  const { code, message, details } = expected(error) ?? unexpected(error, request);
  return { code, message, ...details };
}

function expected(error: FastifyError): AppError | undefined {
  if (error instanceof AppError) return error;
  if (error instanceof ConnectionError) {
    return new AppError('CONNECTION_FAILED', error.message, { cure: error.cure });
  }
  if (error.name === 'AbortError') return new AppError('CANCELLED', 'The request was cancelled.');
  if (error.statusCode === 413) {
    return new AppError('TOO_LARGE', `A request may hold at most ${BODY_LIMIT_MB} MB.`);
  }
  if (error instanceof DatabaseLost) {
    return new AppError('UNREACHABLE', 'The server cannot reach its database.', {
      cure: 'Try again in a moment. If you changed something, check whether it was saved.',
    });
  }
  if (isDiskFull(error)) {
    return new AppError('INTERNAL', 'The disk is full, so nothing was changed.', {
      cure: 'Free some space and try again.',
    });
  }
  const isBadRequest = error.statusCode !== undefined && error.statusCode < 500;
  return isBadRequest ? invalidInput(error) : undefined;
}

function invalidInput(error: FastifyError): AppError {
  const issue = hasZodFastifySchemaValidationErrors(error) ? error.validation[0] : undefined;
  if (!issue?.message) return new AppError('INVALID_INPUT', error.message);
  const field = issue.instancePath.split('/').filter(Boolean).join('.');
  // The contract's own messages are sentences that name their field; zod's are not.
  const namesField = field === '' || /[.!]$/.test(issue.message);
  return new AppError('INVALID_INPUT', namesField ? issue.message : `${field}: ${issue.message}.`, {
    field: field || undefined,
  });
}

function unexpected(error: FastifyError, request: FastifyRequest): AppError {
  request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed.');
  return new AppError('INTERNAL', 'Something went wrong!', {
    cure: "Try again. If it repeats, the server's log has the details.",
  });
}
