import type { Handler } from '../http/handle.ts';

export const reportHandlers: readonly Handler[] = [];
