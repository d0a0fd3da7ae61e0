import { safeStorage } from 'electron';
import { errorMessage } from '../../shared/error-message.ts';
import { loadKeytar } from '../secrets/keytar.ts';
import { LostKeyError, openSecrets, replaceKey, type Secrets } from '../secrets/open-secrets.ts';
import { askHowToGoOn } from './dialogs.ts';

const WHAT_A_NEW_KEY_COSTS =
  'With a new key your findings and exemptions stay. You log in again, and reconnect each ' +
  'account whose credentials were saved. If you use an authenticator app, you need a recovery code.';

/** Null if the user chose to quit. */
export async function openSecretsOrAsk(
  dataDir: string,
): Promise<(Secrets & { isNewKey: boolean }) | null> {
  const { platform } = process;
  const host = { dataDir, platform, loadKeychain: loadKeytar, encryption: safeStorage };
  for (let isNewKey = false; ;) {
    try {
      return { ...(await (isNewKey ? replaceKey(host) : openSecrets(host))), isNewKey };
    } catch (error) {
      const answer = await (error instanceof LostKeyError
        ? askHowToGoOn(`${error.problem}\n\n${WHAT_A_NEW_KEY_COSTS}`, 'Use a new key')
        : askHowToGoOn(errorMessage(error)));
      if (answer === 'quit') return null;
      isNewKey = answer === 'way-out';
    }
  }
}
