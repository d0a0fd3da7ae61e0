import type { WalkArea } from './area.ts';

export const imports: WalkArea = {};
