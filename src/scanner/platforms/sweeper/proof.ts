import { isIP } from 'node:net';
import { ConnectionError } from '../../engine/connection-error.ts';
import { ReadError } from '../../engine/read.ts';
import type { SiteConnection } from './connection.ts';
import { resolverOf, targetOf } from './net/addresses.ts';
import { get } from './net/http.ts';
import { reachSite, rootOf } from './net/site.ts';

/** Goes before the host, to give the name of the TXT record. */
export const PROOF_RECORD_PREFIX = '_parapet.';
export const PROOF_PATH = '/.well-known/parapet-verification.txt';

const FILE = { mostBytes: 4096 };

/**
 * The site whose file counts as proof. Anyone with a login on a shared host can serve a file on a
 * high port, and asking any port of an unproven host would tell whoever asks whether it is open.
 */
export function provingSiteOf(url: string, isOperator: boolean): string {
  return isOperator ? url : `https://${new URL(url).hostname}/`;
}

/** Null is proof; text says why there is none. */
type Attempt = (
  connection: SiteConnection,
  token: string,
  signal: AbortSignal,
) => Promise<string | null>;

function holds(lines: string[], token: string): boolean {
  return token !== '' && lines.some((line) => line.trim() === token);
}

const byRecord: Attempt = async (connection, token, signal) => {
  const name = PROOF_RECORD_PREFIX + targetOf(connection).host;
  const records = await resolverOf(connection, signal).lookup(name, 'TXT');
  if (holds(records, token)) return null;
  return records.length > 0
    ? `The TXT record at ${name} holds another value.`
    : `There is no TXT record at ${name}.`;
};

const byFile: Attempt = async (connection, token, signal) => {
  const site = await reachSite(connection, signal);
  const url = new URL(PROOF_PATH, rootOf(site));
  const last = await get(site.wire, url, FILE);
  // Any other page may show what a visitor wrote, and any other port may be someone else's.
  if (last.redirect) return `${url.href} redirects elsewhere.`;
  if (last.status !== 200) return `${url.href} answered ${last.status}.`;
  // Decoded again, so that the byte-order mark that some editors write is trimmed.
  const lines = Buffer.from(last.body, 'latin1').toString().split('\n');
  return holds(lines, token) ? null : `${url.href} does not hold the token.`;
};

/** Looks for the token, alone in a TXT record or on a line of the well-known file. */
export async function checkProof(
  connection: SiteConnection,
  token: string,
): Promise<{ isProven: true } | { isProven: false; problem: string }> {
  const { signal } = new AbortController();
  const { host } = targetOf(connection);
  const hasRecords = isIP(host) === 0 && host.includes('.');
  const problems: string[] = [];
  for (const attempt of hasRecords ? [byRecord, byFile] : [byFile]) {
    const problem = await attempt(connection, token, signal).catch((error: unknown) => {
      if (error instanceof ConnectionError || error instanceof ReadError) return error.message;
      throw error;
    });
    if (problem === null) return { isProven: true };
    problems.push(problem);
  }
  return { isProven: false, problem: problems.join(' ') };
}
