import { contextBridge, ipcRenderer } from 'electron';
import {
  CALL_CHANNEL,
  CANCEL_CHANNEL,
  COMMAND_CHANNEL,
  EVENT_CHANNEL,
  UPLOAD_CHANNEL,
  type Bridge,
} from '../shared/bridge.ts';
import type { DesktopEvent } from '../shared/desktop-commands.ts';

const bridge: Bridge = {
  call: (call) => ipcRenderer.invoke(CALL_CHANNEL, call),
  cancel: (id) => ipcRenderer.send(CANCEL_CHANNEL, id),
  upload: (id, bytes) => ipcRenderer.invoke(UPLOAD_CHANNEL, id, bytes),
  command: (name, input) => ipcRenderer.invoke(COMMAND_CHANNEL, name, input),
  subscribe(listener) {
    // Electron's own event would hand the page `ipcRenderer`.
    const forward = (_ipcEvent: unknown, event: DesktopEvent): void => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => void ipcRenderer.off(EVENT_CHANNEL, forward);
  },
};

contextBridge.exposeInMainWorld('parapet', bridge);
