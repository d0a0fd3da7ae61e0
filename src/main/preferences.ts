import { z } from 'zod';
import { quietHours } from '../shared/domain/quiet-hours.ts';
import { serverAddress } from '../shared/domain/server-address.ts';
import { updateFeed } from '../shared/updates.ts';
import { openJsonFile, type JsonFile } from './json-file.ts';

/** Each has a default, so that one bad value costs no other. */
const stored = z.object({
  server: serverAddress.nullable().catch(null),
  showsNotifications: z.boolean().catch(true),
  quietHours: quietHours.nullable().catch(null),
  updateFeed: updateFeed.nullable().catch(null),
});

export type PreferencesFile = JsonFile<z.infer<typeof stored>>;

export function openPreferences(dataDir: string): Promise<PreferencesFile> {
  return openJsonFile(dataDir, 'preferences.json', stored);
}
