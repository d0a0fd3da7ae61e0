import { join } from 'node:path';
import { session, utilityProcess } from 'electron';
import type { ServerCrash } from '../../shared/desktop-commands.ts';
import type { EmbeddedSettings } from '../../shared/embedded-protocol.ts';
import { runEmbeddedServer, type EmbeddedServer } from '../embedded-server.ts';
import type { Logs } from '../logs/logs.ts';
import { askHowToGoOn } from './dialogs.ts';

export function startLocalServer(
  settings: EmbeddedSettings,
  logs: Logs,
  onCrash: (crash: ServerCrash | null) => void,
): EmbeddedServer {
  return runEmbeddedServer({
    fork() {
      const child = utilityProcess.fork(join(import.meta.dirname, 'embedded-server.js'), [], {
        serviceName: 'Parapet server',
        stdio: 'pipe',
      });
      for (const output of [child.stdout, child.stderr]) if (output) logs.followServer(output);
      return child;
    },
    settings,
    resolveProxy: (origin) => session.defaultSession.resolveProxy(origin),
    onCrash,
    shouldTryAgain: async (problem) =>
      (await askHowToGoOn(`${problem}\n\nData folder: ${settings.dataDir}`)) === 'again',
  });
}
