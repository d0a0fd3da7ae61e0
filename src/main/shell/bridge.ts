import { ipcMain } from 'electron';
import { CALL_CHANNEL, CANCEL_CHANNEL } from '../../shared/bridge.ts';
import { isTrustedSender } from '../addresses.ts';
import { refusal, type Calls } from '../calls.ts';
import { mainFrame } from './window.ts';

/** The sender is checked before any `await`, after which its frame may have gone elsewhere. */
export function answerBridge(calls: Calls): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, call: unknown) =>
    isTrustedSender(senderFrame, mainFrame())
      ? calls.call(call)
      : refusal('FORBIDDEN', "Only Parapet's own window may call the API."),
  );
  ipcMain.on(CANCEL_CHANNEL, ({ senderFrame }, id: unknown) => {
    if (isTrustedSender(senderFrame, mainFrame())) calls.cancel(id);
  });
}
