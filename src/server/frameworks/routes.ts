import type { Handler } from '../http/handle.ts';

export const frameworkHandlers: readonly Handler[] = [];
