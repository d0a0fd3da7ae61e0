import type { WalkArea } from './area.ts';

export const trust: WalkArea = { TRUST_MANAGE: /\/trustReport\// };
