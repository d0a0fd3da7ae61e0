import type { Handler } from '../http/handle.ts';

export const policyHandlers: readonly Handler[] = [];
