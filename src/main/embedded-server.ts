import type { Transport } from '../shared/client.ts';
import type { ServerCrash } from '../shared/desktop-commands.ts';
import type { EmbeddedSettings, FromServer, ToServer } from '../shared/embedded-protocol.ts';
import { answerProxyQuestion } from '../shared/proxy-questions.ts';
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
  resolveProxy: (origin: string) => Promise<string>;
  /** Told of a crash, again when the server is back, and with null when it is stopped. */
  onCrash: (crash: ServerCrash | null) => void;
  /** Asked when the server cannot start or keeps stopping. */
  shouldTryAgain: (problem: string) => Promise<boolean>;
}

const RESTART_DELAYS_MS = [250, 1_000, 4_000, 10_000];
const HEALTHY_AFTER_MS = 60_000;
const STOP_TIMEOUT_MS = 10_000;

/** Keeps the server running in a process of its own until `stop`. */
export function runEmbeddedServer(options: Options): EmbeddedServer {
  const { onCrash, shouldTryAgain } = options;
  let available = Promise.withResolvers<Transport>();
  let current: Run | undefined;
  let isStopped = false;

  async function supervise(): Promise<void> {
    let crashes = 0;
    let crashedAt: number | undefined;
    while (!isStopped) {
      const startedAt = Date.now();
      let wasReady = false;
      current = startRun(options, (transport) => {
        wasReady = true;
        available.resolve(transport);
        if (crashedAt !== undefined) onCrash({ at: crashedAt, isBack: true });
      });
      const problem = await current.ended;
      current = undefined;
      if (wasReady) available = Promise.withResolvers();
      if (isStopped) return;

      console.error(problem);
      if (wasReady) {
        crashedAt = Date.now();
        onCrash({ at: crashedAt, isBack: false });
      }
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
      onCrash(null);
    },
  };
}

interface Run {
  /** Resolves with the reason, fit to show. */
  ended: Promise<string>;
  stop: () => Promise<void>;
}

function startRun(
  { fork, settings, resolveProxy }: Options,
  onReady: (transport: Transport) => void,
): Run {
  const child = fork();
  const messages = createMessageTransport((message) => child.postMessage(message));
  const ended = Promise.withResolvers<string>();
  let failure: string | undefined;

  child.on('message', (message) => {
    if (message.type === 'ready') {
      onReady(messages.transport);
    } else if (message.type === 'failed') {
      failure = message.message;
      child.kill();
    } else if (message.type === 'which-proxy') {
      void answerProxyQuestion(message, resolveProxy).then((answer) => child.postMessage(answer));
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
