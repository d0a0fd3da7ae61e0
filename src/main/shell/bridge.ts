import { ipcMain } from 'electron';
import {
  CALL_CHANNEL,
  CANCEL_CHANNEL,
  COMMAND_CHANNEL,
  UPLOAD_CHANNEL,
} from '../../shared/bridge.ts';
import { isTrustedSender } from '../addresses.ts';
import type { Calls } from '../calls.ts';
import { runCommand, type CommandHandlers } from '../commands.ts';
import { refusal } from '../../shared/refusal.ts';
import { mainFrame, tellWindow } from './window.ts';

const STRANGER = refusal('FORBIDDEN', "Only Parapet's own window may use the bridge.");

/** The sender is checked before any `await`, after which its frame may have gone elsewhere. */
export function answerBridge(calls: Calls, commands: CommandHandlers): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, call: unknown) =>
    isTrustedSender(senderFrame, mainFrame()) ? calls.call(call, tellWindow) : STRANGER,
  );
  ipcMain.handle(COMMAND_CHANNEL, ({ senderFrame }, name: unknown, input: unknown) =>
    isTrustedSender(senderFrame, mainFrame()) ? runCommand(commands, name, input) : STRANGER,
  );
  ipcMain.handle(UPLOAD_CHANNEL, ({ senderFrame }, id: unknown, bytes: unknown) =>
    isTrustedSender(senderFrame, mainFrame()) ? calls.upload(id, bytes) : false,
  );
  ipcMain.on(CANCEL_CHANNEL, ({ senderFrame }, id: unknown) => {
    if (isTrustedSender(senderFrame, mainFrame())) calls.cancel(id);
  });
}
