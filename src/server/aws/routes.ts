import { listProfiles } from '../../scanner/platforms/aws/profiles.ts';
import { CONSOLE_URL, roleTemplate } from '../../scanner/platforms/aws/role-template.ts';
import {
  getAwsAccountId,
  getAwsConsoleUrl,
  getAwsRoleTemplate,
  getAwsSetup,
  validateAws,
  type AwsAccess,
} from '../../shared/contract/aws.ts';
import { handle } from '../http/handle.ts';
import { connect } from './connect.ts';
import { mayUseLocalCredentials, validatedConnection } from './requested-connection.ts';

const setup = handle(getAwsSetup, async (_input, context) => {
  const isOwner = mayUseLocalCredentials(context);
  return {
    externalId: context.company.aws_external_id,
    mayUseLocalCredentials: isOwner,
    profiles: isOwner ? await listProfiles() : [],
  };
});

const identity = handle(getAwsAccountId, async ({ profile }, context) => {
  const access: AwsAccess = profile ? { type: 'profile', profile } : { type: 'ambient' };
  return (await validatedConnection({ access }, context)).identity;
});

const consoleUrl = handle(getAwsConsoleUrl, async () => ({ data: CONSOLE_URL }));

const template = handle(getAwsRoleTemplate, async ({ principalArn }, { company }) => ({
  fileName: 'parapet-role.json',
  contentType: 'application/json',
  content: new TextEncoder().encode(roleTemplate(principalArn, company.aws_external_id)),
}));

const validate = handle(validateAws, async (input, context) => {
  return (await validatedConnection(input, context)).identity;
});

export const awsHandlers = [setup, identity, consoleUrl, template, validate, connect];
