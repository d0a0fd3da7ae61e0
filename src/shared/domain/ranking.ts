import { CRITICALITIES, USUAL_CRITICALITY, type Criticality } from './criticality.ts';
import { PRIORITY_LABELS, type Priority } from './priority.ts';
import { DAY } from './time.ts';
import { EXPOSURES, type Exposure } from './verdict.ts';

export interface Rankable {
  /** Settles a tie the same way every time. */
  name: string;
  priority: Priority;
  exposure: Exposure;
  /** Of the most critical failing asset, as a place in CRITICALITIES. */
  criticality?: number | null;
  failing: number;
  /** Failing assets that have an owner. */
  owned?: number;
  openedAt: number;
}

const EXPOSURE_REASONS: Record<Exposure, string[]> = {
  none: [],
  privileged: ['Involves privileged access'],
  public: ['Open to the public'],
};

const CRITICALITY_REASONS: Record<Criticality, string[]> = {
  Low: ['Only on assets of low criticality'],
  Medium: [],
  High: ['On an asset of high criticality'],
  Critical: ['On a critical asset'],
};

function criticalityOf({ criticality }: Rankable): number {
  return criticality ?? USUAL_CRITICALITY;
}

/** Most urgent first: by priority, exposure, criticality, affected assets, lack of owners and age. */
export function compareRank(a: Rankable, b: Rankable): number {
  return (
    a.priority - b.priority ||
    EXPOSURES.indexOf(b.exposure) - EXPOSURES.indexOf(a.exposure) ||
    criticalityOf(b) - criticalityOf(a) ||
    b.failing - a.failing ||
    (a.owned ?? 0) - (b.owned ?? 0) ||
    a.openedAt - b.openedAt ||
    (a.name < b.name ? -1 : Number(a.name > b.name))
  );
}

/** What `compareRank` weighs, in words and in the same order. */
export function rankReasons(item: Rankable, now: number): string[] {
  return [
    PRIORITY_LABELS[item.priority],
    ...EXPOSURE_REASONS[item.exposure],
    ...CRITICALITY_REASONS[CRITICALITIES[criticalityOf(item)] ?? 'Medium'],
    item.failing === 1 ? '1 affected asset' : `${item.failing} affected assets`,
    ...(item.owned ? [`${item.owned} with an owner`] : []),
    ageReason(item.openedAt, now),
  ];
}

/** Always the last of the reasons. */
export function ageReason(openedAt: number, now: number): string {
  const days = Math.floor((now - openedAt) / DAY);
  return days < 1 ? 'Open for less than a day' : `Open for ${days} ${days === 1 ? 'day' : 'days'}`;
}
