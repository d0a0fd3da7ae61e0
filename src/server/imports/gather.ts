import { createHash, type Hash } from 'node:crypto';
import type { ScannedAsset, ScannedFinding } from '../../scanner/engine/result.ts';
import { RESULT_LIMITS, type VerdictCounts } from '../../shared/contract/imports.ts';
import type { ImportPlatform } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import { derivedId } from '../ids.ts';
import { storable } from '../store/scan.ts';
import { BadResult } from './bad-result.ts';
import type { Result, RuleText } from './result.ts';

const BADNESS = { pass: 0, unknown: 1, fail: 2 };
const LONGEST = { code: 90, id: 1000, name: 300, text: 2000, list: 40 };
const NO_FACTS = {};

export interface GatherOptions {
  /** For results that name no account. */
  account?: string;
  /** The codes of the rules that earlier imports brought. */
  knownRules?: ReadonlySet<string>;
}

export interface ImportedRule extends RuleText {
  code: string;
  platform: ImportPlatform;
  priority: Priority;
  asset: string;
  hasFailure: boolean;
  at: number | undefined;
}

export interface ImportedAccount {
  platform: ImportPlatform;
  id: string;
  name: string;
  /** Of its newest result. */
  at: number | undefined;
  assets: Map<string, ScannedAsset>;
  findings: ScannedFinding[];
  /** Of what the results say, so the same however the file was saved. */
  digest: string;
}

export interface Results {
  accounts: ImportedAccount[];
  rules: Map<string, ImportedRule>;
  counts: VerdictCounts;
}

interface OpenAccount extends Omit<ImportedAccount, 'findings' | 'digest'> {
  /** By rule, then by asset. */
  findings: Map<string, Map<string, ScannedFinding>>;
  hash: Hash;
  /** The checks that it has misses of. */
  missed: Set<string>;
}

/** Keeps the little that is needed of each result, so that memory follows findings and not bytes. */
export function gatherResults({ account: given, knownRules }: GatherOptions): {
  add: (result: Result) => void;
  finish: () => Results;
} {
  const accounts = new Map<string, OpenAccount>();
  const rules = new Map<string, ImportedRule>();
  const counts = { fail: 0, pass: 0, unknown: 0 };
  let findingCount = 0;

  function accountOf({ platform, account }: Result): OpenAccount {
    const unnamed = platform === 'NUCLEI' ? 'All targets' : 'Unnamed account';
    const id = shortId(account?.id ?? (given || unnamed), LONGEST.name);
    const key = `${platform} ${id}`;
    const known = accounts.get(key);
    if (known) return known;
    const name = clip(account?.name ?? '', 80);
    const empty = {
      assets: new Map(),
      findings: new Map(),
      hash: createHash('sha256'),
      missed: new Set<string>(),
    };
    const opened = { platform, id, name, at: undefined, ...empty };
    if (accounts.set(key, opened).size > RESULT_LIMITS.accounts) throw tooMany('accounts');
    return opened;
  }

  /** Prowler rates each finding on its own, so a check takes the priority of its worst failure. */
  function ruleOf(code: string, result: Result): ImportedRule {
    const rule = rules.get(code) ?? newRule(code, result);
    if (rules.set(code, rule).size > RESULT_LIMITS.rules) throw tooMany('rules');
    if (result.outcome.verdict === 'fail') {
      if (!rule.hasFailure || result.priority < rule.priority) rule.priority = result.priority;
      rule.hasFailure = true;
    }
    rule.at = later(rule.at, result.at);
    return rule;
  }

  function add(result: Result): void {
    const { outcome, at } = result;
    counts[outcome.verdict]++;
    const account = accountOf(result);
    const code = shortId(`${result.platform.toLowerCase()}:${result.check}`, LONGEST.code);
    const said = [code, result.asset.id, outcome.verdict, result.evidence, result.priority, at];
    account.hash.update(JSON.stringify(said));
    account.at = later(account.at, at);
    if (result.isMiss && !account.missed.has(code)) {
      if (++findingCount > RESULT_LIMITS.findings) throw tooMany('findings');
      account.missed.add(code);
    }
    if (result.isMiss && !knownRules?.has(code)) return;

    const rule = ruleOf(code, result).code;
    const { externalId } = assetOf(account, result);
    const byAsset = account.findings.get(rule) ?? new Map<string, ScannedFinding>();
    account.findings.set(rule, byAsset);
    const twin = byAsset.get(externalId);
    if (!twin && ++findingCount > RESULT_LIMITS.findings) throw tooMany('findings');
    const evidence = clip(result.evidence, LONGEST.text);
    const finding: ScannedFinding =
      outcome.verdict === 'unknown'
        ? {
            rule,
            externalId,
            evidence,
            observedAt: at,
            verdict: 'unknown',
            gap: gapOf(outcome.gap, evidence),
          }
        : {
            rule,
            externalId,
            evidence,
            observedAt: at,
            verdict: outcome.verdict,
            exposure: outcome.exposure,
          };
    byAsset.set(externalId, twin ? joined(twin, finding) : finding);
  }

  const finish = (): Results => ({
    accounts: [...accounts.values()].map(({ hash, missed, findings, ...account }) => ({
      ...account,
      findings: [...findings.values()].flatMap((byAsset) => [...byAsset.values()]),
      // A file is news again once there is something for its misses to close.
      digest: hash.update([...missed].filter((code) => rules.has(code)).join()).digest('hex'),
    })),
    rules,
    counts,
  });
  return { add, finish };
}

