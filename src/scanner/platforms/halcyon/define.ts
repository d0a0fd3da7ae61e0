import { readBuilders } from '../../engine/read.ts';
import { ruleBuilder } from '../../engine/rule.ts';
import type { HalcyonClient } from './client.ts';
import type { HalcyonFacts } from './facts.ts';

export const { listing, detail } = readBuilders<HalcyonClient, HalcyonFacts>();

export const defineRule = ruleBuilder<HalcyonFacts>();

/** Halcyon's manual is behind its sign-in. */
export const CONSOLE = 'https://console.halcyon.ai';
