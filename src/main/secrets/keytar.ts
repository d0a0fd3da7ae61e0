import { createRequire } from 'node:module';
import type { Keychain } from './stores.ts';

/** Throws where the optional package is absent, or the system lacks libsecret. */
export function loadKeytar(): Keychain {
  return createRequire(import.meta.url)('keytar') as Keychain;
}
