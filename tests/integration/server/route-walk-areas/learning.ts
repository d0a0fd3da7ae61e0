import type { WalkArea } from './area.ts';

export const learning: WalkArea = {};
