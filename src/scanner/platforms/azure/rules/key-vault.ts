import { fail, pass } from '../../../engine/rule.ts';
import { cis, defineRule, learn } from '../define.ts';
import { judgeNetwork, naming } from './judgements.ts';

export const VAULT_RULES = [
  defineRule({
    code: 'azure-keyvault-purge-protection',
    priority: 2,
    title: 'Protect key vaults from purging',
    description: 'Checks that each key vault has purge protection on.',
    why: 'Whoever purges a key also destroys, for good, all the data that it encrypted.',
    steps: [
      'In Key vaults, choose the vault, then Settings, Properties.',
      'Choose Enable purge protection, and save.',
    ],
    guide:
      'This cannot be undone, and a deleted vault’s name stays taken until its retention period ends.',
    link: learn('key-vault/general/soft-delete-overview'),
    benchmarks: cis('5.0', '8.3.5'),
    asset: 'key-vault',
    needs: ['vault'],
    judge: ({ vault }) =>
      vault.hasPurgeProtection ? pass('Purge protection is on.') : fail('Purge protection is off.'),
    fix: (asset) => ({ cli: `az keyvault update ${naming(asset)} --enable-purge-protection true` }),
  }),
  defineRule({
    code: 'azure-keyvault-network',
    priority: 3,
    title: 'Limit which networks reach key vaults',
    description: 'Checks that each key vault is private, or accepts only chosen networks.',
    why: 'A stolen token can otherwise fetch the vault’s secrets from anywhere.',
    steps: [
      'In Key vaults, choose the vault, then Settings, Networking.',
      'Allow access from specific networks only, add yours, and apply.',
    ],
    guide: 'Apps and pipelines that read the vault fail unless their networks are added first.',
    link: learn('key-vault/general/network-security'),
    benchmarks: cis('5.0', '8.3.7'),
    asset: 'key-vault',
    needs: ['vault'],
    judge: ({ vault }) => judgeNetwork(vault.network, 'The vault'),
    fix: (asset) => {
      const hasWideRanges = asset.facts.vault?.network.allowsByDefault === false;
      const option = hasWideRanges ? '--public-network-access Disabled' : '--default-action Deny';
      return { cli: `az keyvault update ${naming(asset)} ${option}` };
    },
  }),
  defineRule({
    code: 'azure-keyvault-rbac',
    priority: 3,
    title: 'Control key vault access with roles',
    description: 'Checks that each key vault uses Azure roles rather than access policies.',
    why: 'With access policies, any Contributor can grant themselves every secret in the vault.',
    steps: [
      'In the vault’s Access control (IAM), assign a Key Vault role for each access policy.',
      'In Settings, Access configuration, choose Azure role-based access control, and apply.',
    ],
    guide: 'Every access policy stops working at once, so assign the roles first.',
    link: learn('key-vault/general/rbac-migration'),
    benchmarks: cis('5.0', '8.3.6'),
    asset: 'key-vault',
    needs: ['vault'],
    judge: ({ vault }) =>
      vault.usesRbac ? pass('It uses Azure roles.') : fail('It uses access policies.'),
    fix: (asset) => ({
      cli: `az keyvault update ${naming(asset)} --enable-rbac-authorization true`,
    }),
  }),
];
