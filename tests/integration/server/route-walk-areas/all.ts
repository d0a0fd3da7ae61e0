import { analyst } from './analyst.ts';
import type { WalkArea } from './area.ts';
import { learning } from './learning.ts';
import { imports } from './imports.ts';
import { outgoing } from './outgoing.ts';
import { search } from './search.ts';
import { team } from './team.ts';
import { trust } from './trust.ts';

export const AREAS = [team, trust, learning, analyst, imports, outgoing, search];

export const isListed = (list: Exclude<keyof WalkArea, 'furnish'>, key: string) =>
  AREAS.some((area) => area[list]?.test(key));
