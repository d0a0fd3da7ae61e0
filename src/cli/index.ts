import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { errorMessage } from '../shared/error-message.ts';
import { addAdminCommand } from './admin.ts';
import { addBackupCommands } from './backup.ts';
import { addDoctorCommand } from './doctor.ts';
import { addImportCommand } from './import.ts';
import { addMcpCommand } from './mcp.ts';
import { addRulesCommand } from './rules.ts';
import { addScanCommand } from './scan.ts';
import { addServeCommand } from './serve.ts';
import { addWorkerCommand } from './worker.ts';

/** Exit code 1 is kept for a command that ran and found something. */
const COULD_NOT_RUN = 2;

const program = new Command('parapet')
  .description(`${manifest.description}\nWith no command, opens the app.`)
  .version(manifest.version)
  .exitOverride();
addServeCommand(program);
addWorkerCommand(program);
addScanCommand(program);
addRulesCommand(program);
addAdminCommand(program);
addBackupCommands(program);
addDoctorCommand(program);
addImportCommand(program);
addMcpCommand(program);

try {
  if (process.argv.length > 2) {
    await program.parseAsync(process.argv, { from: 'node' });
  } else {
    const { openApp } = await import('./open.ts');
    await openApp();
  }
} catch (error) {
  // Commander has already printed its own errors, and --help ends this way too.
  const isPrinted = error instanceof CommanderError;
  if (!isPrinted) console.error(`error: ${errorMessage(error)}${cureOf(error)}`);
  process.exitCode = isPrinted && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}

function cureOf(error: unknown): string {
  const { details } = (error ?? {}) as { details?: { cure?: string } };
  return details?.cure === undefined ? '' : ` ${details.cure}`;
}
