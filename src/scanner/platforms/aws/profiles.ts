import { sortBy } from '../../engine/order.ts';

interface Profile {
  name: string;
  isSso: boolean;
  region: string | undefined;
}

/** Read afresh each time: the files change while the app is running. */
export async function readProfiles(): Promise<Profile[]> {
  const { parseKnownFiles } = await import('@smithy/shared-ini-file-loader');
  const sections = Object.entries(await parseKnownFiles({ ignoreCache: true }));
  const profiles = sections
    .filter(([name]) => !/^(sso-session|services)\./.test(name))
    .map(([name, settings]) => ({
      name,
      isSso: Boolean(settings.sso_session ?? settings.sso_start_url),
      region: settings.region,
    }));
  return sortBy(profiles, ({ name }) => name);
}

/** The profiles in this computer's AWS config and credentials files. */
export async function listProfiles(): Promise<{ name: string; isSso: boolean }[]> {
  return (await readProfiles()).map(({ name, isSso }) => ({ name, isSso }));
}
