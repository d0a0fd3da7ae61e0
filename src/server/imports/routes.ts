import type { Handler } from '../http/handle.ts';

export const importHandlers: readonly Handler[] = [];
