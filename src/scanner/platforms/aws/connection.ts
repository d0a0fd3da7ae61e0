import type { AwsAccess } from '../../../shared/contract/aws.ts';
import { unlessAborted } from '../../engine/abort.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import { sortedSet } from '../../engine/order.ts';

import { type Patience, Requester } from '../../engine/requester.ts';
import { homeRegionOf, parseArn, rootArn } from './arn.ts';
import { type AwsRole, checkEndpoint, checkRole, signInFailure } from './connection-checks.ts';
import { profileNameOf, renewing, sourceCredentials } from './credentials.ts';
import { nullIfUnread } from './failures.ts';
import { readProfiles } from './profiles.ts';
import { checkRegionCodes, confirmRegions } from './regions.ts';
import { AwsSession, type Identity } from './session.ts';
import { type CredentialSource, Transport, type Wire } from './transport.ts';

export interface AwsConnection {
  access: AwsAccess;
  role?: AwsRole;
  /** Empty means every enabled region. */
  regions: string[];
  /** By default AWS_ENDPOINT_URL, and without that AWS itself. */
  endpoint?: string;
  /** Also reads what the account's AWS Config rules found, as findings. */
  readsConfigResults?: boolean;
}

const SIGN_IN_PATIENCE: Patience = { timeoutMs: 8000, backoffMs: 100, giveUpMs: 10_000 };

async function homeRegion({ access, role, regions }: AwsConnection): Promise<string> {
  const hint = role ? parseArn(role.arn).partition : regions[0];
  if (hint !== undefined) return homeRegionOf(hint);
  const fromEnvironment = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION;
  if (access.type === 'keys' || (fromEnvironment && access.type === 'ambient')) {
    return homeRegionOf(fromEnvironment ?? '');
  }
  const profile = profileNameOf(access) ?? 'default';
  return homeRegionOf((await readProfiles()).find(({ name }) => name === profile)?.region ?? '');
}

async function signIn(
  connection: AwsConnection,
  wire: Wire,
): Promise<{ credentials: CredentialSource; identity: Identity }> {
  const { access, role } = connection;
  const home = await homeRegion(connection);
  const address = wire.endpoint ? new URL(wire.endpoint).origin : `STS in ${home}`;
  const source = sourceCredentials(access, home, wire.endpoint);
  await source();
  const sts = new Transport(wire, source);

  function identityOf(callerArn: string | undefined): Identity {
    const { partition, account } = parseArn(callerArn ?? '');
    if (!callerArn || !/^\d{12}$/.test(account)) {
      throw new ConnectionError(
        'unexpected',
        `The answer from ${address} names no AWS account.`,
        'Check AWS_ENDPOINT_URL, and any proxy that may answer in place of AWS.',
      );
    }
    return { account, partition, callerArn, home };
  }

  function refuse(error: unknown): never {
    throw signInFailure(error, address, role);
  }

  if (!role) {
    const { Arn } = await sts.call('sts:GetCallerIdentity', home, {}).catch(refuse);
    return { credentials: source, identity: identityOf(Arn) };
  }
  let callerArn: string | undefined;
  const credentials = renewing(async () => {
    const request = {
      RoleArn: role.arn,
      ExternalId: role.externalId,
      RoleSessionName: 'parapet',
      DurationSeconds: 3600,
    };
    const { AssumedRoleUser, Credentials } = await sts
      .call('sts:AssumeRole', home, request)
      .catch(refuse);
    callerArn = Credentials && AssumedRoleUser?.Arn;
    return {
      accessKeyId: Credentials?.AccessKeyId ?? '',
      secretAccessKey: Credentials?.SecretAccessKey ?? '',
      sessionToken: Credentials?.SessionToken,
      expiration: Credentials?.Expiration,
    };
  });
  await credentials();
  return { credentials, identity: identityOf(callerArn) };
}

/** Signs in, does the work and closes every socket. Rejects with a ConnectionError if it cannot begin. */
export async function withSession<T>(
  connection: AwsConnection,
  { signal, patience }: { signal?: AbortSignal | undefined; patience?: Patience | undefined },
  work: (aws: AwsSession) => Promise<T>,
): Promise<T> {
  const endpoint = connection.endpoint || process.env.AWS_ENDPOINT_URL || undefined;
  if (endpoint) checkEndpoint(endpoint);
  if (connection.role) checkRole(connection.role);
  checkRegionCodes(connection.regions);

  const { NodeHttpHandler } = await import('@smithy/node-http-handler');
  // The lanes limit concurrency, so the sockets need no limit of their own.
  const agent = { keepAlive: true, maxSockets: Infinity };
  const handler = new NodeHttpHandler({ httpAgent: agent, httpsAgent: agent });
  const signingIn = new Requester(signal, patience ?? SIGN_IN_PATIENCE);
  const requester = new Requester(signal, patience);
  async function run(): Promise<T> {
    const { credentials, identity } = await signIn(connection, {
      requester: signingIn,
      handler,
      endpoint,
    });
    const wire = { requester, handler, endpoint };
    return work(new AwsSession(wire, credentials, identity, sortedSet(connection.regions)));
  }
  try {
    return await unlessAborted(run(), signal);
  } finally {
    signingIn.close();
    requester.close();
    handler.destroy();
  }
}

/** A session's ARN lacks its role's path, which a trust policy needs; the account's root always works. */
async function trustablePrincipal(aws: AwsSession): Promise<string> {
  const { callerArn, partition, account } = aws.identity;
  const { service, resource } = parseArn(callerArn);
  if (service === 'iam') return callerArn;
  const [type, name] = resource.split('/');
  if (type === 'user') return aws.arn('iam', '', resource);
  const found =
    type === 'assumed-role'
      ? await aws.global('iam:GetRole', { RoleName: name }).catch(nullIfUnread)
      : null;
  return found?.Role?.Arn ?? rootArn(partition, account);
}

/** Tries a connection without scanning. */
export function validateConnection(
  connection: AwsConnection,
  signal?: AbortSignal,
): Promise<{ accountId: string; principalArn: string; regions: string[] }> {
  return withSession(connection, { signal, patience: SIGN_IN_PATIENCE }, async (aws) => {
    const [principalArn, regions] = await Promise.all([
      connection.role?.arn ?? trustablePrincipal(aws),
      confirmRegions(aws),
    ]);
    return { accountId: aws.identity.account, principalArn, regions };
  });
}
