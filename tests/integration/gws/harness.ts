import { onTestFinished } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import type { GwsConnection } from '../../../src/scanner/platforms/gws/connection.ts';
import { gws } from '../../../src/scanner/platforms/gws/platform.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { type GwsOptions, startGws } from '../../support/gws/stand-in.ts';

export const NOW = Date.parse('2026-06-15T12:00:00Z');
export const SCOPE = 'https://www.googleapis.com/auth/';

export const daysAgo = (days: number) => new Date(NOW - days * DAY).toISOString();

/** The stand-in, for the length of one test, and a way to scan it. */
export async function connect(options: GwsOptions = {}, changes: Partial<GwsConnection> = {}) {
  const google = await startGws(options);
  onTestFinished(() => google.close());
  const connection: GwsConnection = {
    token: async () => 'token',
    apiUrl: google.url,
    patience: { timeoutMs: 20_000, backoffMs: 1, giveUpMs: 20_000 },
    ...changes,
  };
  const scan = (more: Partial<ScanOptions> = {}) => gws.scan(connection, { now: NOW, ...more });
  return { ...google, connection, scan };
}

/** One rule's findings, by the name of their asset. */
export function findingsOf({ assets, findings }: ScanResult, code: string) {
  const names = new Map(assets.map(({ externalId, name }) => [externalId, name]));
  return Object.fromEntries(
    findings.filter(({ rule }) => rule === code).map((each) => [names.get(each.externalId)!, each]),
  );
}

export function verdictsOf(result: ScanResult, code: string) {
  return Object.fromEntries(
    Object.entries(findingsOf(result, code)).map(([name, { verdict }]) => [name, verdict]),
  );
}
