import { analyst } from './analyst.ts';
import type { WalkArea } from './area.ts';
import { learning } from './learning.ts';
import { team } from './team.ts';
import { trust } from './trust.ts';

export const AREAS = [team, trust, learning, analyst];

export const isListed = (list: Exclude<keyof WalkArea, 'furnish'>, key: string) =>
  AREAS.some((area) => area[list]?.test(key));
