import { Unread } from '../../../engine/read.ts';
import { fail, pass, type StoredAsset, unknown } from '../../../engine/rule.ts';
import { shell } from '../../../engine/snippet.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { CALLS } from '../calls.ts';
import { cis, defineRule, learn } from '../define.ts';
import type { AzureFacts } from '../facts.ts';
import { isOpen, judgeHttps, judgeNetwork, judgeTls, naming } from './judgements.ts';

const OPEN_CONFIGURATION = 'In Storage accounts, choose the account, then Settings, Configuration.';

/** What an unset `allowBlobPublicAccess` means has changed over the years. */
const NOT_SET = unknown(
  new Unread({
    cause: 'unexpected',
    permission: CALLS.storageAccounts.action,
    message:
      'Anonymous access is not explicitly disabled on the storage account, and Azure does not say which default applies to it.',
    cure: 'Set Allow Blob anonymous access to Disabled in the account’s Configuration.',
  }),
);

function update(options: string): (asset: StoredAsset<AzureFacts>) => { cli: string } {
  return (asset) => ({ cli: `az storage account update ${naming(asset)} ${options}` });
}

export const STORAGE_RULES = [
  defineRule({
    code: 'azure-storage-public-container',
    priority: 1,
    title: 'Make public blob containers private',
    description: 'Checks that no container allows anonymous reads in an account that permits them.',
    why: 'Anyone who learns or guesses the address can download the files, without signing in.',
    steps: [
      'In Storage accounts, choose the account, then Data storage, Containers.',
      'Select the container, choose Change access level, and set it to Private.',
    ],
    guide:
      'Public links to its files stop working. Share single files with short-lived SAS links instead.',
    link: learn('storage/blobs/anonymous-read-access-configure'),
    benchmarks: [],
    asset: 'container',
    needs: ['container'],
    optional: ['storageAccount'],
    judge: ({ container: { access }, storageAccount }) => {
      if (access === 'none') return pass('The container is private.');
      if (storageAccount instanceof Unread) return unknown(storageAccount);
      const { allowsAnonymous, network } = storageAccount;
      if (allowsAnonymous === null) return NOT_SET;
      if (!allowsAnonymous) return pass('It is marked public, but its account forbids that.');
      const can = access === 'container' ? 'list and read' : 'read';
      return isOpen(network)
        ? fail(`Anyone can ${can} its blobs without signing in.`, 'public')
        : fail(`Anyone on an allowed network can ${can} its blobs without signing in.`);
    },
    fix: (asset) => ({
      cli: `az storage container-rm update ${naming(asset, '--storage-account')} ${shell`--name ${lastSegment(asset.resource)}`} --public-access off`,
    }),
  }),
  defineRule({
    code: 'azure-storage-anonymous',
    priority: 2,
    title: 'Forbid anonymous access to storage accounts',
    description: 'Checks that each storage account forbids anonymous access to blobs.',
    why: 'While the account permits it, one wrong setting on a container publishes its files.',
    steps: [OPEN_CONFIGURATION, 'Set Allow Blob anonymous access to Disabled, and save.'],
    guide:
      'Every public container in the account turns private at once. A static website in $web is not affected.',
    link: learn('storage/blobs/anonymous-read-access-prevent'),
    benchmarks: cis('5.0', '9.3.8'),
    asset: 'storage-account',
    needs: ['storageAccount'],
    judge: ({ storageAccount: { allowsAnonymous, hasBlobs } }) => {
      if (!hasBlobs) return null;
      if (allowsAnonymous === null) return NOT_SET;
      return allowsAnonymous
        ? fail('The account lets its containers be made public.')
        : pass('The account forbids anonymous access.');
    },
    fix: update('--allow-blob-public-access false'),
  }),
  defineRule({
    code: 'azure-storage-https',
    priority: 2,
    title: 'Require secure transfer to storage accounts',
    description: 'Checks that each storage account refuses unencrypted requests.',
    why: 'Files and SAS tokens sent over plain HTTP can be read on the way.',
    steps: [OPEN_CONFIGURATION, 'Set Secure transfer required to Enabled, and save.'],
    guide: 'Links that start with http:// and file shares mounted without encryption stop working.',
    link: learn('storage/common/storage-require-secure-transfer'),
    benchmarks: cis('5.0', '9.3.4'),
    asset: 'storage-account',
    needs: ['storageAccount'],
    judge: ({ storageAccount }) =>
      judgeHttps(storageAccount.isHttpsOnly, 'supportsHttpsTrafficOnly'),
    fix: update('--https-only true'),
  }),
  defineRule({
    code: 'azure-storage-tls',
    priority: 2,
    title: 'Require TLS 1.2 for storage accounts',
    description: 'Checks that each storage account sets a minimum TLS version of 1.2 or later.',
    why: 'TLS 1.0 and 1.1 rest on broken ciphers and hashes.',
    steps: [OPEN_CONFIGURATION, 'Set Minimum TLS version to Version 1.2, and save.'],
    guide: 'The account’s resource logs show the TLS version of each client, if you need to check.',
    link: learn('storage/common/transport-layer-security-configure-minimum-version'),
    benchmarks: cis('5.0', '9.3.6'),
    asset: 'storage-account',
    needs: ['storageAccount'],
    judge: ({ storageAccount: { leastTls } }) =>
      leastTls ? judgeTls(leastTls) : fail('No minimum TLS version is set, which means TLS 1.0.'),
    fix: update('--min-tls-version TLS1_2'),
  }),
  defineRule({
    code: 'azure-storage-network',
    priority: 3,
    title: 'Limit which networks reach storage accounts',
    description: 'Checks that each storage account is private, or accepts only chosen networks.',
    why: 'A leaked key or SAS token works from anywhere, unless the network is limited too.',
    steps: [
      'In Storage accounts, choose the account, then Security + networking, Networking.',
      'Enable public access from selected networks only, add yours, and save.',
    ],
    guide:
      'Add every network and address that uses the account first: all others are cut off, the portal’s file browser included.',
    link: learn('storage/common/storage-network-security'),
    benchmarks: cis('5.0', '9.3.2.3'),
    asset: 'storage-account',
    needs: ['storageAccount'],
    judge: ({ storageAccount }) => judgeNetwork(storageAccount.network, 'The account'),
    fix: (asset) =>
      update(
        asset.facts.storageAccount?.network.allowsByDefault === false
          ? '--public-network-access Disabled'
          : '--default-action Deny',
      )(asset),
  }),
  defineRule({
    code: 'azure-storage-shared-key',
    priority: 3,
    title: 'Turn off storage account keys',
    description: 'Checks that each storage account refuses requests signed with its shared keys.',
    why: 'A key gives full access to all the data, never expires, and does not show who used it.',
    steps: [
      'Move programs to a managed identity with a Storage data role.',
      OPEN_CONFIGURATION,
      'Set Allow storage account key access to Disabled, and save.',
    ],
    guide:
      'Connection strings, and SAS tokens signed with a key, stop working. Function apps and file shares often depend on them.',
    link: learn('storage/common/shared-key-authorization-prevent'),
    benchmarks: cis('5.0', '9.3.1.3'),
    asset: 'storage-account',
    needs: ['storageAccount'],
    judge: ({ storageAccount }) =>
      storageAccount.allowsSharedKey
        ? fail('The account’s shared keys are accepted.')
        : pass('The account’s shared keys are refused.'),
    fix: update('--allow-shared-key-access false'),
  }),
  defineRule({
    code: 'azure-storage-soft-delete',
    priority: 3,
    title: 'Keep deleted blobs for a while',
    description: 'Checks that each storage account has soft delete on for blobs.',
    why: 'Without it, a blob that is deleted by mistake or by an intruder cannot be brought back.',
    steps: [
      'In Storage accounts, choose the account, then Data management, Data protection.',
      'Select Enable soft delete for blobs, choose at least 7 days, and save.',
    ],
    guide: 'Deleted blobs are charged like any others until their time is up.',
    link: learn('storage/blobs/soft-delete-blob-enable'),
    benchmarks: cis('5.0', '9.2.1'),
    asset: 'storage-account',
    needs: ['hasSoftDelete'],
    judge: ({ hasSoftDelete }) => {
      if (hasSoftDelete === null) return null;
      return hasSoftDelete ? pass('Blob soft delete is on.') : fail('Blob soft delete is off.');
    },
    fix: (asset) => ({
      cli: `az storage account blob-service-properties update ${naming(asset, '--account-name')} --enable-delete-retention true --delete-retention-days 7`,
    }),
  }),
];
