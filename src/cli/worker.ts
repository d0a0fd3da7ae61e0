import type { Command } from 'commander';
import { dataDirOption } from './data-dir-option.ts';
import { closeOnSignals, parsePort } from './long-running.ts';

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('run scans and schedules for the team server in PARAPET_DATABASE_URL')
    .option('--port <port>', 'answer /healthz, /readyz and /metrics here', parsePort)
    .option('--host <host>', 'the address for --port', '127.0.0.1')
    .addOption(dataDirOption())
    .action(async ({ host, port, dataDir }: { host: string; port?: number; dataDir: string }) => {
      const databaseUrl = process.env.PARAPET_DATABASE_URL;
      if (!databaseUrl) {
        throw new Error(
          'A worker needs PARAPET_DATABASE_URL. On SQLite, the server runs its own jobs.',
        );
      }
      const { followNetworkSettings } = await import('../scanner/network/network.ts');
      const { startWorker } = await import('../server/worker.ts');
      await followNetworkSettings();
      const listen = port === undefined ? undefined : { host, port };
      const { statusUrl, close } = await startWorker({ dataDir, databaseUrl, listen });
      closeOnSignals(close);
      console.log(`Parapet's worker is ready${statusUrl === null ? '' : ` at ${statusUrl}`}`);
    });
}
