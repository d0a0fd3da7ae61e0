import { loadKeytar } from '../main/secrets/keytar.ts';
import { desktopVaultKey } from '../main/secrets/open-secrets.ts';

/** The desktop app may hold this folder's vault key, and a second key would open none of its secrets. */
export function keyFromDesktop(dataDir: string): Promise<Uint8Array | undefined> {
  const refuse = (): Promise<never> =>
    Promise.reject(new Error('only the desktop app can open it'));
  return desktopVaultKey({
    dataDir,
    platform: process.platform,
    loadKeychain: loadKeytar,
    encryption: { encryptStringAsync: refuse, decryptStringAsync: refuse },
  });
}
