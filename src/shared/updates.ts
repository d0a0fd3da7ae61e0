import { z } from 'zod';
import { isLoopback } from './domain/server-address.ts';

/** Whoever can answer for the feed can run code on this computer. */
export function isSafeForUpdates(url: URL): boolean {
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url));
}

/** The folder that holds `latest.yml` and the installers. */
export const updateFeed = z
  .string()
  .trim()
  .max(2048)
  .transform((typed, context) => {
    const url = URL.parse(typed);
    if (!url || !isSafeForUpdates(url)) {
      context.addIssue('Enter an https address, such as https://example.com/parapet.');
      return z.NEVER;
    }
    if (url.username || url.password || url.search || url.hash) {
      context.addIssue('Leave the user name, password and query out of the address.');
      return z.NEVER;
    }
    return url.href;
  });

export type UpdateStep =
  | { is: 'not-installed' | 'no-feed' | 'unchecked' | 'checking' | 'current' }
  | { is: 'downloading'; version: string; percent: number }
  /** With `problem` after an attempt to install it has failed. */
  | { is: 'ready'; version: string; problem?: string }
  | { is: 'failed'; problem: string };

export interface UpdateStatus {
  runningVersion: string;
  feed: { url: string; from: 'environment' | 'preference' | 'installer' } | null;
  step: UpdateStep;
}

export function describeUpdate(step: UpdateStep): string {
  switch (step.is) {
    case 'not-installed':
      return 'This copy did not come from an installer, so it does not update itself.';
    case 'no-feed':
      return 'No update feed is set, so Parapet does not look for updates.';
    case 'unchecked':
      return 'Parapet has not looked for updates yet.';
    case 'checking':
      return 'Looking for updates.';
    case 'current':
      return 'Parapet is up to date.';
    case 'downloading':
      return `Downloading version ${step.version}.`;
    case 'ready':
      return step.problem === undefined
        ? `Version ${step.version} is ready.`
        : `Version ${step.version} could not be installed. ${step.problem}`;
    case 'failed':
      return `Parapet could not update. ${step.problem}`;
  }
}
