import { createHash } from 'node:crypto';
import type { RecordedAsset } from '../../../src/scanner/engine/recorded.ts';
import { accountAsset, regionAsset } from '../../../src/scanner/platforms/aws/define.ts';
import type { AwsFacts } from '../../../src/scanner/platforms/aws/facts.ts';
import { parsePolicy, type Policy } from '../../../src/scanner/platforms/aws/policy/document.ts';
import { moment } from '../../../src/scanner/platforms/aws/reads/credential-report.ts';
import { DAY, dayOf } from '../../../src/shared/domain/time.ts';

type Recorded = RecordedAsset<AwsFacts>;

export type SampleFacts = Recorded['facts'];

/** A fictional account as it stands at one moment of its story. Days count back from the story's end. */
export class SampleEstate {
  readonly account: string;
  readonly assets: [Recorded, ...Recorded[]];
  /** The region that regional assets are added to. */
  region = 'us-east-1';
  readonly #loadedAt: number;
  readonly #now: number;

  constructor(account: string, loadedAt: number, now: number) {
    this.account = account;
    this.assets = [{ ...accountAsset('aws', account), facts: {} }];
    this.#loadedAt = loadedAt;
    this.#now = now;
  }

  /** Whether something that happens this many days before the end has happened yet. */
  since(days: number): boolean {
    return this.#now >= this.#loadedAt - days * DAY;
  }

  timeAgo(days: number): string {
    return moment(this.#loadedAt - days * DAY);
  }

  dayAgo(days: number): string {
    return dayOf(this.#loadedAt - days * DAY);
  }

  get today(): string {
    return dayOf(this.#now);
  }

  /** An id in AWS's style that is the same on every run. */
  hex(name: string, length: number): string {
    return createHash('sha256')
      .update(`${this.account} ${this.region} ${name}`)
      .digest('hex')
      .slice(0, length);
  }

  uuid(name: string): string {
    return this.hex(name, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  arn(service: string, resource: string): string {
    return `arn:aws:${service}:${service === 'iam' ? '' : this.region}:${this.account}:${resource}`;
  }

  settings(facts: SampleFacts): void {
    this.assets[0].facts = facts;
  }

  enterRegion(region: string, facts: SampleFacts): void {
    this.region = region;
    this.assets.push({
      ...regionAsset(this.assets[0], region),
      facts: { region: { name: region }, ...facts },
    });
  }

  /** Adds an asset that is listed for the whole account. */
  addGlobal(
    kind: string,
    arn: string,
    name: string,
    facts: SampleFacts,
    overrides: Partial<Recorded> = {},
  ): void {
    const ageInDays = 420 + (Number.parseInt(this.hex(name, 4), 16) % 500);
    const createdAt = this.#loadedAt - ageInDays * DAY;
    this.assets.push({
      externalId: arn,
      resource: arn,
      kind,
      name,
      region: 'global',
      createdAt,
      facts,
      ...overrides,
    });
  }

  add(kind: string, arn: string, name: string, facts: SampleFacts): void {
    const { region } = this;
    this.addGlobal(kind, arn, name, facts, {
      region,
      parent: regionAsset(this.assets[0], region).externalId,
    });
  }
}

export function policy(...Statement: object[]): Policy {
  return parsePolicy(JSON.stringify({ Version: '2012-10-17', Statement }));
}

export function allow(
  Action: string | string[],
  Resource: string | string[],
  rest: object = {},
): object {
  return { Effect: 'Allow', Action, Resource, ...rest };
}
