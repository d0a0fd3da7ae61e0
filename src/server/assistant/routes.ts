import type { Handler } from '../http/handle.ts';

export const assistantHandlers: readonly Handler[] = [];
