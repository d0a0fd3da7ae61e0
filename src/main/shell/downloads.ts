import { basename, extname, join } from 'node:path';
import { app, dialog, session } from 'electron';

/** Electron asks where to save, and says nothing if saving then fails. */
export function saveDownloadsByDialog(): void {
  let lastFolder: string | undefined;
  session.defaultSession.on('will-download', (_event, item) => {
    const name = basename(item.getFilename());
    const type = extname(name).slice(1);
    item.setSaveDialogOptions({
      title: `Save ${name}`,
      defaultPath: join(lastFolder ?? app.getPath('downloads'), name),
      filters: type ? [{ name: `${type.toUpperCase()} file`, extensions: [type] }] : [],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    item.once('done', (_done, state) => {
      if (state === 'completed') lastFolder = join(item.getSavePath(), '..');
      if (state !== 'interrupted') return;
      void dialog.showMessageBox({
        type: 'error',
        title: 'Parapet',
        message: `${name} was not saved.`,
        detail: 'Check that you may write to that folder, and that its disk has room.',
        buttons: ['OK'],
      });
    });
  });
}
