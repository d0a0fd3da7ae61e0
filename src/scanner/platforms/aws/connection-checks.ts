import { ConnectionError } from '../../engine/connection-error.ts';
import { ReadError } from '../../engine/read.ts';

const ROLE_ARN = /^arn:aws[a-z-]*:iam::\d{12}:role\/(?:[!-~]+\/)?[\w+=,.@-]{1,64}$/;
const EXTERNAL_ID = /^[\w+=,.@:/-]{2,1224}$/;

export interface AwsRole {
  arn: string;
  externalId?: string;
}

export function checkRole({ arn, externalId }: AwsRole): void {
  if (!ROLE_ARN.test(arn)) {
    throw new ConnectionError(
      'role',
      `"${arn}" is not the ARN of an IAM role.`,
      'Copy the ARN from the role’s page in IAM. It looks like arn:aws:iam::123456789012:role/ParapetAudit.',
    );
  }
  if (externalId !== undefined && !EXTERNAL_ID.test(externalId)) {
    throw new ConnectionError(
      'role',
      'The external id is not one that AWS accepts.',
      'Use 2 to 1,224 letters, digits and the signs _+=,.@:/- with no spaces.',
    );
  }
}

export function checkEndpoint(endpoint: string): void {
  if (!/^https?:$/.test(URL.parse(endpoint)?.protocol ?? '')) {
    throw new ConnectionError(
      'unreachable',
      `The AWS endpoint "${endpoint}" is not an HTTP or HTTPS address.`,
      'Correct AWS_ENDPOINT_URL, or unset it to use AWS itself.',
    );
  }
}

/** What a failed call to STS means for whoever is connecting. */
export function signInFailure(error: unknown, address: string, role?: AwsRole): unknown {
  if (!(error instanceof ReadError)) return error;
  const { code, gap } = error;
  if (gap.cause === 'unreachable') {
    return new ConnectionError(
      'unreachable',
      `AWS could not be reached at ${address}. ${gap.message}`,
      'Check the network connection, any proxy or firewall, and AWS_ENDPOINT_URL if it is set.',
    );
  }
  if (/^(RequestExpired|RequestTimeTooSkewed)/.test(code)) {
    return new ConnectionError(
      'credentials',
      'AWS refused the request as too old.',
      'Set this computer’s clock to the right time, then try again.',
    );
  }
  if (gap.cause === 'expired') {
    return new ConnectionError(
      'expired',
      'The AWS credentials have expired.',
      'Sign in to AWS again or enter new keys.',
    );
  }
  if (/^(SignatureDoesNotMatch|InvalidSignature|IncompleteSignature)/.test(code)) {
    return new ConnectionError(
      'credentials',
      'AWS rejected the credentials: the secret access key does not match the access key ID.',
      'Enter the secret access key again. If it is right, check this computer’s clock.',
    );
  }
  if (role && gap.cause === 'denied') {
    return new ConnectionError(
      'role',
      `AWS refused to let these credentials assume the role ${role.arn}.`,
      'Check that the role exists, that its trust policy names your principal and this external id, and that your principal is allowed sts:AssumeRole. AWS does not say which of them is wrong.',
    );
  }
  if (gap.cause === 'disabled' || gap.cause === 'denied') {
    return new ConnectionError(
      'credentials',
      `AWS does not recognise these credentials (${code}).`,
      'Check that the access key is active and was copied whole, with its session token if it is temporary. For GovCloud or China, choose one of their regions.',
    );
  }
  return new ConnectionError(
    'unexpected',
    `Signing in at ${address} failed. ${gap.message}`,
    'Try again, and check AWS_ENDPOINT_URL if it is set.',
  );
}
