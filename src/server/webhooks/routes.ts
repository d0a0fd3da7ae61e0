import type { Handler } from '../http/handle.ts';

export const webhookHandlers: readonly Handler[] = [];
