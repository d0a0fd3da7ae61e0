import { Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { describeSightings } from '../../secrets.ts';

const UNDECRYPTED = new Unread({
  cause: 'denied',
  permission: 'kms:Decrypt',
  message:
    'Lambda withheld the environment variables, because Parapet lacks kms:Decrypt on the function’s key.',
  cure: 'Look through the variables yourself, or allow kms:Decrypt on that key to the role or user that Parapet uses.',
});

export const lambdaEnvSecret = defineRule({
  code: 'aws-lambda-env-secret',
  priority: 2,
  title: 'Take secrets out of function environments',
  description:
    'Checks each Lambda function’s environment variables for access keys, private keys and passwords. Parapet notes the name and never keeps the value.',
  why: 'Everyone who may list functions can read their variables, and so can every tool with read-only access.',
  steps: [
    'Replace the secret, and store the new one in Secrets Manager.',
    'Let the function’s role read it, and fetch it when the function starts.',
    'In Lambda, choose the function, then Configuration and Environment variables, and remove the variable.',
  ],
  guide:
    'The code has to change first, so no single command can do this. Published versions keep their old variables, which is why the secret must be replaced. For AWS keys, use the function’s own role instead.',
  link: 'https://docs.aws.amazon.com/lambda/latest/dg/with-secrets-manager.html',
  benchmarks: [],
  asset: 'lambda-function',
  needs: ['function'],
  judge: ({ function: { secrets } }) => {
    if (secrets === null) return unknown(UNDECRYPTED);
    return secrets.length > 0
      ? fail(`The environment holds ${describeSightings(secrets)}.`)
      : pass('No secret was found in the environment.');
  },
});
