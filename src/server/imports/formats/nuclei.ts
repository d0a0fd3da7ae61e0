import { z } from 'zod';
import { parseResult } from '../bad-result.ts';
import type { JsonObject } from '../json-records.ts';
import {
  FAILED,
  firstLink,
  linesOf,
  looseList,
  looseText,
  neededText,
  PASSED,
  priorityOf,
  timeOf,
  UNDECIDED,
  type Result,
} from '../result.ts';

const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' };

// Requests, responses and extracted values are left unread: they often hold credentials.
const event = z.object({
  'template-id': neededText,
  'template-url': looseText,
  info: z.object({
    name: looseText,
    severity: looseText,
    description: looseText,
    impact: looseText,
    remediation: looseText,
    reference: looseList,
  }),
  host: looseText,
  port: looseText,
  url: looseText,
  path: looseText,
  'matched-at': looseText,
  'matcher-name': looseText,
  'matcher-status': z.boolean().nullish(),
  timestamp: looseText,
  error: looseText,
});

type Event = z.infer<typeof event>;

export function isNuclei(record: JsonObject): boolean {
  return 'template-id' in record || 'templateID' in record;
}

export function readNuclei(record: JsonObject): Result[] {
  // What Nuclei called them until late 2021.
  const { templateID, matched, matcher_name } = record;
  const early = { 'template-id': templateID, 'matched-at': matched, 'matcher-name': matcher_name };
  const found = parseResult(event, { ...early, ...record });
  const { info } = found;
  const target = targetOf(found);
  // Only `nuclei -ms` writes what did not match.
  const isMiss = found['matcher-status'] === false;
  const matcher = found['matcher-name'] && ` (${found['matcher-name']})`;
  const place = withoutSecrets(found['matched-at']) || target;
  const miss = found.error ? UNDECIDED.error : PASSED;
  return [
    {
      platform: 'NUCLEI',
      account: undefined,
      at: timeOf(found.timestamp),
      check: found['template-id'],
      priority: priorityOf(info.severity),
      describe: () => ({
        title: info.name,
        description: info.description,
        why: info.impact,
        steps: linesOf(info.remediation),
        link: firstLink([...info.reference, found['template-url']]),
        benchmarks: [],
      }),
      asset: { id: target, resource: target, name: target, kind: 'Target', region: null },
      evidence: isMiss ? 'The template did not match.' : `Matched at ${place}${matcher}.`,
      outcome: isMiss ? miss : FAILED,
      isMiss,
    },
  ];
}

function withoutSecrets(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
}

/**
 * What was scanned, not where it matched: a later miss names only the first. Nuclei 2 puts the
 * whole address in `host`, and Nuclei 3 splits it up.
 */
function targetOf(found: Event): string {
  // Some releases write a `url` that starts with a slash.
  const address = found.url.replace(/^\/(?=https?:)/, '');
  const given = withoutSecrets(address || found.host || found['matched-at'] || found.path);
  // A self-contained template, or one that runs code, has none.
  if (!given) return 'No target';
  const isFile = !found.url && !found.host && !given.includes('://');
  const url = isFile ? null : URL.parse(given.includes('://') ? given : `any://${given}`);
  if (!url?.hostname) return given;
  const port = url.port || DEFAULT_PORTS[url.protocol] || found.port;
  return `${url.hostname.toLowerCase()}${port && `:${port}`}${url.pathname.replace(/\/$/, '')}`;
}
