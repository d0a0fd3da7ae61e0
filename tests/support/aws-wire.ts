import type { IncomingMessage } from 'node:http';

export interface AwsRequest {
  /** Such as s3:GetBucketAcl, as in the scanner's table of calls. */
  call: string;
  region: string;
  method: string;
  url: string;
  body: string;
  accessKeyId: string;
}

export interface AwsReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const SERVICES_BY_SIGNING_NAME: Record<string, string> = {
  'access-analyzer': 'accessanalyzer',
  elasticfilesystem: 'efs',
  elasticloadbalancing: 'elbv2',
};

/** The REST services name no action: it is the method and path, as in their API references. */
const ROUTES: [string, RegExp][] = [
  ['s3control:GetPublicAccessBlock', /^s3 GET \/v20180820\/configuration\/publicAccessBlock/],
  ['s3:ListBuckets', /^s3 GET \/(\?|$)/],
  ['s3:GetBucketAcl', /^s3 GET .*\?acl\b/],
  ['s3:GetBucketLocation', /^s3 GET .*\?location\b/],
  ['s3:GetBucketLogging', /^s3 GET .*\?logging\b/],
  ['s3:GetBucketPolicy', /^s3 GET .*\?policy\b/],
  ['s3:GetBucketVersioning', /^s3 GET .*\?versioning\b/],
  ['s3:GetPublicAccessBlock', /^s3 GET .*\?publicAccessBlock\b/],
  ['accessanalyzer:ListAnalyzers', /^accessanalyzer GET \/analyzer(\?|$)/],
  ['account:GetAlternateContact', /^account POST \/getAlternateContact$/],
  ['efs:DescribeFileSystems', /^efs GET \/2015-02-01\/file-systems(\?|$)/],
  ['eks:ListClusters', /^eks GET \/clusters(\?|$)/],
  ['eks:DescribeCluster', /^eks GET \/clusters\/[^/]+$/],
  ['guardduty:ListDetectors', /^guardduty GET \/detector(\?|$)/],
  ['guardduty:GetDetector', /^guardduty GET \/detector\/[^/]+$/],
  ['lambda:ListFunctions', /^lambda GET \/2015-03-31\/functions\/?(\?|$)/],
  ['lambda:GetFunctionConfiguration', /^lambda GET .*\/configuration$/],
  ['lambda:GetPolicy', /^lambda GET .*\/policy$/],
  ['securityhub:DescribeHub', /^securityhub GET \/accounts$/],
];

export function identifyRequest(
  { method = '', url = '', headers }: IncomingMessage,
  body: string,
): AwsRequest {
  const [, accessKeyId = '', region = '', signer = ''] =
    /Credential=([^/]*)\/\d+\/([^/]*)\/([^/]*)/.exec(headers.authorization ?? '') ?? [];
  const service = SERVICES_BY_SIGNING_NAME[signer] ?? signer;
  const action =
    headers['x-amz-target']?.toString().split('.').at(-1) ??
    new URLSearchParams(body).get('Action');
  const route = `${service} ${method} ${url}`;
  const call = action
    ? `${service}:${action}`
    : (ROUTES.find(([, pattern]) => pattern.test(route))?.[0] ?? route);
  return { call, region, method, url, body, accessKeyId };
}

export function xmlReply(body: string, status = 200): AwsReply {
  return { status, headers: { 'content-type': 'text/xml' }, body };
}

export function jsonReply(value: unknown, status = 200): AwsReply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

const QUERY_SERVICES = ['elbv2', 'iam', 'rds', 'redshift', 's3control', 'sns', 'sts'];

/** An error in the form that the call's protocol gives it. */
export function errorReply(call: string, status: number, code: string, message = code): AwsReply {
  const [service = ''] = call.split(':');
  const error = `<Error><Code>${code}</Code><Message>${message}</Message></Error>`;
  if (service === 's3') return xmlReply(error, status);
  if (service === 'ec2') return xmlReply(`<Response><Errors>${error}</Errors></Response>`, status);
  if (QUERY_SERVICES.includes(service))
    return xmlReply(`<ErrorResponse>${error}</ErrorResponse>`, status);
  const reply = jsonReply({ __type: code, message }, status);
  return { ...reply, headers: { ...reply.headers, 'x-amzn-errortype': code } };
}

export function denial(call: string): AwsReply {
  const [service = ''] = call.split(':');
  if (service === 'ec2') return errorReply(call, 403, 'UnauthorizedOperation');
  if (service === 'sns') return errorReply(call, 403, 'AuthorizationError');
  if (service === 's3' || QUERY_SERVICES.includes(service))
    return errorReply(call, 403, 'AccessDenied');
  return errorReply(
    call,
    ROUTES.some(([name]) => name === call) ? 403 : 400,
    'AccessDeniedException',
  );
}

export function throttling(call: string): AwsReply {
  const [service = ''] = call.split(':');
  if (service === 'ec2') return errorReply(call, 503, 'RequestLimitExceeded');
  if (service === 's3') return errorReply(call, 503, 'SlowDown');
  if (QUERY_SERVICES.includes(service)) return errorReply(call, 400, 'Throttling');
  return ROUTES.some(([name]) => name === call)
    ? errorReply(call, 429, 'TooManyRequestsException')
    : errorReply(call, 400, 'ThrottlingException');
}
