import { InvalidArgumentError, type Command } from 'commander';
import { dataDirOption } from './data-dir-option.ts';

export const DEFAULT_PORT = 7273;

interface ServeOptions {
  host: string;
  port: number;
  dataDir: string;
  databaseUrl?: string;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server alone; PARAPET_DATABASE_URL selects PostgreSQL')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', parsePort, DEFAULT_PORT)
    .addOption(dataDirOption())
    .action(async (options: ServeOptions) => {
      await serve({ ...options, databaseUrl: process.env.PARAPET_DATABASE_URL });
    });
}

/** Starts a server that runs until the process is told to stop, and returns its address. */
export async function serve({ host, port, ...place }: ServeOptions): Promise<string> {
  const { startServer } = await import('../server/start.ts');
  const { keyFromDesktop } = await import('./desktop-key.ts');
  const { followNetworkSettings } = await import('../scanner/network/network.ts');
  await followNetworkSettings();
  const vaultKey = place.databaseUrl ? undefined : await keyFromDesktop(place.dataDir);
  const server = await startServer({ ...place, vaultKey, listen: { host, port } });
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // One Ctrl-C can arrive twice, from the terminal and from the launcher.
    process.on(signal, () => {
      stopping ??= server.close().then(() => process.exit(0));
    });
  }
  console.log(`Parapet is ready at ${server.url}`);
  return server.url ?? '';
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}
