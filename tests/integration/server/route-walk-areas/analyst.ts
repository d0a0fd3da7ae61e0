import type { WalkArea } from './area.ts';

export const analyst: WalkArea = {};
