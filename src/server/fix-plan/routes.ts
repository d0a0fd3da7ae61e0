import type { Handler } from '../http/handle.ts';

export const fixPlanHandlers: readonly Handler[] = [];
