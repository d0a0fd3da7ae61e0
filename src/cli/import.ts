import { Option, type Command } from 'commander';
import { createReadStream, openAsBlob, statSync } from 'node:fs';
import { basename } from 'node:path';
import { callRoute } from '../shared/client.ts';
import { importResults, RESULT_LIMITS, type ImportOutcome } from '../shared/contract/imports.ts';
import { effectInWords, resultsInWords } from '../shared/domain/import-outcome.ts';
import { PLATFORM_NAMES } from '../shared/domain/platform.ts';
import { serverAddress } from '../shared/domain/server-address.ts';
import { dataDirOption } from './data-dir-option.ts';
import { printable } from './output/table.ts';

interface Options {
  server?: string;
  company?: string;
  account?: string;
  format: 'table' | 'json';
  dataDir: string;
}

interface About {
  fileName: string;
  account?: string;
  modifiedAt: string;
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('import the results of Prowler (OCSF), ScubaGear, ScubaGoggles or Nuclei')
    .argument('<file>', 'JSON or JSON Lines, of up to 1 GB; the format is detected')
    .option('--server <url>', 'a team server, as the user of PARAPET_API_TOKEN')
    .option('--company <id>', 'needed where there are several; without --server a name will do')
    .option('--account <id>', 'for results that name no account')
    .addOption(
      new Option('--format <format>', 'of the summary').choices(['table', 'json']).default('table'),
    )
    .addOption(dataDirOption())
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`There is no file ${path}.`);
  if (stats.size > RESULT_LIMITS.megabytes * 2 ** 20) {
    throw new Error(`${path} is larger than 1 GB. Split it by account or by service.`);
  }
  const about = {
    fileName: basename(path),
    account: options.account?.trim(),
    modifiedAt: stats.mtime.toISOString(),
  };
  const outcome = await (options.server === undefined ? store : send)(path, about, options);
  if (options.format === 'json') return console.log(JSON.stringify(outcome, null, 2));
  console.log(printable(`${about.fileName}: ${resultsInWords(outcome.results)}.`));
  for (const account of outcome.accounts) {
    const name = `${PLATFORM_NAMES[account.platform]} · ${account.name}`;
    console.log(printable(`${name}: ${effectInWords(account)}`));
  }
}

async function store(path: string, about: About, options: Options): Promise<ImportOutcome> {
  const { importIntoData } = await import('../server/imports/command.ts');
  const place = { dataDir: options.dataDir, databaseUrl: process.env.PARAPET_DATABASE_URL };
  // Opened only when it is read, so that a file that may not be read fails the command.
  const content = { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() };
  return importIntoData(place, options.company, { ...about, content });
}

async function send(path: string, about: About, options: Options): Promise<ImportOutcome> {
  const token = process.env.PARAPET_API_TOKEN?.trim();
  if (!token) throw new Error('Set PARAPET_API_TOKEN to an API token, made under Settings.');
  const { data: origin, error } = serverAddress.safeParse(options.server);
  if (error) throw new Error(`--server: ${error.issues[0]?.message}`);
  const outcome = await callRoute(
    (url, request) => fetch(origin + url, { ...request, redirect: 'error' }),
    importResults,
    { ...about, content: await openAsBlob(path) },
    { companyId: options.company, headers: { authorization: `Bearer ${token}` } },
  );
  if (outcome.ok) return importResults.output.parse(outcome.value);
  throw new Error(`${outcome.error.message} ${outcome.error.cure ?? ''}`.trim());
}
