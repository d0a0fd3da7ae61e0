import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { app, Menu, net, protocol } from 'electron';
import { defaultDataDir } from '../../shared/data-dir.ts';
import type { DesktopStatus, ServerCrash } from '../../shared/desktop-commands.ts';
import { UI_SCHEME } from '../addresses.ts';
import { startCore, type Core } from '../core.ts';
import { APP_ID, DESKTOP_FILE } from '../identity.ts';
import { loginItemOf } from '../login-item.ts';
import { startLogs, type Logs } from '../logs/logs.ts';
import { answerMedia } from '../media.ts';
import { PACING } from '../pacing.ts';
import { serveUiFiles } from '../ui-files.ts';
import { answerBridge } from './bridge.ts';
import { abandon } from './dialogs.ts';
import { saveDownloadsByDialog } from './downloads.ts';
import { hearLaunches } from './launches.ts';
import { startLocalServer } from './local-server.ts';
import { menuActions, setMenu } from './menu.ts';
import { notify } from './notify.ts';
import { restrictPages } from './restrictions.ts';
import { openSecretsOrAsk } from './secrets.ts';
import { closeSignIn, openSignIn } from './sign-in-window.ts';
import { showInTray } from './tray.ts';
import { startUpdates } from './updater.ts';
import { onWake } from './wake.ts';
import { recallPlace, savePlace, showWindow, tellWindow } from './window.ts';

/** Must not be awaited: Electron is not ready until the entry module has finished. */
export function startDesktop(): void {
  try {
    const dataDir = resolve(defaultDataDir(process.env, process.platform, homedir()));
    // The instance lock lives in this folder, so there is one app for each data folder.
    const profile = join(dataDir, 'desktop');
    mkdirSync(profile, { recursive: true, mode: 0o700 });
    app.setPath('userData', profile);
    if (!app.requestSingleInstanceLock()) return app.quit();

    const logs = startLogs(dataDir, console);
    process.on('uncaughtExceptionMonitor', (error) => console.error(error));
    process.on('unhandledRejection', (reason) => console.error(reason));
    console.info(`Parapet ${app.getVersion()} starts on ${process.platform} ${process.arch}.`);

    if (process.platform === 'linux') app.setDesktopName(DESKTOP_FILE);
    // Electron's own menu would stand until ours is set.
    Menu.setApplicationMenu(null);
    protocol.registerSchemesAsPrivileged([
      {
        scheme: UI_SCHEME,
        privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
      },
    ]);
    // With no listener Electron would quit, and scans, syncing and notifications would end.
    app.on('window-all-closed', () => undefined);
    const followLaunches = hearLaunches();
    app
      .whenReady()
      .then(() => run(dataDir, logs))
      .then((core) => core && followLaunches(core))
      .catch(abandon);
  } catch (error) {
    abandon(error);
  }
}

/** Null if the user chose to quit. */
async function run(dataDir: string, logs: Logs): Promise<Core | null> {
  const { platform, env, execPath } = process;
  if (platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : execPath);
  restrictPages();
  saveDownloadsByDialog();
  const started = Promise.withResolvers<Core>();
  const media = async (request: Request): Promise<Response> =>
    answerMedia((await started.promise).send, request);
  protocol.handle(UI_SCHEME, await serveUiFiles(join(import.meta.dirname, '../renderer'), media));
  await recallPlace(dataDir);

  const secrets = await openSecretsOrAsk(dataDir);
  if (secrets === null) return null;
  const { store, kind, vaultKey, isNewKey } = secrets;
  let serverCrash: ServerCrash | null = null;
  // There is no status to publish until the core has started.
  let publish = (): void => undefined;
  const core = await startCore({
    dataDir,
    store,
    vaultKey,
    secretStore: kind,
    pacing: PACING,
    now: Date.now,
    fetch: (url, init) => net.fetch(url, init),
    startLocalServer: () =>
      startLocalServer({ dataDir, vaultKey, isNewKey }, logs, (crash) => {
        serverCrash = crash;
        publish();
      }),
    showWindow,
    emit: (event) => (event.type === 'status' ? publish() : tellWindow(event)),
    notify,
  });
  started.resolve(core);
  stopBeforeQuitting(core);

  const updates = startUpdates(core.preferences, () => publish());
  const loginItem = loginItemOf({ platform, env, execPath, app, dataDir, home: homedir() });
  const actions = menuActions(core, updates, logs.folder);
  const status = (): DesktopStatus => ({ ...core.status(), update: updates.status(), serverCrash });
  publish = () => {
    tellWindow({ type: 'status', status: status() });
    showInTray(status(), actions);
  };
  answerBridge(core.calls, {
    ...core.commands,
    getStatus: status,
    openSignIn,
    closeSignIn,
    startsAtLogin: loginItem.isOn,
    setStartAtLogin: ({ isOn }) => loginItem.set(isOn),
    openLogs: actions.openLogs,
    checkForUpdates: updates.check,
    setUpdateFeed: ({ url }) => updates.setFeed(url),
    restartToUpdate: updates.restart,
  });
  setMenu(actions);
  publish();
  onWake(() => void core.catchUp());
  return core;
}

/** Electron turns SIGINT and SIGTERM into a quit, so they come this way too. */
function stopBeforeQuitting(core: Core): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void Promise.allSettled([core.stop(), savePlace()]).then(() => app.exit(0));
  });
}
