import { gzipSync } from 'node:zlib';
import type { pollNotifications } from '../../shared/contract/notifications.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import type { Manifest } from '../../shared/contract/sync.ts';
import type { Documents } from './documents.ts';

export type Inbox = RouteOutput<typeof pollNotifications>;

/** The documents that belong to the user rather than to a company. */
interface Own {
  session: Manifest & { syncedAt: number | null };
  inbox: Inbox;
}

/** A file holds one user's documents: signing in or out deletes it. */
export async function readOwn<Name extends keyof Own>(
  documents: Documents,
  part: Name,
): Promise<Own[Name] | undefined> {
  const entry = documents.list().find((each) => each.company === '' && each.part === part);
  return entry && ((await documents.read(entry)) as Own[Name] | undefined);
}

export function writeOwn<Name extends keyof Own>(
  documents: Documents,
  user: string,
  part: Name,
  document: Own[Name],
): void {
  documents.write({ user, company: '', part }, '', gzipSync(JSON.stringify(document)));
}
