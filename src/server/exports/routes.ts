import type { Handler } from '../http/handle.ts';

export const exportHandlers: readonly Handler[] = [];
