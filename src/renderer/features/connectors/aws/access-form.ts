import { z } from 'zod';
import { awsAccess, type AwsAccess } from '../../../../shared/contract/aws.ts';
import { requiredText, text } from '../../../../shared/contract/fields.ts';

export type Method = 'role' | 'profile' | 'keys';

export type AccessField =
  'profile' | 'accessKeyId' | 'secretAccessKey' | 'sessionToken' | 'userArn' | 'external_id';

export interface Connection {
  access: AwsAccess;
  userArn?: string;
  detailed_value?: { external_id: string | undefined };
}

const role = z.object({
  userArn: requiredText('Role ARN is required!', 2048),
  external_id: text(1224),
});

/** Reads the fields that the chosen identity needs, and leaves what was typed for the others. */
export function identitySchema(type: AwsAccess['type']): z.ZodType<AwsAccess> {
  return z.preprocess(
    (values: Record<AccessField, string>) => ({
      ...values,
      type,
      sessionToken: values.sessionToken.trim() || undefined,
    }),
    awsAccess,
  );
}

export function connectionSchema(
  type: AwsAccess['type'],
  withRole: boolean,
): z.ZodType<Connection> {
  const identity = identitySchema(type).transform((access) => ({ access }));
  if (!withRole) return identity;
  return z.intersection(
    identity,
    role.transform(({ userArn, external_id }) => ({
      userArn,
      detailed_value: { external_id: external_id || undefined },
    })),
  );
}
