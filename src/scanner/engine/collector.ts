import type { ScanOptions } from './platform.ts';
import { Progress } from './progress.ts';
import {
  type AssetRef,
  type Detail,
  gapOf,
  type Listing,
  ReadError,
  type Reads,
  Unread,
} from './read.ts';
import type { Facts } from './result.ts';

export type Outcome = { fact: unknown; observedAt: number | undefined } | Unread;

/** An asset during a scan. */
export class AssetNode {
  ref: AssetRef;
  readonly parent: AssetNode | null;
  readonly outcomes = new Map<string, Promise<Outcome>>();
  readonly facts: Facts = {};
  isGone = false;

  constructor(ref: AssetRef, parent: AssetNode | null) {
    this.ref = ref;
    this.parent = parent;
  }
}

interface Children {
  length: number;
  take: () => AssetNode | undefined;
}

type AnyListing<Client> = Listing<Client, Facts, string, unknown>;
type AnyDetail<Client> = Detail<Client, Facts, string, unknown>;
type AnyRead<Client> = AnyListing<Client> | AnyDetail<Client>;

/** The earliest time at which any of these facts was made, if any came from a report. */
export function earliest(outcomes: readonly Outcome[]): number | undefined {
  const times = outcomes.flatMap((outcome) =>
    outcome instanceof Unread ? [] : (outcome.observedAt ?? []),
  );
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** Runs reads on demand, each once per asset. A failure becomes Unread. */
export class Collector<Client> {
  readonly dataTimes = new Map<string, number>();
  readonly #reads: Reads<Client, Facts>;
  readonly #listings = new Map<string, { name: string; read: AnyListing<Client> }>();
  readonly #client: Client;
  readonly #options: ScanOptions;
  readonly #progress: Progress;

  constructor(
    reads: Reads<Client, Facts>,
    client: Client,
    options: ScanOptions,
    progress: Progress,
  ) {
    this.#reads = reads;
    this.#client = client;
    this.#options = options;
    this.#progress = progress;
    for (const [name, read] of Object.entries(reads)) {
      if ('lists' in read) this.#listings.set(read.lists, { name, read });
    }
  }

  /** The read that finds assets of a kind. The account has none. */
  listingOf(kind: string): { name: string; read: AnyListing<Client> } | undefined {
    return this.#listings.get(kind);
  }

  readNamed(name: string): AnyRead<Client> {
    const read = this.#reads[name];
    if (!read) throw new Error(`There is no read named ${name}.`);
    return read;
  }

  /** A fact of this asset, or of the ancestor that the read is about. */
  fact(node: AssetNode, name: string): Promise<Outcome> {
    const read = this.readNamed(name);
    const kind = 'lists' in read ? read.lists : read.on;
    let owner: AssetNode | null = node;
    while (owner && owner.ref.kind !== kind) owner = owner.parent;
    if (!owner) throw new Error(`${name} cannot be reached from a ${node.ref.kind}.`);
    const outcome =
      owner.outcomes.get(name) ??
      ('lists' in read ? this.#findAgain(owner, name, read) : this.#detail(owner, name, read));
    owner.outcomes.set(name, outcome);
    return outcome;
  }

  /** Each child is made when it is taken, since a large listing's would all be held at once. */
  async children(
    parent: AssetNode,
    name: string,
    read: AnyListing<Client>,
  ): Promise<Children | Unread> {
    const outcome = await this.#attempt(parent, read, read.needs, (needed) =>
      read.list(this.#client, parent.ref, needed),
    );
    if (outcome instanceof Unread) return outcome;
    // An item can move between pages while they are read, and so come twice.
    const distinct = new Map(outcome.fact.map((item) => [item.externalId, item]));
    const left = [...distinct.values()].reverse();
    const { observedAt } = outcome;
    function take(): AssetNode | undefined {
      const item = left.pop();
      if (!item) return undefined;
      const { fact, ...ref } = item;
      const node = new AssetNode({ ...ref, kind: read.lists }, parent);
      node.outcomes.set(name, Promise.resolve(keep(node, name, fact, observedAt)));
      return node;
    }
    return { length: left.length, take };
  }

  async #findAgain(node: AssetNode, name: string, read: AnyListing<Client>): Promise<Outcome> {
    const { parent } = node;
    const outcome = await this.#attempt(node, read, read.one ? [] : read.needs, (needed) =>
      read.one
        ? read.one(this.#client, node.ref)
        : read.list(this.#client, (parent ?? node).ref, needed),
    );
    if (outcome instanceof Unread) return outcome;
    const found = outcome.fact.find(({ externalId }) => externalId === node.ref.externalId);
    if (!found) {
      node.isGone = true;
      return new Unread(gapOf('it no longer lists the asset.', read.permission));
    }
    const { fact, ...ref } = found;
    if (!(fact instanceof Unread)) node.ref = { ...ref, kind: read.lists };
    return keep(node, name, fact, outcome.observedAt);
  }

  async #detail(node: AssetNode, name: string, read: AnyDetail<Client>): Promise<Outcome> {
    const { asset, live } = this.#options;
    const isAlone = read.one && (asset !== undefined || (live && this.#usesReport(read)));
    const outcome = await this.#attempt(node, read, isAlone ? [] : read.needs, async (needed) =>
      isAlone ? read.one?.(this.#client, node.ref) : read.read(this.#client, node.ref, needed),
    );
    if (outcome instanceof Unread) return outcome;
    const madeAt = read.report?.madeAt(outcome.fact);
    if (read.report && madeAt !== undefined) {
      outcome.observedAt = madeAt;
      this.dataTimes.set(read.report.label, madeAt);
    }
    return read.isTransient ? outcome : keep(node, name, outcome.fact, outcome.observedAt);
  }

  #usesReport(read: AnyRead<Client>): boolean {
    return (
      'report' in read || (read.needs ?? []).some((need) => this.#usesReport(this.readNamed(need)))
    );
  }

  #attempt<Fact>(
    node: AssetNode,
    read: AnyRead<Client>,
    needs: readonly string[] = [],
    run: (needed: Facts) => Promise<Fact>,
  ): Promise<{ fact: Fact; observedAt: number | undefined } | Unread> {
    return this.#progress.track(read.service, async () => {
      const outcomes = await Promise.all(needs.map((name) => this.fact(node, name)));
      const unread = outcomes.find((outcome) => outcome instanceof Unread);
      if (unread) return unread;
      try {
        this.#options.signal?.throwIfAborted();
        return { fact: await run(factsOf(needs, outcomes)), observedAt: earliest(outcomes) };
      } catch (error) {
        // While children are being listed, "not found" says nothing about their parent.
        const isAboutNode = !('lists' in read) || read.lists === node.ref.kind;
        if (isAboutNode && error instanceof ReadError && read.goneOn?.includes(error.code)) {
          node.isGone = true;
        }
        return new Unread(gapOf(error, read.permission));
      }
    });
  }
}

/** Facts by name, with Unread in place of those that failed. */
export function factsOf(names: readonly string[], outcomes: readonly Outcome[]): Facts {
  return Object.fromEntries(
    outcomes.map((outcome, index) => [
      names[index],
      outcome instanceof Unread ? outcome : outcome.fact,
    ]),
  );
}

function keep(
  node: AssetNode,
  name: string,
  fact: unknown,
  observedAt: number | undefined,
): Outcome {
  if (fact instanceof Unread) return fact;
  node.facts[name] = fact;
  return { fact, observedAt };
}