function assetOf({ assets }: OpenAccount, { asset }: Result): ScannedAsset {
  const externalId = shortId(asset.id, LONGEST.id);
  const known = assets.get(externalId) ?? {
    externalId,
    resource: clip(asset.resource, LONGEST.id),
    kind: clip(asset.kind, 80),
    name: clip(asset.name, LONGEST.name),
    region: asset.region && clip(asset.region, 80),
    createdAt: null,
    facts: NO_FACTS,
  };
  assets.set(known.externalId, known);
  return known;
}

function newRule(code: string, result: Result): ImportedRule {
  const text = result.describe();
  const list = (items: readonly string[], longest: number): string[] =>
    items.slice(0, LONGEST.list).map((item) => clip(item, longest));
  return {
    code,
    platform: result.platform,
    priority: result.priority,
    asset: clip(result.asset.kind, 80),
    title: clip(text.title, LONGEST.name),
    description: clip(text.description, LONGEST.text),
    why: clip(text.why, LONGEST.text),
    steps: list(text.steps, LONGEST.text),
    link: text.link.length > LONGEST.text ? '' : storable(text.link),
    benchmarks: list(text.benchmarks, LONGEST.name),
    hasFailure: false,
    at: undefined,
  };
}

/** An unknown finding shows its gap and no evidence, so the tool's own words go there. */
function gapOf(gap: Gap, evidence: string): Gap {
  const message = gap.message.includes(evidence) ? gap.message : `${gap.message} ${evidence}`;
  return {
    cause: gap.cause,
    permission: clip(gap.permission, LONGEST.name),
    message: clip(evidence.includes(gap.message) ? evidence : message, LONGEST.text),
    cure: clip(gap.cure, LONGEST.text),
  };
}

/** One check may report on one asset many times. The worst stands, and failures add up. */
function joined(first: ScannedFinding, second: ScannedFinding): ScannedFinding {
  const order = BADNESS[second.verdict] - BADNESS[first.verdict];
  if (order !== 0) return order > 0 ? second : first;
  const isNews = first.verdict === 'fail' && !first.evidence.includes(second.evidence);
  return {
    ...first,
    observedAt: later(first.observedAt, second.observedAt),
    evidence: isNews ? clip(`${first.evidence} ${second.evidence}`, LONGEST.text) : first.evidence,
  };
}

function later(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || (b !== undefined && b > a) ? b : a;
}

/** Copied, since a parser's string may hold on to all the pieces that it was made from. */
function clip(text: string, longest: number): string {
  const short = text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
  return Buffer.from(storable(short)).toString();
}

/** Long ids stay distinct. */
function shortId(id: string, longest: number): string {
  const short =
    id.length > longest ? `${id.slice(0, longest - 17)}~${derivedId(id).slice(0, 16)}` : id;
  return clip(short, longest);
}

function tooMany(limit: 'accounts' | 'rules' | 'findings'): BadResult {
  const what = limit === 'rules' ? 'checks' : limit;
  return new BadResult(
    `The file passes the limit of ${RESULT_LIMITS[limit].toLocaleString('en')} ${what} here.`,
    'Split it by account or by service, or leave out the lowest severities.',
  );
}
