import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import { unlessAborted } from './abort.ts';
import { AssetNode, Collector } from './collector.ts';
import { hiddenFinding, judgeAsset } from './judge.ts';
import { sortBy, sortKeys } from './order.ts';
import type { ScanOptions } from './platform.ts';
import { Progress } from './progress.ts';
import { type AssetRef, type Reads, Unread } from './read.ts';
import type { Facts, HiddenAssets, ScannedAsset, ScannedFinding, ScanResult } from './result.ts';
import type { Rule } from './rule.ts';

/** Judging every asset of a large listing at once would hold all their promises in memory. */
const ASSETS_AT_ONCE = 500;

/** What the engine needs to know of a platform. */
export interface Catalogue<Client, All> {
  code: PlatformCode;
  reads: Reads<Client, All>;
  rules: readonly Rule<All>[];
  /** Reads of the account that a scan of all rules makes although no rule needs them. */
  alsoReads?: readonly (keyof All)[];
}

/** One account, ready to be read. */
export interface Target<Client> {
  client: Client;
  account: string;
  /** The account as an asset: every listing descends from it. */
  root: AssetRef;
  /** An asset's ancestor between it and the root, for a scan of that asset alone. */
  ancestorOf: (asset: AssetRef, kind: string) => AssetRef;
}

function chosenRules(rules: readonly Rule<Facts>[], options: ScanOptions): Rule<Facts>[] {
  const stranger = options.rules?.find((code) => !rules.some((rule) => rule.code === code));
  if (stranger !== undefined) throw new Error(`There is no rule named ${stranger}.`);
  return rules.filter(
    (rule) =>
      (options.rules?.includes(rule.code) ?? true) &&
      (!options.asset || rule.asset === options.asset.kind),
  );
}

/** Walks down from the account, listing only the kinds that lead to a rule, and judges each asset. */
class Walk<Client> {
  readonly assets: ScannedAsset[] = [];
  readonly findings: ScannedFinding[] = [];
  readonly hidden: HiddenAssets[] = [];
  readonly blocked = new Map<string, Gap>();
  readonly #collector: Collector<Client>;
  readonly #target: Target<Client>;
  readonly #rules: Map<string, Rule<Facts>[]>;
  readonly #childKinds = new Map<string, Set<string>>();
  readonly #now: number;

