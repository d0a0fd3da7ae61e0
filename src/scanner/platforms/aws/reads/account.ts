import { sortKeys } from '../../../engine/order.ts';
import type { AssetRef, Listed } from '../../../engine/read.ts';
import { asStored, type AwsReads, by, detail, listing, regionAsset } from '../define.ts';
import { nullOn, required } from '../failures.ts';
import { confirmRegions, describeRegions, enabledOf } from '../regions.ts';

function regionItems(root: AssetRef, regions: readonly string[]): Listed<{ name: string }>[] {
  return regions.map((name) => ({ ...regionAsset(root, name), fact: { name } }));
}

export const accountReads: AwsReads<
  'region' | 'rootUser' | 'passwordPolicy' | 'hasSecurityContact'
> = {
  region: listing({
    ...by('ec2:DescribeRegions'),
    on: 'account',
    lists: 'region',
    list: async (aws, root) => {
      if (aws.chosenRegions.length === 0)
        return regionItems(root, enabledOf(await describeRegions(aws)));
      await confirmRegions(aws);
      return regionItems(root, aws.chosenRegions);
    },
    one: asStored,
  }),

  rootUser: detail({
    ...by('iam:GetAccountSummary'),
    on: 'account',
    read: async (aws) => {
      const summary = required(await aws.global('iam:GetAccountSummary', {}), 'SummaryMap');
      return {
        hasMfa: required(summary, 'AccountMFAEnabled') > 0,
        // Accounts that predate centrally managed root access do not report it, and all have one.
        hasPassword: summary.AccountPasswordPresent !== 0,
        hasKeys: required(summary, 'AccountAccessKeysPresent') > 0,
      };
    },
  }),

  passwordPolicy: detail({
    ...by('iam:GetAccountPasswordPolicy'),
    on: 'account',
    read: async (aws) => {
      const reply = await aws
        .global('iam:GetAccountPasswordPolicy', {})
        .catch(nullOn('NoSuchEntityException'));
      if (!reply) return null;
      const { ExpirePasswords: _derived, ...settings } = required(reply, 'PasswordPolicy');
      // A zero means "not set", and would be refused in an update.
      return sortKeys(
        Object.fromEntries(
          Object.entries(settings).filter(([, value]) => value !== undefined && value !== 0),
        ),
      );
    },
  }),

  hasSecurityContact: detail({
    ...by('account:GetAlternateContact'),
    on: 'account',
    read: async (aws) => {
      const reply = await aws
        .global('account:GetAlternateContact', { AlternateContactType: 'SECURITY' })
        .catch(nullOn('ResourceNotFoundException'));
      return reply !== null && Boolean(required(reply, 'AlternateContact').EmailAddress);
    },
  }),
};
