import { z } from 'zod';
import { count, download, id, requiredText, text } from './fields.ts';
import { integrationAccount, regions, SCAN_INTERVALS } from './integrations.ts';
import { defineRoute } from './route.ts';

/** Whose credentials Parapet calls AWS with, directly or to assume a role. */
export const awsAccess = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('keys'),
    accessKeyId: requiredText('Access key ID is required!', 128),
    secretAccessKey: requiredText('Secret access key is required!', 256),
    sessionToken: text(8192).optional(),
  }),
  z.object({ type: z.literal('profile'), profile: requiredText('Profile is required!', 256) }),
  z.object({ type: z.literal('ambient') }),
]);

export type AwsAccess = z.infer<typeof awsAccess>;

const connection = {
  accountId: text(12).optional().describe('If given, the credentials must lead to it.'),
  keepAccess: z
    .boolean()
    .optional()
    .describe('Reuse the saved credentials and role of accountId, to change its regions.'),
  access: awsAccess.default({ type: 'ambient' }),
  userArn: text(2048).optional().describe('The role to assume, if any.'),
  detailed_value: z
    .object({
      user_arn: text(2048).optional().describe('The same as userArn.'),
      external_id: text(1224).optional().describe("By default the company's own."),
      regions: regions.optional().describe('Empty or absent means every enabled region.'),
    })
    .optional(),
};

export const getAwsSetup = defineRoute({
  method: 'GET',
  path: '/api/v1/aws/setup',
  summary: 'The ways this user can connect AWS',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    externalId: z.string(),
    mayUseLocalCredentials: z.boolean().describe('Profiles and ambient credentials.'),
    mayUseServerIdentity: z
      .boolean()
      .describe('Ambient credentials, only to assume a role with externalId.'),
    profiles: z.array(z.object({ name: z.string(), isSso: z.boolean() })),
  }),
});

export const getAwsAccountId = defineRoute({
  method: 'GET',
  path: '/api/v1/aws/account-id',
  summary: "This computer's or team server's AWS identity, which a role has to trust",
  access: ['ADMIN'],
  input: z.object({ profile: text(256).optional() }),
  output: z.object({ accountId: z.string(), principalArn: z.string() }),
});

export const getAwsConsoleUrl = defineRoute({
  method: 'GET',
  path: '/api/v1/company/signinUrl',
  summary: 'The console page that takes the role template',
  access: ['ADMIN'],
  input: z.object({ companyId: id.optional(), platform: z.literal('AWS').optional() }),
  output: z.object({ data: z.url() }),
});

export const getAwsRoleTemplate = defineRoute({
  method: 'GET',
  path: '/api/v1/aws/role-template',
  summary: 'A CloudFormation template for a read-only role that trusts one principal',
  access: ['ADMIN'],
  kind: 'file',
  input: z.object({
    principalArn: text(2048).regex(
      /^arn:aws[a-z-]*:iam::\d{12}:(root|(user|role)\/[\w+=,.@/-]+)$/,
      'Give the ARN of an IAM user, a role or an account root.',
    ),
  }),
  output: download,
});

export const validateAws = defineRoute({
  method: 'POST',
  path: '/api/v1/aws/validate-role',
  summary: 'Try credentials, and the role if there is one, without saving anything',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object(connection),
  output: z.object({
    accountId: z.string(),
    principalArn: z.string().describe('Who the calls are made as, fit for a trust policy.'),
    regions: z.array(z.string()).describe('Enabled regions; empty if they could not be listed.'),
  }),
});

export const connectAws = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/integration',
  summary: 'Validate, save and scan an AWS account; one already connected keeps its findings',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object({
    ...connection,
    companyId: id.optional(),
    platform: z.literal('AWS').default('AWS'),
    name: text(80).optional(),
    scanEveryHours: z.literal(SCAN_INTERVALS).optional(),
    nuclei_scan_enabled: z.boolean().optional(),
    config_sync_enabled: z.boolean().optional(),
  }),
  output: integrationAccount,
});

export const getConfigStatus = defineRoute({
  method: 'GET',
  path: '/api/cloud/assets/config-status',
  summary: 'Whether AWS Config records in a region, and how many rules it has there',
  access: ['ADMIN'],
  input: z.object({
    integrationId: id,
    region: text(40)
      .toLowerCase()
      .optional()
      .describe("By default the account's first, or us-east-1."),
  }),
  output: z.object({ region: z.string(), isRecording: z.boolean(), rules: count }),
});
