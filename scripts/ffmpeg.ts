import { execFileSync } from 'node:child_process';
import { condaPeer, findProgram } from '../tests/support/peers.ts';

const program = findProgram('ffmpeg') ?? (await condaPeer('ffmpeg', 'ffmpeg')).path;

export function ffmpeg(...args: string[]): void {
  if (program === undefined) {
    throw new Error('This needs ffmpeg, or micromamba to install it, on PATH.');
  }
  execFileSync(program, ['-y', '-loglevel', 'error', ...args], { stdio: 'inherit' });
}

/** A caption file. Times are in seconds. */
export function webVtt(cues: readonly { caption: string; start: number; end: number }[]): string {
  const time = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(14, 23);
  const blocks = cues.map(
    ({ caption, start, end }) => `${time(start)} --> ${time(end)}\n${caption}\n`,
  );
  return ['WEBVTT\n', ...blocks].join('\n');
}
