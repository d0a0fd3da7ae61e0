import type { WalkArea } from './area.ts';

export const search: WalkArea = {};
