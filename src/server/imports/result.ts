import { z } from 'zod';
import type { RuleInfo } from '../../scanner/engine/platform.ts';
import type { ImportPlatform } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { Exposure, Gap } from '../../shared/domain/verdict.ts';
import { BadResult } from './bad-result.ts';

/** What a file says of a check. The texts are as it has them, of any length. */
export type RuleText = Pick<
  RuleInfo,
  'title' | 'description' | 'why' | 'steps' | 'link' | 'benchmarks'
>;

/** One verdict, in the shape that every format is read into. */
export interface Result {
  platform: ImportPlatform;
  /** Undefined where the file does not say. */
  account: { id: string; name: string } | undefined;
  at: number | undefined;
  check: string;
  priority: Priority;
  /** Called once for each check, not for each of its thousands of results. */
  describe: () => RuleText;
  asset: { id: string; resource: string; name: string; kind: string; region: string | null };
  evidence: string;
  outcome: { verdict: 'pass' | 'fail'; exposure: Exposure } | { verdict: 'unknown'; gap: Gap };
  /** A probe that found nothing. It is kept only for a check that an earlier import has. */
  isMiss?: boolean;
}

export const PASSED = { verdict: 'pass', exposure: 'none' } as const;
export const FAILED = { verdict: 'fail', exposure: 'none' } as const;

function unknown(cause: Gap['cause'], message: string, cure: string): Result['outcome'] {
  return { verdict: 'unknown', gap: { cause, permission: 'Imported result', message, cure } };
}

export const UNDECIDED = {
  manual: unknown(
    'unanswered',
    'The tool left this to be checked by hand.',
    'Check it yourself, as its description says.',
  ),
  muted: unknown(
    'disabled',
    'The result was muted or left out in the tool’s settings.',
    'Unmute it there and import a new run. An accepted risk can be exempted here.',
  ),
  error: unknown(
    'unexpected',
    'The tool gave no verdict.',
    'Look in the tool’s log for the cause, and import a new run.',
  ),
};

/** Tools write null, nothing or an empty text for what they lack, and some write ids as numbers. */
export const looseText = z
  .union([z.string(), z.number()])
  .transform((value) => String(value).trim())
  .catch('');

export const neededText = looseText.pipe(z.string().min(1));

/** PowerShell and YAML both write a list of one as the item itself. */
export const looseList = z
  .union([z.array(looseText), z.string().transform((one) => [one])])
  .catch([]);

/** Prowler writes seconds where OCSF asks for milliseconds. No scan is older than 1973. */
const LEAST_MILLISECONDS = 1e11;

/** A time that cannot be read is refused, since a guess could let an old file undo a new one. */
export function timeOf(value: string): number | undefined {
  if (value === '') return undefined;
  const number = Number(value);
  if (number > 0) return Math.round(number < LEAST_MILLISECONDS ? number * 1000 : number);
  const iso = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i.exec(
    value,
  );
  const time = iso ? Date.parse(`${iso[1]}T${iso[2]}${iso[3] ?? 'Z'}`) : Number.NaN;
  if (time > 0) return time;
  throw new BadResult(
    `"${value.slice(0, 40)}" is not a time that can be read.`,
    'Import the file as the tool wrote it, with times like 2026-01-31T09:00:00Z.',
  );
}

export function priorityOf(severity: string): Priority {
  if (/^(fatal|critical|high)$/i.test(severity)) return 1;
  return /^medium$/i.test(severity) ? 2 : 3;
}

export function firstLink(candidates: readonly string[]): string {
  return candidates.find((each) => /^https?:\/\/[!-~]+$/.test(each) && URL.canParse(each)) ?? '';
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/^\s*([-*]|\d+\.)\s+/, '').trim())
    .filter(Boolean);
}
