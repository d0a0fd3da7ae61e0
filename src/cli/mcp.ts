import type { Command } from 'commander';
import { serverAddress } from '../shared/domain/server-address.ts';
import { dataDirOption } from './data-dir-option.ts';

interface Options {
  server?: string;
  company?: string;
  dataDir: string;
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('offer read-only tools to an MCP client, as the user of PARAPET_API_TOKEN')
    .option('--server <url>', 'a team server; by default the data on this computer')
    .option('--company <id>', "a client, or another of the user's companies")
    .addOption(dataDirOption())
    .action(run);
}

async function run({ server, company, dataDir }: Options): Promise<void> {
  const token = process.env.PARAPET_API_TOKEN?.trim();
  if (!token) throw new Error('Set PARAPET_API_TOKEN to an API token, made under Settings.');
  const { serveMcp } = await import('../server/assistant/mcp.ts');
  if (server !== undefined) {
    const { data: origin, error } = serverAddress.safeParse(server);
    if (error) throw new Error(`--server: ${error.issues[0]?.message}`);
    return serveMcp(
      (path, { method, headers }) => fetch(origin + path, { method, headers, redirect: 'error' }),
      token,
      company,
    );
  }
  const { openLocalApi } = await import('../server/assistant/local-api.ts');
  const api = await openLocalApi({ dataDir, databaseUrl: process.env.PARAPET_DATABASE_URL });
  try {
    await serveMcp(api.transport, token, company);
  } finally {
    await api.close();
  }
}
