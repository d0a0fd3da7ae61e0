import type { ScanOptions } from './platform.ts';
import { type AssetRef, type Listed, ReadError, type Reads, Unread } from './read.ts';
import type { Facts, ScanResult } from './result.ts';
import { type Catalogue, runScan } from './scan.ts';

/** An asset with facts that were written down rather than read. Unread stands for a failed read. */
export interface RecordedAsset<All> extends AssetRef {
  /** The `externalId` of the asset that it is listed under; by default the account. */
  parent?: string;
  facts: { [Name in keyof All]?: All[Name] | Unread };
}

function refOf<All>({ facts: _facts, parent: _parent, ...ref }: RecordedAsset<All>): AssetRef {
  return ref;
}

/** Runs the real engine and rules, with each read answered from the record. The account comes first. */
export function scanRecorded<Client, All>(
  catalogue: Catalogue<Client, All>,
  account: string,
  assets: readonly [RecordedAsset<All>, ...RecordedAsset<All>[]],
  options: ScanOptions,
): Promise<ScanResult> {
  const [root] = assets;
  const byId = new Map(assets.map((asset) => [asset.externalId, asset]));

  function recordedFact({ externalId }: AssetRef, name: string): unknown {
    const fact = (byId.get(externalId)?.facts as Facts | undefined)?.[name];
    if (fact instanceof Unread) throw new ReadError(fact.gap);
    if (fact === undefined) throw new Error(`the record has no ${name}.`);
    return fact;
  }

  function replay(name: string, read: Reads<Client, Facts>[string]): Reads<null, Facts>[string] {
    const { service, permission, on } = read;
    if (!('lists' in read)) {
      const about = { service, permission, on, isTransient: read.isTransient };
      return { ...about, read: (_client, asset) => recordedFact(asset, name) };
    }
    const list = async (_client: null, { externalId }: AssetRef): Promise<Listed<unknown>[]> =>
      assets
        .filter(
          ({ kind, parent = root.externalId }) => kind === read.lists && parent === externalId,
        )
        .map((asset) => ({ ...refOf(asset), fact: recordedFact(asset, name) }));
    return { service, permission, on, lists: read.lists, list };
  }

  function ancestorOf(asset: AssetRef, kind: string): AssetRef {
    const parent = byId.get(byId.get(asset.externalId)?.parent ?? '');
    if (!parent) return { ...refOf(root), kind };
    return parent.kind === kind ? refOf(parent) : ancestorOf(parent, kind);
  }

  const untyped = catalogue as unknown as Catalogue<Client, Facts>;
  const reads = Object.entries(untyped.reads).map(
    ([name, read]) => [name, replay(name, read)] as const,
  );
  return runScan(
    { ...untyped, reads: Object.fromEntries(reads) },
    { client: null, account, root: refOf(root), ancestorOf },
    options,
  );
}
