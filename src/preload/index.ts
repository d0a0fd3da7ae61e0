import { contextBridge, ipcRenderer } from 'electron';
import { CALL_CHANNEL, CANCEL_CHANNEL, type Bridge } from '../shared/bridge.ts';

const bridge: Bridge = {
  call: (call) => ipcRenderer.invoke(CALL_CHANNEL, call),
  cancel: (id) => ipcRenderer.send(CANCEL_CHANNEL, id),
};

contextBridge.exposeInMainWorld('parapet', bridge);
