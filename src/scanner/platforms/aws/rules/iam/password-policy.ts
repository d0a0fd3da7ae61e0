import { shell } from '../../../../engine/snippet.ts';
import type { AwsAsset } from '../../define.ts';
import type { PasswordPolicy } from '../../facts.ts';

/** An update resets every setting that it leaves out, so the present ones are repeated. */
export function updatePasswordPolicy(
  { facts }: AwsAsset,
  change: PasswordPolicy,
): { cli?: string } {
  if (facts.passwordPolicy === undefined) return {};
  const present = facts.passwordPolicy ?? {
    MinimumPasswordLength: 14,
    AllowUsersToChangePassword: true,
  };
  return {
    cli: shell`aws iam update-account-password-policy --cli-input-json ${{ ...present, ...change }}`,
  };
}
