import { app, dialog } from 'electron';
import { errorMessage } from '../../shared/error-message.ts';
import { COULD_NOT_START } from '../exit-code.ts';

/** Ends the app if the answer is Quit. `wayOut` is a third button, and never the default. */
export async function askHowToGoOn(
  problem: string,
  wayOut?: string,
): Promise<'again' | 'way-out' | 'quit'> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: 'Parapet',
    message: 'Parapet cannot start.',
    detail: problem,
    buttons: ['Try again', 'Quit', ...(wayOut ? [wayOut] : [])],
    defaultId: 0,
    cancelId: 1,
  });
  if (response === 0) return 'again';
  if (response === 2) return 'way-out';
  console.error(problem);
  app.exit(COULD_NOT_START);
  return 'quit';
}

export function abandon(error: unknown): void {
  console.error(error);
  dialog.showErrorBox('Parapet cannot start.', errorMessage(error));
  app.exit(COULD_NOT_START);
}
