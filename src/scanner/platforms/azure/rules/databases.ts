import { fail, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { cis, defineRule, learn } from '../define.ts';
import type { AzureFacts, FirewallRule } from '../facts.ts';
import { judgeFirewall, toAzure, toInternet } from './database-firewall.ts';
import { judgeNetwork, naming } from './judgements.ts';

const SQL_NETWORKING = 'In SQL servers, choose the server, then Security, Networking.';

function deleteSqlRules(asset: StoredAsset<AzureFacts>, rules: FirewallRule[]): { cli: string } {
  const command = `az sql server firewall-rule delete ${naming(asset, '--server')}`;
  return { cli: script(...rules.map(({ name }) => `${command} ${shell`--name ${name}`}`)) };
}

export const DATABASE_RULES = [
  defineRule({
    code: 'azure-sql-open-firewall',
    priority: 1,
    title: 'Close SQL servers to the internet',
    description: 'Checks that no Azure SQL server’s firewall admits every address.',
    why: 'A guessed or leaked password is then all that it takes to copy the databases.',
    steps: [
      SQL_NETWORKING,
      'Add rules for the addresses that need access, or a private endpoint.',
      'Delete the rule named in the evidence, and save.',
    ],
    guide: 'Clients outside the rules that remain are refused from their next connection.',
    link: learn('azure-sql/database/firewall-configure'),
    benchmarks: cis('2.1', '4.1.2'),
    asset: 'sql-server',
    needs: ['sqlServer'],
    optional: ['sqlFirewall'],
    judge: ({ sqlServer, sqlFirewall }) =>
      judgeFirewall(sqlServer, sqlFirewall, toInternet, 'the whole internet'),
    fix: (asset) => deleteSqlRules(asset, toInternet(asset.facts.sqlFirewall)),
  }),
  defineRule({
    code: 'azure-sql-azure-services',
    priority: 2,
    title: 'Stop admitting all of Azure to SQL servers',
    description: 'Checks that no Azure SQL server allows access from all Azure services.',
    why: 'That setting admits the machines of every Azure customer, not only yours.',
    steps: [
      SQL_NETWORKING,
      'Add a virtual network rule or a private endpoint for your own services.',
      'Clear Allow Azure services and resources to access this server, and save.',
    ],
    guide: 'App Service, Data Factory and Power BI often rely on it: give each its own rule first.',
    link: learn('azure-sql/database/network-access-controls-overview'),
    benchmarks: cis('2.1', '4.1.2'),
    asset: 'sql-server',
    needs: ['sqlServer'],
    optional: ['sqlFirewall'],
    judge: ({ sqlServer, sqlFirewall }) =>
      judgeFirewall(sqlServer, sqlFirewall, toAzure, 'all Azure services'),
    fix: (asset) => deleteSqlRules(asset, toAzure(asset.facts.sqlFirewall)),
  }),
  defineRule({
    code: 'azure-sql-auditing',
    priority: 3,
    title: 'Turn on auditing for SQL servers',
    description: 'Checks that auditing is enabled on each Azure SQL server.',
    why: 'Without it you cannot tell who signed in, or what they read, after an incident.',
    steps: [
      'In SQL servers, choose the server, then Security, Auditing.',
      'Turn on Enable Azure SQL Auditing, choose a destination, and save.',
    ],
    guide: 'Every statement is logged by default, which costs storage on a busy server.',
    link: learn('azure-sql/database/auditing-setup'),
    benchmarks: cis('2.1', '4.1.1'),
    asset: 'sql-server',
    needs: ['isAudited'],
    judge: ({ isAudited }) =>
      isAudited ? pass('Server auditing is on.') : fail('Server auditing is off.'),
    fix: (asset) => ({
      cli: script(
        '# Set WORKSPACE_ID to the resource id of a Log Analytics workspace:',
        `az sql server audit-policy update ${naming(asset)} --state Enabled --log-analytics-target-state Enabled --log-analytics-workspace-resource-id "$WORKSPACE_ID"`,
      ),
    }),
  }),
  defineRule({
    code: 'azure-sql-entra-admin',
    priority: 3,
    title: 'Give SQL servers a Microsoft Entra admin',
    description: 'Checks that each Azure SQL server has a Microsoft Entra administrator.',
    why: 'Without one, only SQL passwords work, which have no MFA and outlast the people who leave.',
    steps: [
      'In SQL servers, choose the server, then Settings, Microsoft Entra ID.',
      'Choose Set admin, pick a group, and save.',
    ],
    guide:
      'SQL passwords go on working. Prefer a group, so that access does not hang on one person.',
    link: learn('azure-sql/database/authentication-aad-configure'),
    benchmarks: cis('2.1', '4.1.4'),
    asset: 'sql-server',
    needs: ['entraAdmins'],
    judge: ({ entraAdmins }) =>
      entraAdmins.length > 0
        ? pass(`Its Entra administrator is ${inWords(entraAdmins)}.`)
        : fail('It has no Entra administrator.'),
    fix: (asset) => ({
      cli: script(
        '# Set ADMIN_NAME and ADMIN_ID to the name and object id of a group:',
        `az sql server ad-admin create ${naming(asset, '--server')} --display-name "$ADMIN_NAME" --object-id "$ADMIN_ID"`,
      ),
    }),
  }),
  defineRule({
    code: 'azure-sql-tde',
    priority: 2,
    title: 'Encrypt SQL databases at rest',
    description: 'Checks that each user database has transparent data encryption on.',
    why: 'Without it, the database’s files and backups are stored in the clear.',
    steps: [
      'In SQL databases, choose the database, then Security, Data Encryption.',
      'Turn Data encryption on, and save.',
    ],
    guide: 'The database stays online while it is encrypted. Earlier backups stay as they were.',
    link: learn('azure-sql/database/transparent-data-encryption-tde-overview'),
    benchmarks: cis('2.1', '4.1.5'),
    asset: 'sql-database',
    needs: ['isEncrypted'],
    judge: ({ isEncrypted }) =>
      isEncrypted
        ? pass('Transparent data encryption is on.')
        : fail('Transparent data encryption is off.'),
    fix: ({ resource }) => ({ cli: shell`az sql db tde set --ids ${resource} --status Enabled` }),
  }),
  defineRule({
    code: 'azure-postgres-open-firewall',
    priority: 1,
    title: 'Close PostgreSQL servers to the internet',
    description: 'Checks that no PostgreSQL flexible server’s firewall admits every address.',
    why: 'Bots try passwords on every PostgreSQL port that they can reach.',
    steps: [
      'In Azure Database for PostgreSQL, choose the server, then Settings, Networking.',
      'Add rules for the addresses that need access.',
      'Delete the rule named in the evidence, and save.',
    ],
    guide: 'The change can take five minutes. Change the passwords if it was open for long.',
    link: learn('postgresql/flexible-server/concepts-firewall-rules'),
    benchmarks: [],
    asset: 'postgres-server',
    needs: ['postgresServer'],
    optional: ['postgresFirewall'],
    judge: ({ postgresServer, postgresFirewall }) =>
      judgeFirewall(postgresServer, postgresFirewall, toInternet, 'the whole internet'),
    fix: ({ resource, facts }) => ({
      cli: script(
        ...toInternet(facts.postgresFirewall).map(
          ({ name }) => shell`az resource delete --ids ${`${resource}/firewallRules/${name}`}`,
        ),
      ),
    }),
  }),
  defineRule({
    code: 'azure-cosmos-network',
    priority: 2,
    title: 'Limit which networks reach Cosmos DB',
    description: 'Checks that each Cosmos DB account is private, or accepts only chosen networks.',
    why: 'With no network limit, one leaked key opens every database in the account to anyone.',
    steps: [
      'In Azure Cosmos DB, choose the account, then Settings, Networking.',
      'Choose Selected networks, add your virtual networks and addresses, and save.',
    ],
    guide: 'The change can take 15 minutes, and Data Explorer then needs your own address allowed.',
    link: learn('cosmos-db/how-to-configure-firewall'),
    benchmarks: cis('2.1', '4.5.1'),
    asset: 'cosmos-account',
    needs: ['cosmosNetwork'],
    judge: ({ cosmosNetwork }) => judgeNetwork(cosmosNetwork, 'The account'),
    fix: (asset) => ({
      cli: script(
        '# Set RANGES to the addresses that need access, with commas between them:',
        `az cosmosdb update ${naming(asset)} --ip-range-filter "$RANGES"`,
      ),
    }),
  }),
];
