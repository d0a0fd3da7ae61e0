import type { z } from 'zod';
import { validateConnection, type AwsConnection } from '../../scanner/platforms/aws/connection.ts';
import type { validateAws } from '../../shared/contract/aws.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { AppError } from '../app-error.ts';
import type { CompanyContext } from '../http/handle.ts';
import { readSources } from '../sources/queries.ts';
import { awsSettingsOf } from '../sources/settings.ts';
import { savedConnection } from './saved-connection.ts';
import { isOwnRole, NOT_LENT } from './server-rights.ts';

type Request = z.output<typeof validateAws.input>;

/** Profiles and ambient credentials carry the rights of whoever runs the server. */
export function mayUseLocalCredentials({ services, user }: CompanyContext): boolean {
  return services.isLocal && user.is_operator === 1;
}

function requireMayConnect(connection: AwsConnection, context: CompanyContext): void {
  if (context.company.is_sample) {
    throw new AppError('FORBIDDEN', 'The sample company cannot connect real accounts.', {
      cure: 'Connect it in your own company.',
    });
  }
  if (connection.access.type === 'keys') return;
  if (!context.services.isLocal) {
    if (isOwnRole(connection, context.company.aws_external_id)) return;
    throw new AppError('FORBIDDEN', NOT_LENT.message, { cure: NOT_LENT.cure, field: 'access' });
  }
  if (!mayUseLocalCredentials(context)) {
    throw new AppError(
      'FORBIDDEN',
      'Only the owner of this computer may use its AWS profiles and credentials.',
      {
        cure: 'Connect with access keys, or with a role that your keys may assume.',
        field: 'access',
      },
    );
  }
}

/** The connection that a request describes, once it is known to be allowed and to work. */
export async function validatedConnection(
  request: Request,
  context: CompanyContext,
): Promise<{ connection: AwsConnection; identity: RouteOutput<typeof validateAws> }> {
  const connection = await requestedConnection(request, context);
  requireMayConnect(connection, context);
  const identity = await validateConnection(connection, context.signal);
  if (request.accountId && request.accountId !== identity.accountId) {
    throw new AppError(
      'CONNECTION_FAILED',
      `These credentials lead to account ${identity.accountId}, not ${request.accountId}.`,
      { cure: `Use credentials or a role of account ${request.accountId}.`, field: 'accountId' },
    );
  }
  return { connection, identity };
}

async function requestedConnection(
  { access, userArn, detailed_value, keepAccess, accountId }: Request,
  { tenant, company, services }: CompanyContext,
): Promise<AwsConnection> {
  const regions = detailed_value?.regions && [...new Set(detailed_value.regions)].toSorted();
  if (!keepAccess) {
    const arn = userArn || detailed_value?.user_arn;
    const externalId = detailed_value?.external_id || company.aws_external_id;
    return { access, role: arn ? { arn, externalId } : undefined, regions: regions ?? [] };
  }
  const sources = await tenant.read((db) => readSources(db, ['AWS']));
  const source = sources.find(({ account_id }) => account_id === accountId);
  const settings = awsSettingsOf(source);
  if (!source || !settings) {
    throw new AppError('NOT_FOUND', 'No credentials are saved for that account.', {
      field: 'accountId',
    });
  }
  return savedConnection(
    source,
    { ...settings, regions: regions ?? settings.regions },
    services.vault,
  );
}
