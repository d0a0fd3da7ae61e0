import { hash } from 'node:crypto';
import { errorMessage } from '../shared/error-message.ts';
import type { SecretStore } from './secrets/stores.ts';

/** The session token of one server, which stays in the main process. */
export interface Session {
  token: () => string | null;
  setToken: (token: string | null) => Promise<void>;
  /** Called on signing in or out, before the change is saved. */
  onChange: (listener: () => void) => void;
}

/** Names a team server's token and cache file. */
export function serverId(origin: string): string {
  return hash('sha256', origin).slice(0, 32);
}

/** A store that fails costs the user a sign-in at the next start, and nothing before then. */
export async function restoreSession(store: SecretStore, teamOrigin?: string): Promise<Session> {
  const name = teamOrigin === undefined ? 'session.token' : `session.${serverId(teamOrigin)}.token`;
  const listeners: (() => void)[] = [];
  let token = await store.read(name).catch(logFailure);
  let saved: Promise<unknown> = Promise.resolve();
  return {
    token: () => token,
    onChange: (listener) => void listeners.push(listener),
    async setToken(next) {
      token = next;
      for (const listener of listeners) listener();
      // In order, or a slow write could bring back a token after its sign-out.
      saved = saved
        .then(() => (next === null ? store.remove(name) : store.write(name, next)))
        .catch(logFailure);
      await saved;
    },
  };
}

function logFailure(error: unknown): null {
  console.error(`The saved session is out of reach: ${errorMessage(error)}`);
  return null;
}
