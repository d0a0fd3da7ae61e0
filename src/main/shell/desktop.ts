import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { app, dialog, protocol, safeStorage, utilityProcess } from 'electron';
import { defaultDataDir } from '../../shared/data-dir.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { UI_SCHEME } from '../addresses.ts';
import { createCalls } from '../calls.ts';
import { runEmbeddedServer, type EmbeddedServer } from '../embedded-server.ts';
import { COULD_NOT_START } from '../exit-code.ts';
import { loadKeytar } from '../secrets/keytar.ts';
import { openSecrets, type Secrets } from '../secrets/open-secrets.ts';
import { restoreSession } from '../session.ts';
import { serveUiFiles } from '../ui-files.ts';
import { answerBridge } from './bridge.ts';
import { setMenu } from './menu.ts';
import { restrictPages } from './restrictions.ts';
import { closeSignIn, openSignIn } from './sign-in-window.ts';
import { showWindow } from './window.ts';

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
  restrictPages();
  setMenu();
  protocol.handle(UI_SCHEME, await serveUiFiles(join(import.meta.dirname, '../renderer')));

  const secrets = await openSecretsOrAsk(dataDir);
  if (secrets === null) return;
  const server = runEmbeddedServer({
    fork: () =>
      utilityProcess.fork(join(import.meta.dirname, 'embedded-server.js'), [], {
        serviceName: 'Parapet server',
      }),
    settings: { dataDir, vaultKey: secrets.vaultKey },
    shouldTryAgain: (problem) => shouldTryAgain(`${problem}\n\nData folder: ${dataDir}`),
  });
  stopBeforeQuitting(server);
  answerBridge(createCalls(server.transport, await restoreSession(secrets.store)), {
    openSignIn,
    closeSignIn,
  });

  app.on('second-instance', showWindow);
  app.on('activate', showWindow);
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  showWindow();
}

async function openSecretsOrAsk(dataDir: string): Promise<Secrets | null> {
  const { platform } = process;
  for (;;) {
    try {
      return await openSecrets({
        dataDir,
        platform,
        loadKeychain: loadKeytar,
        encryption: safeStorage,
      });
    } catch (error) {
      if (!(await shouldTryAgain(errorMessage(error)))) return null;
    }
  }
}

/** Ends the app if the answer is no. */
async function shouldTryAgain(problem: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: 'Parapet',
    message: 'Parapet cannot start.',
    detail: problem,
    buttons: ['Try again', 'Quit'],
    defaultId: 0,
    cancelId: 1,
  });
  if (response === 0) return true;
  console.error(problem);
  app.exit(COULD_NOT_START);
  return false;
}

function abandon(error: unknown): void {
  console.error(error);
  dialog.showErrorBox('Parapet cannot start.', errorMessage(error));
  app.exit(COULD_NOT_START);
}

/** Electron turns SIGINT and SIGTERM into a quit, so they come this way too. */
function stopBeforeQuitting(server: EmbeddedServer): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void server.stop().finally(() => app.exit(0));
  });
}
