import { InvalidArgumentError } from 'commander';

export function closeOnSignals(close: () => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // One Ctrl-C can arrive twice, from the terminal and from the launcher.
    process.on(signal, () => {
      stopping ??= close().then(() => process.exit(0));
    });
  }
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}
