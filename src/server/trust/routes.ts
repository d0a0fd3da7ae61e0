import type { Handler } from '../http/handle.ts';

export const trustHandlers: readonly Handler[] = [];
