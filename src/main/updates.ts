import type { AppUpdater } from 'electron-updater';
import { errorMessage } from '../shared/error-message.ts';
import { redact } from '../shared/redact.ts';
import { Refusal } from '../shared/refusal.ts';
import { updateFeed, type UpdateStatus, type UpdateStep } from '../shared/updates.ts';
import type { PreferencesFile } from './preferences.ts';

export interface UpdateHost {
  runningVersion: string;
  isPackaged: boolean;
  feeds: { environment: string | undefined; installer: string | undefined };
  preferences: PreferencesFile;
  loadUpdater: () => Promise<AppUpdater>;
  /** Outside the page, so that a page gone wrong cannot choose what is installed. */
  confirmFeed: (url: string) => Promise<boolean>;
  onChange: () => void;
}

export interface Updates {
  status: () => UpdateStatus;
  /** Resolves when the feed has answered. A download goes on after that. */
  check: () => Promise<void>;
  setFeed: (url: string | null) => Promise<void>;
  restart: () => Promise<void>;
}

export function createUpdates(host: UpdateHost): Updates {
  const { feeds, preferences } = host;
  let step = firstStep();
  let loading: Promise<AppUpdater> | undefined;
  let checking: Promise<void> | undefined;

  function feed(): UpdateStatus['feed'] {
    const preference = preferences.get().updateFeed;
    if (feeds.environment) return { url: feeds.environment, from: 'environment' };
    if (preference) return { url: preference, from: 'preference' };
    return feeds.installer ? { url: feeds.installer, from: 'installer' } : null;
  }

  function firstStep(): UpdateStep {
    if (!host.isPackaged) return { is: 'not-installed' };
    const url = feed()?.url;
    if (url === undefined) return { is: 'no-feed' };
    const wrong = updateFeed.safeParse(url).error?.issues[0]?.message;
    if (wrong === undefined) return { is: 'unchecked' };
    return { is: 'failed', problem: `PARAPET_UPDATE_FEED is not usable. ${wrong}` };
  }

  function go(next: UpdateStep): void {
    step = next;
    host.onChange();
  }

  function fail(error: unknown): void {
    const problem = explain(error);
    go(step.is === 'ready' ? { ...step, problem } : { is: 'failed', problem });
  }

  async function load(): Promise<AppUpdater> {
    const updater = await host.loadUpdater();
    updater.on('error', fail);
    updater.on('update-available', ({ version }) => {
      updater.autoInstallOnAppQuit = true;
      go({ is: 'downloading', version, percent: 0 });
    });
    updater.on('download-progress', ({ percent }) => {
      if (step.is === 'downloading') go({ ...step, percent: Math.floor(percent) });
    });
    updater.on('update-downloaded', ({ version }) => go({ is: 'ready', version }));
    return updater;
  }

  async function ask(url: string): Promise<void> {
    go({ is: 'checking' });
    const updater = await (loading ??= load());
    // Few static hosts answer several ranges in one request.
    updater.setFeedURL({ provider: 'generic', url, useMultipleRangeRequest: false });
    const result = await updater.checkForUpdates();
    result?.downloadPromise?.catch(fail);
    if (!result) go({ is: 'not-installed' });
    else if (!result.isUpdateAvailable) go({ is: 'current' });
  }

  async function check(): Promise<void> {
    const url = updateFeed.safeParse(feed()?.url).data;
    if (!host.isPackaged || !url || step.is === 'downloading' || step.is === 'ready') return;
    await (checking ??= ask(url)
      .catch(fail)
      .finally(() => (checking = undefined)));
  }

  function refuseWhileDownloading(): void {
    if (step.is !== 'downloading') return;
    throw new Refusal('INVALID_INPUT', 'Wait until the download has finished.');
  }

  return {
    status: () => ({ runningVersion: host.runningVersion, feed: feed(), step }),
    check,
    async setFeed(url) {
      if (feeds.environment) {
        throw new Refusal('FORBIDDEN', 'PARAPET_UPDATE_FEED sets the feed on this computer.');
      }
      if (url === preferences.get().updateFeed) return;
      refuseWhileDownloading();
      if (url !== null && !(await host.confirmFeed(url))) {
        throw new Refusal('FORBIDDEN', 'The feed was not changed.');
      }
      await checking;
      refuseWhileDownloading();
      // What came from the last feed is no longer wanted.
      if (loading) (await loading).autoInstallOnAppQuit = false;
      await preferences.set({ ...preferences.get(), updateFeed: url });
      go(firstStep());
      await check();
    },
    async restart() {
      if (step.is !== 'ready') throw new Refusal('INVALID_INPUT', 'No update is ready.');
      (await loading)?.quitAndInstall(true, true);
    },
  };
}

const PROBLEMS: Record<string, string> = {
  ERR_UPDATER_CHANNEL_FILE_NOT_FOUND: 'The feed lists no release for this system.',
  ERR_UPDATER_INVALID_UPDATE_INFO: "The feed's list of releases cannot be read.",
  ERR_UPDATER_INVALID_VERSION: "The feed's list of releases names no valid version.",
  ERR_CHECKSUM_MISMATCH: "The download does not match the feed's checksum, and was deleted.",
  ERR_UPDATER_INVALID_SIGNATURE: "The download is not signed by this app's publisher.",
};

/** electron-updater's messages go on with headers and a stack, which the log has. */
function explain(error: unknown): string {
  const message = errorMessage(error);
  if (message.includes('ERR_BLOCKED_BY_CLIENT'))
    return 'The feed leads to an address without https.';
  const known = PROBLEMS[String((error as { code?: unknown } | null)?.code)];
  return known ?? redact(message.split('\n', 1).join('')).slice(0, 300);
}
