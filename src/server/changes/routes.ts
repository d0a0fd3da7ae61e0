import type { Handler } from '../http/handle.ts';

export const changeHandlers: readonly Handler[] = [];
