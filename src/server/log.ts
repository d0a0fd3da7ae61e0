import { destination, pino, stdTimeFunctions, type Logger } from 'pino';

/** JSON lines on stderr, which leaves stdout to a command's results. */
export function createLog(level: string): Logger {
  return pino(
    { level, base: undefined, timestamp: stdTimeFunctions.isoTime },
    destination({ fd: 2, sync: true }),
  );
}
