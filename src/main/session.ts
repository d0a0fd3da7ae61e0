import { errorMessage } from '../shared/error-message.ts';
import type { SecretStore } from './secrets/stores.ts';

/** The session token, which stays in the main process. */
export interface Session {
  token: () => string | null;
  setToken: (token: string | null) => Promise<void>;
}

const TOKEN = 'session.token';

/** A store that fails costs the user a sign-in at the next start, and nothing before then. */
export async function restoreSession(store: SecretStore): Promise<Session> {
  let token = await store.read(TOKEN).catch(logFailure);
  let saved: Promise<unknown> = Promise.resolve();
  return {
    token: () => token,
    async setToken(next) {
      token = next;
      // In order, or a slow write could bring back a token after its sign-out.
      saved = saved
        .then(() => (next === null ? store.remove(TOKEN) : store.write(TOKEN, next)))
        .catch(logFailure);
      await saved;
    },
  };
}

function logFailure(error: unknown): null {
  console.error(`The saved session is out of reach: ${errorMessage(error)}`);
  return null;
}
