import type { Gap } from '../../shared/domain/verdict.ts';
import { errorMessage } from '../../shared/error-message.ts';
import type { ScannedAsset } from './result.ts';

export type AssetRef = Omit<ScannedAsset, 'facts'>;

/** Stands where a fact would be, had its read succeeded. */
export class Unread {
  readonly gap: Gap;

  constructor(gap: Gap) {
    this.gap = gap;
  }
}

/** A call that failed. `code` is the provider's own name for the error. */
export class ReadError extends Error {
  readonly gap: Gap;
  readonly code: string;

  constructor(gap: Gap, code = '') {
    super(gap.message);
    this.name = 'ReadError';
    this.gap = gap;
    this.code = code;
  }
}

export interface Listed<Fact> extends Omit<AssetRef, 'kind'> {
  /** Unread where the asset is known to exist, and no more. */
  fact: Fact | Unread;
}

interface ReadInfo<Need> {
  /** The heading that its progress is counted under. */
  service: string;
  permission: string;
  /** The kind of asset that it runs once for. */
  on: string;
  /** Reads of that asset or of its ancestors that must succeed first. */
  needs?: readonly Need[];
  /** Error codes which mean that the asset has been deleted. */
  goneOn?: readonly string[];
}

/** Finds the assets of one kind under a parent, each with a first fact. */
export interface Listing<Client, All, Need extends keyof All, Fact> extends ReadInfo<Need> {
  lists: string;
  list(client: Client, parent: AssetRef, needed: Pick<All, Need>): Promise<Listed<Fact>[]>;
  /** Finds one known asset again. It counts as deleted unless it is among those returned. */
  one?(client: Client, asset: AssetRef): Promise<Listed<Fact>[]>;
}

/** Gives one fact about an asset. */
export interface Detail<Client, All, Need extends keyof All, Fact> extends ReadInfo<Need> {
  read(client: Client, asset: AssetRef, needed: Pick<All, Need>): Fact | Promise<Fact>;
  /** The same fact without `needs`, which cover many assets or may be out of date. */
  one?(client: Client, asset: AssetRef): Promise<Fact>;
  /** It only feeds other reads, and is not kept among the asset's facts. */
  isTransient?: boolean;
  /** The provider made it at some earlier time. */
  report?: { label: string; madeAt(fact: Fact): number | undefined };
}

type Read<Client, All, Fact> =
  Listing<Client, All, keyof All, Fact> | Detail<Client, All, keyof All, Fact>;

/** A platform's reads, or some of them, under the names of the facts they give. */
export type Reads<Client, All, Own = All> = { [Name in keyof Own]: Read<Client, All, Own[Name]> };

/** Builders that type each read's input by its `needs`. */
export interface ReadBuilders<Client, All> {
  listing: <Fact, Need extends keyof All = never>(
    read: Listing<Client, All, Need, Fact>,
  ) => Read<Client, All, Fact>;
  detail: <Fact, Need extends keyof All = never>(
    read: Detail<Client, All, Need, Fact>,
  ) => Read<Client, All, Fact>;
}

export function readBuilders<Client, All>(): ReadBuilders<Client, All> {
  return { listing: (read) => read, detail: (read) => read };
}

/** The gap for any error that a read or a rule threw. */
export function gapOf(error: unknown, permission: string): Gap {
  if (error instanceof ReadError) return error.gap;

  return {
    cause: 'unexpected',
    permission,
    message: `The answer to ${permission} could not be understood: ${errorMessage(error)}`,
    cure: 'Scan again. If it happens again, report it to the Parapet project.',
  };
}

/** For a reply that came, and cannot be used. */
export function notUnderstood(permission: string, detail: string): ReadError {
  return new ReadError(gapOf(detail, permission));
}
