import assert from 'node:assert/strict';
import { link } from './link.ts';

export type Handler = (...args: any[]) => any;

export const ready = Promise.withResolvers<void>();
let isReady = false;

export const beforeReady = (what: string) =>
  assert(!isReady, `${what} must come before the app is ready`);
export const afterReady = (what: string) =>
  assert(isReady, `${what} must wait until the app is ready`);
export const onlyOn = (what: string, ...platforms: string[]) =>
  assert(platforms.includes(process.platform), `${what} does not exist on ${process.platform}`);

export function becomeReady() {
  isReady = true;
  ready.resolve();
}

/** What the test may call. Each part of the stand-in adds its own. */
export const forTest: Record<string, Handler> = {};
export const host = link(process, forTest);
