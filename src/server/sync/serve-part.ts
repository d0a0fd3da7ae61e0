import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { MOST_PART_BYTES, PART_EXTENSION, PART_TYPE } from '../../shared/offline/part.ts';
import { AppError } from '../app-error.ts';
import { handle, type Handler } from '../http/handle.ts';
import { snapshotOf, type Look, type PartReader } from './part-reader.ts';
import { readStamps, revisionOf } from './revision.ts';

const SHARES = [1, 1 / 2, 1 / 4, 1 / 16, 1 / 64];
const MOST_ATTEMPTS = 3;

export function servePart(reader: PartReader): Handler {
  return handle(reader.part, async (_input, context) => {
    const { services, company, signal } = context;
    const look: Look = async (work) => {
      // SQLite's queries never yield, and a large company has hundreds of them.
      await nextTurn(undefined, { signal });
      return services.database.read((db) => work(snapshotOf(db, company, context)));
    };
    const readRevision = (): Promise<string> =>
      services.database.read(async (db) => {
        const stamps = (await readStamps(db, [company.id])).get(company.id);
        return revisionOf(reader, snapshotOf(db, company, context), stamps);
      });

    await reader.prepare?.(context);
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const revision = await readRevision();
      const json = await readWithinBounds(reader, look);
      if (revision !== (await readRevision())) continue;
      const content = await promisify(gzip)(json);
      return { fileName: revision + PART_EXTENSION, contentType: PART_TYPE, content };
    }
    throw new AppError('CONFLICT', 'It kept changing while it was read.', { cure: 'Try again.' });
  });
}

async function readWithinBounds({ part, read }: PartReader, look: Look): Promise<string> {
  for (const share of SHARES) {
    // Parsing drops what the contract does not name, as it does for any other answer.
    const json = JSON.stringify(part.document.parse(await read(look, share)));
    if (Buffer.byteLength(json) <= MOST_PART_BYTES) return json;
  }
  throw new AppError('TOO_LARGE', `This company's ${part.name} is too large to keep offline.`);
}
