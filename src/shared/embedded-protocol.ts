import type { TransportRequest } from './client.ts';
import type { ProxyAnswer, ProxyQuestion } from './proxy-questions.ts';

// How the desktop's main process talks to the server in its utility process, with no port open.

export interface EmbeddedSettings {
  dataDir: string;
  vaultKey: Uint8Array;
  /** The last key was lost, so no saved credential opens any more. */
  isNewKey?: boolean;
}

export interface EmbeddedRequest extends Omit<TransportRequest, 'signal'> {
  type: 'request';
  id: number;
  path: string;
}

/** Each `pull` is answered by one `chunk` or by `end`, so a slow reader holds the sender back. */
export type RequestMessage = EmbeddedRequest | { type: 'pull' | 'cancel'; id: number };

export type ResponseMessage =
  | { type: 'head'; id: number; status: number; headers: [string, string][] }
  | { type: 'chunk'; id: number; bytes: Uint8Array }
  | { type: 'end'; id: number }
  | { type: 'error'; id: number; message: string };

export type ToServer =
  RequestMessage | ProxyAnswer | ({ type: 'start' } & EmbeddedSettings) | { type: 'stop' };

export type FromServer =
  ResponseMessage | ProxyQuestion | { type: 'ready' } | { type: 'failed'; message: string };
