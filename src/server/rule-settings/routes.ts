import type { Handler } from '../http/handle.ts';

export const ruleSettingHandlers: readonly Handler[] = [];
