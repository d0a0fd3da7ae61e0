import type { Command } from 'commander';
import type { KeyedPlace } from '../server/backups/commands.ts';
import { dataDirOption } from './data-dir-option.ts';
import { readPassphrase } from './passphrase.ts';

interface Options {
  dataDir: string;
  replace?: true;
}

const REPLACE = ['--replace', 'go on even if there are accounts there'] as const;

async function placeOf(dataDir: string): Promise<KeyedPlace> {
  const databaseUrl = process.env.PARAPET_DATABASE_URL;
  if (databaseUrl) return { dataDir, databaseUrl };
  const { keyFromDesktop } = await import('./desktop-key.ts');
  return { dataDir, vaultKey: await keyFromDesktop(dataDir) };
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup <file>')
    .description('write everything into one file, under PARAPET_PASSPHRASE or one that you type')
    .addOption(dataDirOption())
    .action(async (file: string, { dataDir }: Options) => {
      const { writeBackup } = await import('../server/backups/commands.ts');
      await writeBackup(await placeOf(dataDir), file, await readPassphrase({ isNew: true }));
      console.log(`The backup is in ${file}.`);
    });

  program
    .command('restore <file>')
    .description('replace everything with a backup')
    .option(...REPLACE)
    .addOption(dataDirOption())
    .action(async (file: string, { dataDir, replace }: Options) => {
      const { readBackup } = await import('../server/backups/commands.ts');
      await readBackup(await placeOf(dataDir), file, replace === true, () =>
        readPassphrase({ isNew: false }),
      );
      console.log('The backup is restored.');
    });

  program
    .command('move')
    .description("copy this computer's data to the team server in PARAPET_DATABASE_URL")
    .option(...REPLACE)
    .addOption(dataDirOption())
    .action(async ({ dataDir, replace }: Options) => {
      const { PARAPET_DATABASE_URL: databaseUrl, PARAPET_VAULT_KEY: teamKey } = process.env;
      if (!databaseUrl || !teamKey) {
        throw new Error("Set PARAPET_DATABASE_URL and PARAPET_VAULT_KEY to the team server's.");
      }
      const { moveData } = await import('../server/backups/commands.ts');
      const { requireData } = await import('../server/db/open.ts');
      const { loadKeyFile } = await import('../server/vault-key.ts');
      const { keyFromDesktop } = await import('./desktop-key.ts');
      requireData({ dataDir });
      const vaultKey = (await keyFromDesktop(dataDir)) ?? loadKeyFile(dataDir);
      await moveData({ dataDir, vaultKey }, { dataDir, databaseUrl }, replace === true);
      console.log(
        `The data is on the team server, and ${dataDir} is left as it was. Choose that server under Settings, Desktop.`,
      );
    });
}
