import type { Handler } from '../http/handle.ts';

export const searchHandlers: readonly Handler[] = [];
