import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';

export const iamRootAccessKey = defineRule({
  code: 'aws-iam-root-access-key',
  priority: 1,
  title: 'Delete the root user’s access keys',
  description: 'Checks that the root user has no access keys.',
  why: 'A root key needs no MFA and cannot be given fewer rights. One leaked copy controls the whole account.',
  steps: [
    'Sign in as the root user and open Security credentials.',
    'Under Access keys, note when and by which service each key was last used.',
    'Give whatever uses it an IAM role with only the rights it needs.',
    'Deactivate the key, confirm that nothing breaks, then delete it.',
  ],
  guide:
    'Deactivating can be undone and deleting cannot. This check passes only once the key is deleted.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_root-user_manage_delete-key.html',
  benchmarks: ['CIS AWS 5.0: 1.3'],
  asset: 'account',
  needs: ['rootUser'],
  judge: ({ rootUser }) =>
    rootUser.hasKeys
      ? fail('The root user has an access key.', 'privileged')
      : pass('The root user has no access keys.'),
});
