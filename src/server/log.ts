import { destination, pino, stdTimeFunctions, type Logger } from 'pino';
import { redact } from '../shared/redact.ts';

/** JSON lines on stderr, which leaves stdout to a command's results. */
export function createLog(level: string): Logger {
  return pino(
    { level, base: undefined, timestamp: stdTimeFunctions.isoTime, hooks: { streamWrite: redact } },
    destination({ fd: 2, sync: true }),
  );
}
