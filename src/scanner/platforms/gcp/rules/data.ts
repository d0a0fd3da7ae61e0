import { fail, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { admitsInternet } from '../../cloud/addresses.ts';
import { cis, defineRule, docs } from '../define.ts';
import type { GcpFacts } from '../facts.ts';
import { judgeGrants } from './grants.ts';

const OPEN_CONNECTIONS = 'In Cloud SQL, choose the instance, then Connections.';
/** Ranges of more than 16 million addresses, which are no company's own. */
const WIDE_RANGE = /\/[0-7]$/;

function patch({ account, name }: StoredAsset<GcpFacts>, options: string): { cli: string } {
  return { cli: `${shell`gcloud sql instances patch ${name} --project ${account}`} ${options}` };
}

export const DATA_RULES = [
  defineRule({
    code: 'gcp-sql-open-network',
    priority: 1,
    title: 'Close Cloud SQL to the internet',
    description: 'Checks that no Cloud SQL instance authorizes every address.',
    why: 'Only a password then stands between the database and every bot that scans for it.',
    steps: [
      OPEN_CONNECTIONS,
      'Under Networking, delete the authorized network named in the evidence, and save.',
    ],
    guide:
      'Clients with no fixed address can use the Cloud SQL Auth Proxy, which needs no authorized network. The command keeps the other networks, without their names.',
    link: docs('sql/docs/mysql/authorize-networks'),
    benchmarks: cis('6.5'),
    asset: 'sql-instance',
    needs: ['sqlInstance'],
    judge: ({ sqlInstance: { networks, hasPublicAddress } }) => {
      if (!admitsInternet(networks))
        return pass('Its authorized networks do not admit the whole internet.');
      const found = `It authorizes ${inWords(networks)}, which admits the whole internet`;
      return hasPublicAddress
        ? fail(`${found}.`, 'public')
        : fail(`${found} as soon as it is given a public address.`);
    },
    fix: (asset) => {
      const kept = asset.facts.sqlInstance?.networks.filter((each) => !WIDE_RANGE.test(each)) ?? [];
      const canKeep = kept.length > 0 && !admitsInternet(kept);
      return patch(
        asset,
        canKeep ? shell`--authorized-networks ${kept.join()}` : '--clear-authorized-networks',
      );
    },
  }),
  defineRule({
    code: 'gcp-sql-tls',
    priority: 2,
    title: 'Require TLS for Cloud SQL',
    description: 'Checks that each Cloud SQL instance refuses unencrypted connections.',
    why: 'A client that skips TLS sends its queries and their results in the clear.',
    steps: [OPEN_CONNECTIONS, 'Under Security, choose Allow only SSL connections.'],
    guide:
      'Clients that have TLS off are refused. The Auth Proxy and the connectors always use it.',
    link: docs('sql/docs/mysql/configure-ssl-instance'),
    benchmarks: cis('6.4'),
    asset: 'sql-instance',
    needs: ['sqlInstance'],
    judge: ({ sqlInstance }) =>
      sqlInstance.requiresTls
        ? pass('It accepts only encrypted connections.')
        : fail('It accepts unencrypted connections.'),
    fix: (asset) => patch(asset, '--ssl-mode ENCRYPTED_ONLY'),
  }),
  defineRule({
    code: 'gcp-sql-backups',
    priority: 2,
    title: 'Back up Cloud SQL automatically',
    description: 'Checks that each primary Cloud SQL instance has automated backups on.',
    why: 'Without them, a bad migration or a ransom attack leaves nothing to go back to.',
    steps: [
      'In Cloud SQL, choose the instance, then Backups, and edit the settings.',
      'Turn on automated daily backups, and save.',
    ],
    guide: 'Backups are charged as storage. The command’s start time is in UTC: pick a quiet hour.',
    link: docs('sql/docs/mysql/backup-recovery/backups'),
    benchmarks: cis('6.7'),
    asset: 'sql-instance',
    needs: ['sqlInstance'],
    judge: ({ sqlInstance: { isPrimary, hasBackups } }) => {
      if (!isPrimary) return null;
      return hasBackups ? pass('Automated backups are on.') : fail('Automated backups are off.');
    },
    fix: (asset) => patch(asset, '--backup-start-time 02:00'),
  }),
  defineRule({
    code: 'gcp-bigquery-public',
    priority: 1,
    title: 'Make public BigQuery datasets private',
    description: 'Checks that no dataset grants access to allUsers or allAuthenticatedUsers.',
    why: 'Anyone with a Google account can then query every table in it.',
    steps: [
      'In BigQuery, choose the dataset, then Sharing, Permissions.',
      'Remove allUsers and allAuthenticatedUsers from every role.',
    ],
    guide: 'Dashboards and partners that relied on the public grant need one of their own.',
    link: docs('bigquery/docs/control-access-to-resources-iam'),
    benchmarks: cis('7.1'),
    asset: 'dataset',
    needs: ['datasetGrants'],
    judge: ({ datasetGrants }) =>
      judgeGrants([datasetGrants], 'The dataset grants nothing to the public.', 'public'),
    fix: ({ account, name }) => {
      const change =
        '{access: [.access[] | select(.specialGroup // .iamMember | IN("allUsers", "allAuthenticatedUsers") | not)]}';
      return {
        cli: script(
          shell`bq show --format=json ${`${account}:${name}`} |`,
          shell`  jq ${change} > access.json &&`,
          shell`  bq update --source access.json ${`${account}:${name}`}`,
        ),
      };
    },
  }),
];
