import { counted } from '../../../../shared/counted.ts';
import { DAY } from '../../../../shared/domain/time.ts';
import { fail, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { cis, defineRule, docs } from '../define.ts';
import type { GcpFacts } from '../facts.ts';

type Keys = GcpFacts['keys'];

const MOST_KEY_DAYS = 90;
const OPEN_KEYS = 'In IAM & Admin, open Service Accounts, choose the account, then Keys.';

function usable(keys: Keys, now: number): Keys {
  return keys.filter(({ expiresAt }) => expiresAt === null || expiresAt > now);
}

function madeOn({ createdAt }: Keys[number]): string {
  return new Date(createdAt).toISOString().slice(0, 'YYYY-MM-DD'.length);
}

function describe(keys: Keys): string {
  return inWords(keys.map((key) => `${key.id} (made on ${madeOn(key)})`));
}

function disable({ account, name }: StoredAsset<GcpFacts>, keys: Keys): string[] {
  return keys.map(
    ({ id }) =>
      shell`gcloud iam service-accounts keys disable ${id} --iam-account ${name} --project ${account}`,
  );
}

export const CREDENTIAL_RULES = [
  defineRule({
    code: 'gcp-iam-sa-user-key',
    priority: 3,
    title: 'Do without service account keys',
    description: 'Checks that no service account has an enabled user-managed key.',
    why: 'A key is a file that signs in from anywhere, with no second factor, and files get copied and committed.',
    steps: [
      'Attach the service account to the workload, or use Workload Identity Federation outside Google Cloud.',
      OPEN_KEYS,
      'Delete the key.',
    ],
    guide: 'The command only disables the key, so it can be enabled again if something breaks.',
    link: docs('iam/docs/migrate-from-service-account-keys'),
    benchmarks: cis('1.4'),
    asset: 'service-account',
    needs: ['keys'],
    judge: ({ keys }, { now }) => {
      const found = usable(keys, now);
      return found.length > 0
        ? fail(`It has ${counted(found.length, 'user-managed key')}: ${describe(found)}.`)
        : pass('It has no user-managed key that works.');
    },
    fix: (asset) => ({ cli: script(...disable(asset, asset.facts.keys ?? [])) }),
  }),
  defineRule({
    code: 'gcp-iam-sa-key-rotation',
    priority: 2,
    title: 'Replace old service account keys',
    description: 'Checks that no enabled user-managed key is more than 90 days old.',
    why: 'The older a key is, the more laptops, backups and former staff have had a copy.',
    steps: [OPEN_KEYS, 'Add a new key, and move the workload to it.', 'Delete the old key.'],
    guide:
      'The commands make a new key and disable the oldest. The second does nothing until you say that the new one is in place.',
    link: docs('iam/docs/key-rotation'),
    benchmarks: cis('1.7'),
    asset: 'service-account',
    needs: ['keys'],
    judge: ({ keys }, { now }) => {
      const old = usable(keys, now).filter(
        ({ createdAt }) => now - createdAt > MOST_KEY_DAYS * DAY,
      );
      return old.length > 0
        ? fail(`More than ${MOST_KEY_DAYS} days old: ${describe(old)}.`)
        : pass(`No key that works is more than ${MOST_KEY_DAYS} days old.`);
    },
    fix: (asset) => ({
      cli: script(
        shell`gcloud iam service-accounts keys create new-key.json --iam-account ${asset.name} --project ${asset.account}`,
        '# Set NEW_KEY_IN_USE to yes once the workload uses the new key:',
        ...disable(
          asset,
          (asset.facts.keys ?? []).toSorted((a, b) => a.createdAt - b.createdAt).slice(0, 1),
        ).map((command) => `: "\${NEW_KEY_IN_USE:?}" && ${command}`),
      ),
    }),
  }),
  defineRule({
    code: 'gcp-api-key-unrestricted',
    priority: 2,
    title: 'Limit API keys to the APIs they need',
    description: 'Checks that each API key is restricted to named APIs.',
    why: 'Keys sit in web pages and apps for all to see, and an unrestricted one calls any enabled API on your bill.',
    steps: [
      'In APIs & Services, open Credentials, and choose the key.',
      'Under API restrictions, choose Restrict key, select its APIs, and save.',
    ],
    guide:
      'The Metrics page shows which APIs a key has called. Calls to any other will be refused.',
    link: docs('docs/authentication/api-keys'),
    benchmarks: cis('1.14'),
    asset: 'api-key',
    needs: ['apiKey'],
    judge: ({ apiKey: { services } }) =>
      services.length > 0
        ? pass(`It can call only ${inWords(services)}.`)
        : fail('It can call any API that is enabled in the project.'),
    fix: ({ resource }) => ({
      cli: script(
        '# Set SERVICE to the API that it needs, such as translate.googleapis.com:',
        shell`gcloud services api-keys update ${resource} --api-target service="$SERVICE"`,
      ),
    }),
  }),
];
