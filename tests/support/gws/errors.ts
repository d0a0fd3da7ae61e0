export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

function error(code: number, status: string, message: string, more: object = {}): Reply {
  return { status: code, body: { error: { code, message, status, ...more } } };
}

function reasons(legacy: string, info?: string) {
  return {
    errors: [{ domain: 'global', reason: legacy }],
    ...(info && {
      details: [{ '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: info }],
    }),
  };
}

export const GOOGLE_ERRORS = {
  expired: error(401, 'UNAUTHENTICATED', 'Invalid Credentials', reasons('authError')),
  notAdmin: error(
    403,
    'PERMISSION_DENIED',
    'Not Authorized to access this resource/api',
    reasons('forbidden'),
  ),
  noScope: error(
    403,
    'PERMISSION_DENIED',
    'Request had insufficient authentication scopes.',
    reasons('insufficientPermissions', 'ACCESS_TOKEN_SCOPE_INSUFFICIENT'),
  ),
  apiOff: error(
    403,
    'PERMISSION_DENIED',
    'The API has not been used in project 1 before or it is disabled.',
    reasons('accessNotConfigured', 'SERVICE_DISABLED'),
  ),
  rateLimit: error(403, 'PERMISSION_DENIED', 'Rate Limit', reasons('userRateLimitExceeded')),
  tooManyAtOnce: error(429, 'RESOURCE_EXHAUSTED', 'Rate Limit', reasons('rateLimitExceeded')),
  quota: error(429, 'RESOURCE_EXHAUSTED', "Quota exceeded for limit 'Requests per minute'."),
  invalid: error(400, 'INVALID_ARGUMENT', 'Invalid Input', reasons('invalid')),
  notFound: error(404, 'NOT_FOUND', 'Resource Not Found: userKey', reasons('notFound')),
  down: error(503, 'UNAVAILABLE', 'The service is currently unavailable.'),
};
