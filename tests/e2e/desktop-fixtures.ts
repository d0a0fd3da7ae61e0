import { isolatedEnv } from '../support/browser-server.ts';
import {
  launchStandIn,
  type StandInDesktop,
  type StandInOptions,
} from '../support/electron-stand-in/launch.ts';
import { keyring as keyringPeer, startKeyring, type Keyring } from '../support/keyring.ts';
import { test as base } from './fixtures.ts';

interface Fixtures {
  /** Skips the test where gnome-keyring cannot be had. */
  keyring: Keyring;
  /** Starts the built desktop app on `dataDir`. It has no keychain unless `env` names a bus. */
  launchDesktop: (env?: NodeJS.ProcessEnv, options?: StandInOptions) => StandInDesktop;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
  keyring: async ({}, provide) => {
    base.skip(keyringPeer.missing !== undefined, keyringPeer.missing);
    const keyring = await startKeyring();
    await provide(keyring);
    await keyring.stop();
  },
  launchDesktop: async ({ browser, dataDir }, provide, testInfo) => {
    const launched: StandInDesktop[] = [];
    await provide((env = {}, options = {}) => {
      const STAND_IN_KEYTAR = env.DBUS_SESSION_BUS_ADDRESS ? 'present' : 'absent';
      launched.push(
        launchStandIn(browser, isolatedEnv(dataDir, { ...env, STAND_IN_KEYTAR }), options),
      );
      return launched.at(-1)!;
    });
    for (const desktop of launched) {
      await desktop.quit();
      await testInfo.attach('main process', { body: desktop.output() });
    }
  },
});
