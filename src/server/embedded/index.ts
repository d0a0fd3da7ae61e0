import { followNetworkSettings } from '../../scanner/network/network.ts';
import type {
  EmbeddedSettings,
  FromServer,
  RequestMessage,
  ToServer,
} from '../../shared/embedded-protocol.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { createProxyAsker } from '../../shared/proxy-questions.ts';
import { startServer } from '../start.ts';
import { answerRequests } from './answer-requests.ts';
import { recheckSealedAccounts } from './new-key.ts';

/** What Electron adds to `process` in a utility process. */
declare const process: NodeJS.Process & {
  parentPort: {
    on: (event: 'message', listener: (event: { data: ToServer }) => void) => void;
    postMessage: (message: FromServer) => void;
  };
};

let running: ReturnType<typeof startServer> | undefined;
let answer: ((message: RequestMessage) => void) | undefined;

function send(message: FromServer): void {
  process.parentPort.postMessage(message);
}

const proxies = createProxyAsker(send);

async function start({ dataDir, vaultKey, isNewKey }: EmbeddedSettings): Promise<void> {
  try {
    await followNetworkSettings(proxies.ask);
    if (isNewKey) await recheckSealedAccounts(dataDir);
    running = startServer({ dataDir, vaultKey });
    answer = answerRequests((await running).app, send);
    send({ type: 'ready' });
  } catch (error) {
    console.error(error);
    // Main ends this process once it has the reason; exiting here could lose the message.
    send({ type: 'failed', message: errorMessage(error) });
  }
}

async function stop(): Promise<void> {
  await (await running)?.close();
  process.exit(0);
}

// A utility process only warns of these, and would go on in a state nobody planned for.
process.on('unhandledRejection', (reason) => {
  console.error(reason);
  process.exit(1);
});

// Ctrl-C in a terminal reaches this process too. Main asks it to stop, in order.
process.on('SIGINT', () => undefined);

process.parentPort.on('message', ({ data: message }: { data: ToServer }) => {
  if (message.type === 'start') void start(message);
  else if (message.type === 'stop') void stop();
  else if (message.type === 'proxy') proxies.hear(message);
  else answer?.(message);
});
