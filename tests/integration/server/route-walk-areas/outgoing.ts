import type { WalkArea } from './area.ts';

export const outgoing: WalkArea = {};
