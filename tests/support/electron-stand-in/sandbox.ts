/** The function through which the stand-in's `ipcRenderer` reaches the main process. */
export const IPC_BINDING = '__standInIpc';

/** The script that runs a built preload as Electron's sandbox does: as a plain function body. */
export function sandboxedPreload(source: string) {
  return `(${runPreload.toString()})(${JSON.stringify(IPC_BINDING)}, (require, exports) => {\n${source}\n})`;
}

// Runs in the page, so it can use nothing from outside itself.
function runPreload(binding: string, preload: (require: unknown, exports: object) => void) {
  if (window !== window.top) return;
  const ipc = (...args: unknown[]) => (window as any)[binding](...structuredClone(args));

  type Listener = (...args: unknown[]) => void;
  const listeners = new Map<Listener, string>();
  (window as any)[`${binding}Receive`] = (channel: string, args: unknown[]) => {
    for (const [listener, own] of listeners) if (own === channel) listener({}, ...args);
  };

  const electron = {
    ipcRenderer: {
      on: (channel: string, listener: Listener) => listeners.set(listener, channel),
      off: (_channel: string, listener: Listener) => listeners.delete(listener),
      send: (channel: string, ...args: unknown[]) => void ipc('send', channel, args),
      invoke: (channel: string, ...args: unknown[]) =>
        ipc('invoke', channel, args).catch((error: Error) => {
          throw new Error(`Error invoking remote method '${channel}': ${error.message}`);
        }),
    },
    contextBridge: {
      exposeInMainWorld(name: string, api: object) {
        Object.defineProperty(window, name, { value: Object.freeze({ ...api }), enumerable: true });
      },
    },
  };

  preload((name: string) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  }, {});
}