  constructor(
    collector: Collector<Client>,
    target: Target<Client>,
    rules: Rule<Facts>[],
    now: number,
  ) {
    this.#collector = collector;
    this.#target = target;
    this.#rules = Map.groupBy(rules, (rule) => rule.asset);
    this.#now = now;
    for (const kind of this.#rules.keys()) this.#leadTo(kind);
  }

  async everything(node: AssetNode, alsoRead: readonly string[] = []): Promise<void> {
    const kinds = [...(this.#childKinds.get(node.ref.kind) ?? [])];
    const [findings] = await Promise.all([
      this.#judge(node),
      ...kinds.map((kind) => this.#list(node, kind)),
      ...alsoRead.map((name) => this.#collector.fact(node, name)),
    ]);
    this.#keep(node, findings);
  }

  async only({ facts: _stored, ...asset }: ScannedAsset): Promise<void> {
    const node = this.#lineage(asset, asset.kind);
    const listing = this.#collector.listingOf(asset.kind);
    if (listing) await this.#collector.fact(node, listing.name);
    this.#keep(node, await this.#judge(node));
  }

  /** Once all below it are judged, since their rules can add to its facts or find it gone. */
  #keep(node: AssetNode, findings: (ScannedFinding | null)[]): void {
    if (node.isGone) return;
    this.assets.push({ ...node.ref, facts: sortKeys(node.facts) });
    for (const finding of findings) if (finding) this.findings.push(finding);
  }

  #leadTo(kind: string): void {
    const parent = this.#collector.listingOf(kind)?.read.on;
    if (parent === undefined) return;
    this.#childKinds.set(parent, (this.#childKinds.get(parent) ?? new Set<string>()).add(kind));
    this.#leadTo(parent);
  }

  #lineage(asset: AssetRef, kind: string): AssetNode {
    const parent = this.#collector.listingOf(kind)?.read.on;
    if (parent === undefined) return new AssetNode(this.#target.root, null);
    const ref = kind === asset.kind ? asset : this.#target.ancestorOf(asset, kind);
    return new AssetNode(ref, this.#lineage(asset, parent));
  }

  #judge(node: AssetNode): Promise<(ScannedFinding | null)[]> {
    const scan = { account: this.#target.account, now: this.#now };
    const rules = (this.#rules.get(node.ref.kind) ?? []).filter(
      ({ code }) => !this.blocked.has(code),
    );
    return Promise.all(rules.map((rule) => judgeAsset(this.#collector, rule, node, scan)));
  }

  async #list(parent: AssetNode, kind: string): Promise<void> {
    const listing = this.#collector.listingOf(kind);
    if (!listing) return;
    const [children, blocked] = await Promise.all([
      this.#collector.children(parent, listing.name, listing.read),
      this.#unmetRequirements(parent, kind),
    ]);
    if (children instanceof Unread) {
      this.#hide(kind, parent.parent ? parent.ref.region : null, children.gap);
      return;
    }
    for (const [rule, gap] of blocked) this.blocked.set(rule, gap);
    const { length } = children;
    const work = async (): Promise<void> => {
      for (let child = children.take(); child; child = children.take()) {
        await this.everything(child);
        // Reads that need no request never yield, and would starve timers and cancelling.
        if (length > ASSETS_AT_ONCE) await nextTurn();
      }
    };
    await Promise.all(Array.from({ length: Math.min(length, ASSETS_AT_ONCE) }, work));
  }

  async #unmetRequirements(parent: AssetNode, kind: string): Promise<[string, Gap][]> {
    const unmet = await Promise.all(
      (this.#rules.get(kind) ?? []).map(
        async ({ code, requires = [] }): Promise<[string, Gap][]> => {
          const outcomes = await Promise.all(
            requires.map((name) => this.#collector.fact(parent, name)),
          );
          const unread = outcomes.find((outcome) => outcome instanceof Unread);
          return unread ? [[code, unread.gap]] : [];
        },
      ),
    );
    return unmet.flat();
  }

  #hide(kind: string, region: string | null, gap: Gap): void {
    this.hidden.push({ kind, region, gap });
    for (const child of this.#childKinds.get(kind) ?? []) this.#hide(child, region, gap);
  }
}

/** Collects and judges. Only cancelling rejects: every failure to read is in the result. */
export async function runScan<Client, All>(
  typed: Catalogue<Client, All>,
  target: Target<Client>,
  options: ScanOptions,
): Promise<ScanResult> {
  // The builders have checked each read and rule against its needs; from here facts go by name.
  const catalogue = typed as unknown as Catalogue<Client, Facts>;
  const rules = chosenRules(catalogue.rules, options);
  const progress = new Progress(options.onProgress);
  const collector = new Collector(catalogue.reads, target.client, options, progress);
  const walk = new Walk(collector, target, rules, options.now);
  try {
    const root = new AssetNode(target.root, null);
    const extras = options.asset || options.rules ? [] : (catalogue.alsoReads ?? []);
    const walking = options.asset ? walk.only(options.asset) : walk.everything(root, extras);
    await unlessAborted(walking, options.signal);
  } finally {
    progress.close();
  }

  const hidden = sortBy(walk.hidden, ({ kind, region }) => `${kind} ${region}`);
  const unblocked = rules.filter(({ code }) => !walk.blocked.has(code));
  const hiddenFindings = unblocked.flatMap(
    ({ code, asset }) =>
      hiddenFinding(
        code,
        target.root,
        hidden.filter(({ kind }) => kind === asset),
      ) ?? [],
  );
  const blocked = sortBy([...walk.blocked], ([rule]) => rule).map(([rule, gap]) => ({ rule, gap }));
  const blockedFindings = blocked.map(({ rule, gap }): ScannedFinding => ({
    rule,
    externalId: target.root.externalId,
    verdict: 'unknown',
    evidence: gap.message,
    gap,
  }));
  return {
    platform: catalogue.code,
    account: target.account,
    rules: rules.map(({ code }) => code),
    assets: sortBy(walk.assets, ({ externalId }) => externalId),
    findings: sortBy(
      walk.findings.concat(hiddenFindings, blockedFindings),
      ({ rule }) => rule,
      ({ externalId }) => externalId,
    ),
    hidden,
    ...(blocked.length > 0 ? { blocked } : {}),
    dataTimes: sortBy([...collector.dataTimes], ([label]) => label).map(([label, at]) => ({
      label,
      at,
    })),
  };
}
