import type { AwsAccess } from '../../../shared/contract/aws.ts';
import { MINUTE } from '../../../shared/domain/time.ts';
import { errorMessage } from '../../../shared/error-message.ts';
import { unlessAborted } from '../../engine/abort.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import { shell } from '../../engine/snippet.ts';
import { inWords } from '../../engine/wording.ts';
import { readProfiles } from './profiles.ts';
import { followingProxy } from './proxied-handler.ts';
import type { AwsCredentials, CredentialSource } from './transport.ts';

const RENEW_BEFORE_MS = 5 * MINUTE;
const LOOKUP_TIMEOUT_MS = 30_000;

/** Shares one set of credentials between all clients, and fetches another shortly before it ends. */
export function renewing(fetchCredentials: CredentialSource): CredentialSource {
  let current: AwsCredentials | undefined;
  let fetching: Promise<AwsCredentials> | undefined;
  return async () => {
    const endsAt = current?.expiration?.getTime() ?? Infinity;
    if (current && endsAt - Date.now() > RENEW_BEFORE_MS) return current;
    fetching ??= fetchCredentials().finally(() => (fetching = undefined));
    current = await fetching;
    return current;
  };
}

async function lookupFailure(
  profileName: string | undefined,
  error: unknown,
): Promise<ConnectionError> {
  const detail = errorMessage(error);
  const profiles = await readProfiles();
  const profile = profiles.find(({ name }) => name === (profileName ?? 'default'));
  if (profile?.isSso || (profile && /\bSSO\b/.test(detail))) {
    return new ConnectionError(
      'expired',
      `The IAM Identity Center session of the profile "${profile.name}" has expired or was never started.`,
      `Run "${shell`aws sso login --profile ${profile.name}`}", then try again.`,
    );
  }
  if (profile) {
    return new ConnectionError(
      'credentials',
      `The AWS profile "${profile.name}" gave no credentials: ${detail}`,
      `Check it with "${shell`aws sts get-caller-identity --profile ${profile.name}`}".`,
    );
  }
  if (profileName === undefined) {
    return new ConnectionError(
      'credentials',
      'No AWS credentials were found.',
      'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or run "aws configure".',
    );
  }
  return new ConnectionError(
    'credentials',
    `There is no AWS profile named "${profileName}".`,
    profiles.length > 0
      ? `Choose one of ${inWords(profiles.map(({ name }) => name))}, or create it with "aws configure".`
      : 'Create it with "aws configure" or "aws configure sso".',
  );
}

export function profileNameOf(access: AwsAccess): string | undefined {
  if (access.type === 'keys') return undefined;
  return access.type === 'profile' ? access.profile : process.env.AWS_PROFILE || undefined;
}

/** The credentials that a connection starts from. They reject with a ConnectionError. */
export function sourceCredentials(
  access: AwsAccess,
  region: string,
  endpoint: string | undefined,
): CredentialSource {
  if (access.type === 'keys') {
    const { accessKeyId, secretAccessKey, sessionToken } = access;
    if (!/^\w+$/.test(accessKeyId) || /[^!-~]/.test(sessionToken ?? '')) {
      throw new ConnectionError(
        'credentials',
        'The access key ID or session token holds characters that AWS never uses in one.',
        'Copy it again, with no spaces, quotes or line breaks.',
      );
    }
    return async () => ({ accessKeyId, secretAccessKey, sessionToken: sessionToken || undefined });
  }
  return renewing(async () => {
    const requestHandler = followingProxy();
    const settings = {
      ignoreCache: true,
      clientConfig: endpoint ? { region, endpoint, requestHandler } : { requestHandler },
      parentClientConfig: { region, requestHandler },
    };
    const provider =
      access.type === 'profile'
        ? (await import('@aws-sdk/credential-provider-ini')).fromIni({
            ...settings,
            profile: access.profile,
          })
        : (await import('@aws-sdk/credential-provider-node')).defaultProvider(settings);
    try {
      return await unlessAborted(provider(), AbortSignal.timeout(LOOKUP_TIMEOUT_MS));
    } catch (error) {
      throw await lookupFailure(profileNameOf(access), error);
    }
  });
}
