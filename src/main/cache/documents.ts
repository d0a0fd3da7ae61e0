import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { MOST_PART_BYTES } from '../../shared/offline/part.ts';
import { serverId } from '../session.ts';
import { cacheFile } from './file.ts';
import { createSeal } from './seal.ts';

export interface Place {
  user: string;
  /** Empty for what is the user's own. */
  company: string;
  part: string;
}

type Entry = Place & { revision: string; bytes: number };

/** One team server's cached documents, each gzipped and encrypted. */
export interface Documents {
  list: () => Entry[];
  /** Checks it, once in each run of the app, and deletes it if it is damaged. */
  isIntact: (place: Place) => boolean;
  read: (place: Place) => Promise<unknown>;
  write: (place: Place, revision: string, gzipped: Uint8Array) => void;
  remove: (places: readonly Place[]) => void;
  wipe: () => void;
  close: () => void;
}

/** A company's screens need a few at once, and a large one takes a while to parse. */
const KEPT_PARSED = 6;
const AT = 'user = @user and company = @company and part = @part';

export function keyOf({ user, company, part }: Place): string {
  return JSON.stringify([user, company, part]);
}

/** Off the main thread. Rejects anything but gzip within the bound. */
export function unzip(gzipped: Uint8Array): Promise<Buffer> {
  return promisify(gunzip)(gzipped, { maxOutputLength: MOST_PART_BYTES, chunkSize: 2 ** 18 });
}

/** `onLoss` is called when documents go because they were damaged or wiped. */
export function openDocuments(
  { dataDir, vaultKey }: { dataDir: string; vaultKey: Uint8Array },
  origin: string,
  onLoss: () => void,
): Documents {
  const seal = createSeal(vaultKey);
  const checked = new Set<string>();
  const parsed = new Map<string, Promise<unknown>>();
  const file = cacheFile(join(dataDir, `offline-${serverId(origin)}.sqlite`), () => {
    checked.clear();
    parsed.clear();
    onLoss();
  });
  const binding = (place: Place, revision: string): string =>
    `${origin} ${keyOf(place)} ${revision}`;

  function unseal(place: Place): Buffer | null {
    const row = file.use((db) =>
      db
        .prepare<Place, { revision: string; content: Buffer }>(
          `select revision, content from documents where ${AT}`,
        )
        .get(place),
    );
    if (!row) return null;
    const gzipped = seal.open(row.content, binding(place, row.revision));
    if (gzipped) {
      checked.add(keyOf(place));
    } else {
      remove([place]);
      onLoss();
    }
    return gzipped;
  }

  function remove(places: readonly Place[]): void {
    if (places.length === 0) return;
    for (const place of places) {
      checked.delete(keyOf(place));
      parsed.delete(keyOf(place));
    }
    file.use((db) => {
      const statement = db.prepare(`delete from documents where ${AT}`);
      db.transaction(() => places.forEach((place) => statement.run(place)))();
      // Until then the log still holds them.
      db.pragma('wal_checkpoint(TRUNCATE)');
    });
  }

  return {
    list: () =>
      file.use((db) =>
        db
          .prepare<[], Entry>(
            'select user, company, part, revision, length(content) as bytes from documents',
          )
          .all(),
      ),
    isIntact: (place) => checked.has(keyOf(place)) || unseal(place) !== null,
    async read(place) {
      const key = keyOf(place);
      let document = parsed.get(key);
      if (!document) {
        const gzipped = unseal(place);
        if (!gzipped) return undefined;
        document = unzip(gzipped).then((json): unknown => JSON.parse(json.toString()));
      }
      parsed.delete(key);
      parsed.set(key, document);
      for (const oldest of [...parsed.keys()].slice(0, -KEPT_PARSED)) parsed.delete(oldest);
      return document;
    },
    write(place, revision, gzipped) {
      const content = seal.close(gzipped, binding(place, revision));
      file.use((db) =>
        db
          .prepare('replace into documents values (@user, @company, @part, @revision, @content)')
          .run({ ...place, revision, content }),
      );
      checked.add(keyOf(place));
      parsed.delete(keyOf(place));
    },
    remove,
    wipe: file.remove,
    close: file.close,
  };
}
