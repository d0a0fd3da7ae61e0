import type { Transport } from '../shared/client.ts';
import type { EmbeddedSettings, FromServer, ToServer } from '../shared/embedded-protocol.ts';
import { createMessageTransport } from './message-transport.ts';

/** The part of Electron's utility process that the server needs. */
export interface ServerProcess {
  postMessage(message: ToServer): void;
  on(event: 'message', listener: (message: FromServer) => void): unknown;
  on(event: 'exit', listener: (code: number) => void): unknown;
  kill(): unknown;
}

export interface EmbeddedServer {
  /** Waits while the server starts or restarts. */
  transport: Transport;
  stop: () => Promise<void>;
}

interface Options {
  fork: () => ServerProcess;
  settings: EmbeddedSettings;
  /** Asked when the server cannot start or keeps stopping. */
  shouldTryAgain: (problem: string) => Promise<boolean>;
}

const RESTART_DELAYS_MS = [250, 1_000, 4_000, 10_000];
const HEALTHY_AFTER_MS = 60_000;
const STOP_TIMEOUT_MS = 10_000;

/** Keeps the server running in a process of its own until `stop`. */
export function runEmbeddedServer({ fork, settings, shouldTryAgain }: Options): EmbeddedServer {
  let available = Promise.withResolvers<Transport>();
  let current: Run | undefined;
  let isStopped = false;

  async function supervise(): Promise<void> {
    let crashes = 0;
    while (!isStopped) {
      const startedAt = Date.now();
      let wasReady = false;
      current = startRun(fork(), settings, (transport) => {
        wasReady = true;
        available.resolve(transport);
      });
      const problem = await current.ended;
      current = undefined;
      if (wasReady) available = Promise.withResolvers();
      if (isStopped) return;

      console.error(problem);
      if (Date.now() - startedAt > HEALTHY_AFTER_MS) crashes = 0;
      // A server that never came up would fail the same way again, so only a crash is retried.
      const delay = wasReady || crashes > 0 ? RESTART_DELAYS_MS[crashes++] : undefined;
      if (delay !== undefined) await new Promise((resolve) => setTimeout(resolve, delay));
      else if (await shouldTryAgain(problem)) crashes = 0;
      else return;
    }
  }

  void supervise().finally(() => {
    available.resolve(() => Promise.reject(new Error('The server has stopped.')));
  });

  return {
    transport: async (path, request) => (await available.promise)(path, request),
    async stop() {
      isStopped = true;
      await current?.stop();
    },
  };
}

interface Run {
  /** Resolves with the reason, fit to show. */
  ended: Promise<string>;
  stop: () => Promise<void>;
}

function startRun(
  child: ServerProcess,
  settings: EmbeddedSettings,
  onReady: (transport: Transport) => void,
): Run {
  const messages = createMessageTransport((message) => child.postMessage(message));
  const ended = Promise.withResolvers<string>();
  let failure: string | undefined;

  child.on('message', (message) => {
    if (message.type === 'ready') {
      onReady(messages.transport);
    } else if (message.type === 'failed') {
      failure = message.message;
      child.kill();
    } else {
      messages.receive(message);
    }
  });
  child.on('exit', (code) => {
    const problem = failure ?? `The server stopped unexpectedly, with exit code ${code}.`;
    messages.close(new Error(problem));
    ended.resolve(problem);
  });
  child.postMessage({ type: 'start', ...settings });

  return {
    ended: ended.promise,
    async stop() {
      child.postMessage({ type: 'stop' });
      const timer = setTimeout(() => child.kill(), STOP_TIMEOUT_MS);
      await ended.promise;
      clearTimeout(timer);
    },
  };
}
