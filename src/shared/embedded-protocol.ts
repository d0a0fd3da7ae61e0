import type { TransportRequest } from './client.ts';
import type { ProxyAnswer, ProxyQuestion } from './proxy-questions.ts';

// How the desktop's main process talks to the server in its utility process, with no port open.

export interface EmbeddedSettings {
  dataDir: string;
  vaultKey: Uint8Array;
  /** The last key was lost, so no saved credential opens any more. */
  isNewKey?: boolean;
}

export interface EmbeddedRequest extends Pick<TransportRequest, 'method' | 'headers'> {
  type: 'request';
  id: number;
  path: string;
  body?: string;
  /** The body comes in parts: one `part` for each `want`, and null at its end. */
  isUpload?: boolean;
}

/** Each `pull` is answered by one `chunk` or by `end`, so a slow reader holds the sender back. */
export type RequestMessage =
  | EmbeddedRequest
  | { type: 'pull' | 'cancel'; id: number }
  | { type: 'part'; id: number; bytes: Uint8Array | null };

export type ResponseMessage =
  | { type: 'head'; id: number; status: number; headers: [string, string][] }
  | { type: 'chunk'; id: number; bytes: Uint8Array }
  | { type: 'end' | 'want'; id: number }
  | { type: 'error'; id: number; message: string };

export type ToServer =
  RequestMessage | ProxyAnswer | ({ type: 'start' } & EmbeddedSettings) | { type: 'stop' };

export type FromServer =
  ResponseMessage | ProxyQuestion | { type: 'ready' } | { type: 'failed'; message: string };
