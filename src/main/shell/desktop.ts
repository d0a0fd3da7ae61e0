import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { app, net, protocol, utilityProcess } from 'electron';
import { defaultDataDir } from '../../shared/data-dir.ts';
import type { EmbeddedSettings } from '../../shared/embedded-protocol.ts';
import { UI_SCHEME } from '../addresses.ts';
import { startCore, type Core } from '../core.ts';
import { runEmbeddedServer, type EmbeddedServer } from '../embedded-server.ts';
import { PACING } from '../pacing.ts';
import { serveUiFiles } from '../ui-files.ts';
import { answerBridge } from './bridge.ts';
import { abandon, askHowToGoOn } from './dialogs.ts';
import { setMenu } from './menu.ts';
import { notify } from './notify.ts';
import { restrictPages } from './restrictions.ts';
import { openSecretsOrAsk } from './secrets.ts';
import { closeSignIn, openSignIn } from './sign-in-window.ts';
import { onWake } from './wake.ts';
import { showWindow, tellWindow } from './window.ts';

/** Windows shows notifications only for the id of a Start Menu shortcut. */
const APP_ID = 'app.parapet.desktop';

/** Must not be awaited: Electron is not ready until the entry module has finished. */
export function startDesktop(): void {
  try {
    const dataDir = resolve(defaultDataDir(process.env, process.platform, homedir()));
    // The instance lock lives in this folder, so there is one app for each data folder.
    const profile = join(dataDir, 'desktop');
    mkdirSync(profile, { recursive: true, mode: 0o700 });
    app.setPath('userData', profile);
    if (!app.requestSingleInstanceLock()) return app.quit();

    protocol.registerSchemesAsPrivileged([
      {
        scheme: UI_SCHEME,
        privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
      },
    ]);
    app
      .whenReady()
      .then(() => run(dataDir))
      .catch(abandon);
  } catch (error) {
    abandon(error);
  }
}

async function run(dataDir: string): Promise<void> {
  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  }
  restrictPages();
  setMenu();
  protocol.handle(UI_SCHEME, await serveUiFiles(join(import.meta.dirname, '../renderer')));

  const secrets = await openSecretsOrAsk(dataDir);
  if (secrets === null) return;
  const { store, kind, vaultKey, isNewKey } = secrets;
  const core = await startCore({
    dataDir,
    store,
    vaultKey,
    secretStore: kind,
    pacing: PACING,
    now: Date.now,
    fetch: (url, init) => net.fetch(url, init),
    startLocalServer: () => startLocalServer({ dataDir, vaultKey, isNewKey }),
    showWindow,
    emit: tellWindow,
    notify,
  });
  stopBeforeQuitting(core);
  answerBridge(core.calls, { ...core.commands, openSignIn, closeSignIn });
  onWake(() => void core.catchUp());

  app.on('second-instance', showWindow);
  app.on('activate', showWindow);
  // With no listener Electron would quit, and scans, syncing and notifications would end.
  app.on('window-all-closed', () => undefined);
  showWindow();
}

function startLocalServer(settings: EmbeddedSettings): EmbeddedServer {
  return runEmbeddedServer({
    fork: () =>
      utilityProcess.fork(join(import.meta.dirname, 'embedded-server.js'), [], {
        serviceName: 'Parapet server',
      }),
    settings,
    shouldTryAgain: async (problem) =>
      (await askHowToGoOn(`${problem}\n\nData folder: ${settings.dataDir}`)) === 'again',
  });
}

/** Electron turns SIGINT and SIGTERM into a quit, so they come this way too. */
function stopBeforeQuitting(core: Core): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void core.stop().finally(() => app.exit(0));
  });
}
