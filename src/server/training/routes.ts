import type { Handler } from '../http/handle.ts';

export const trainingHandlers: readonly Handler[] = [];
