import type { Command } from 'commander';
import { dataDirOption } from './data-dir-option.ts';
import { closeOnSignals, parsePort } from './long-running.ts';

export const DEFAULT_PORT = 7273;

interface ServeOptions {
  host: string;
  port: number;
  dataDir: string;
  databaseUrl?: string;
  jobs?: boolean;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server alone; PARAPET_DATABASE_URL selects PostgreSQL')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', parsePort, DEFAULT_PORT)
    .option('--no-jobs', 'leave scans and schedules to workers')
    .addOption(dataDirOption())
    .action(async (options: ServeOptions) => {
      const databaseUrl = process.env.PARAPET_DATABASE_URL;
      if (!options.jobs && !databaseUrl)
        throw new Error('--no-jobs needs PARAPET_DATABASE_URL, as workers do.');
      await serve({ ...options, databaseUrl });
    });
}

/** Starts a server that runs until the process is told to stop, and returns its address. */
export async function serve({ host, port, jobs, ...place }: ServeOptions): Promise<string> {
  const { startServer } = await import('../server/start.ts');
  const { keyFromDesktop } = await import('./desktop-key.ts');
  const { followNetworkSettings } = await import('../scanner/network/network.ts');
  await followNetworkSettings();
  const vaultKey = place.databaseUrl ? undefined : await keyFromDesktop(place.dataDir);
  const server = await startServer({ ...place, vaultKey, runsJobs: jobs, listen: { host, port } });
  closeOnSignals(server.close);
  console.log(`Parapet is ready at ${server.url}`);
  return server.url ?? '';
}
