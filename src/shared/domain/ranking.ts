import { PRIORITY_LABELS, type Priority } from './priority.ts';
import { DAY } from './time.ts';
import { EXPOSURES, type Exposure } from './verdict.ts';

export interface Rankable {
  /** Settles a tie the same way every time. */
  name: string;
  priority: Priority;
  exposure: Exposure;
  failing: number;
  openedAt: number;
}

const EXPOSURE_REASONS: Record<Exposure, string[]> = {
  none: [],
  privileged: ['Involves privileged access'],
  public: ['Open to the public'],
};

/** Most urgent first: by priority, exposure, affected assets and age. */
export function compareRank(a: Rankable, b: Rankable): number {
  return (
    a.priority - b.priority ||
    EXPOSURES.indexOf(b.exposure) - EXPOSURES.indexOf(a.exposure) ||
    b.failing - a.failing ||
    a.openedAt - b.openedAt ||
    (a.name < b.name ? -1 : Number(a.name > b.name))
  );
}

/** What `compareRank` weighs, in words and in the same order. */
export function rankReasons(item: Rankable, now: number): string[] {
  const days = Math.floor((now - item.openedAt) / DAY);
  return [
    PRIORITY_LABELS[item.priority],
    ...EXPOSURE_REASONS[item.exposure],
    item.failing === 1 ? '1 affected asset' : `${item.failing} affected assets`,
    days < 1 ? 'Open for less than a day' : `Open for ${days} ${days === 1 ? 'day' : 'days'}`,
  ];
}
