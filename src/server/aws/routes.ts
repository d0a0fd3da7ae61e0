import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { ReadError } from '../../scanner/engine/read.ts';
import { validateConnection } from '../../scanner/platforms/aws/connection.ts';
import { listProfiles } from '../../scanner/platforms/aws/profiles.ts';
import { CONSOLE_URL, roleTemplate } from '../../scanner/platforms/aws/role-template.ts';
import {
  getAwsAccountId,
  getAwsConsoleUrl,
  getAwsRoleTemplate,
  getAwsSetup,
  getConfigStatus,
  validateAws,
  type AwsAccess,
} from '../../shared/contract/aws.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { requireSource } from '../sources/queries.ts';
import { awsSettingsOf } from '../sources/settings.ts';
import { connect } from './connect.ts';
import { mayUseLocalCredentials, validatedConnection } from './requested-connection.ts';
import { permittedConnection } from './server-rights.ts';

const setup = handle(getAwsSetup, async (_input, context) => {
  const isOwner = mayUseLocalCredentials(context);
  return {
    externalId: context.company.aws_external_id,
    mayUseLocalCredentials: isOwner,
    mayUseServerIdentity: !context.services.isLocal,
    profiles: isOwner ? await listProfiles() : [],
  };
});

const identity = handle(getAwsAccountId, async ({ profile }, context) => {
  const access: AwsAccess = profile ? { type: 'profile', profile } : { type: 'ambient' };
  if (!context.services.isLocal && !profile) return serverIdentity(context.signal);
  return (await validatedConnection({ access }, context)).identity;
});

/** Says only whom to trust. Why it failed would tell a company how the server is set up. */
async function serverIdentity(signal: AbortSignal): ReturnType<typeof validateConnection> {
  try {
    return await validateConnection({ access: { type: 'ambient' }, regions: [] }, signal);
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    throw new AppError('CONNECTION_FAILED', 'This server has no working AWS identity of its own.', {
      cure: "Assume the role with access keys instead, or ask this server's operator.",
    });
  }
}

const consoleUrl = handle(getAwsConsoleUrl, async () => ({ data: CONSOLE_URL }));

const template = handle(getAwsRoleTemplate, async ({ principalArn }, { company }) => ({
  fileName: 'parapet-role.json',
  contentType: 'application/json',
  content: new TextEncoder().encode(roleTemplate(principalArn, company.aws_external_id)),
}));

const validate = handle(validateAws, async (input, context) => {
  return (await validatedConnection(input, context)).identity;
});

const configStatus = handle(getConfigStatus, async (input, { tenant, company, services }) => {
  const source = await tenant.read((db) => requireSource(db, input.integrationId));
  const settings = awsSettingsOf(source);
  if (!settings) throw new AppError('NOT_FOUND', 'This is not a connected AWS account.');
  const region = input.region || (settings.regions[0] ?? 'us-east-1');
  const { readConfigStatus } = await import('../../scanner/platforms/aws/config-status.ts');
  const connection = await permittedConnection(
    { source, companyId: company.id },
    settings,
    services,
  );
  try {
    return {
      region,
      ...(await readConfigStatus(connection, region)),
    };
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    throw new AppError('CONNECTION_FAILED', error.message, { cure: error.gap.cure });
  }
});

export const awsHandlers = [setup, identity, consoleUrl, template, validate, connect, configStatus];
