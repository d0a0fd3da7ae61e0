import type { ImportOutcome } from '../../shared/contract/imports.ts';
import { resultsInWords } from '../../shared/domain/import-outcome.ts';
import type { CompanyTransaction, Tenant } from '../db/tenant.ts';
import { readResults } from './read-results.ts';
import { storeResults } from './store-results.ts';

export interface ResultFile {
  content: AsyncIterable<Uint8Array>;
  fileName: string;
  account?: string;
  modifiedAt?: string;
}

interface Importer {
  tenant: Tenant;
  quota: number;
  audit: (tx: CompanyTransaction, action: string, detail: string) => Promise<void>;
  signal?: AbortSignal;
}

/** Reads the file to its end before anything is written. */
export async function importFile(
  { content, fileName, account, modifiedAt }: ResultFile,
  { tenant, quota, audit, signal }: Importer,
): Promise<ImportOutcome> {
  const known = await tenant.read((db) => db.selectFrom('imported_rules').select('code').execute());
  const knownRules = new Set(known.map(({ code }) => code));
  const results = await readResults(content, { fileName, account, knownRules });
  return tenant.write(async (db, tx) => {
    const accounts = await storeResults(db, tx, results, {
      quota,
      modifiedAt: modifiedAt === undefined ? undefined : Date.parse(modifiedAt),
    });
    if (accounts.some(({ isRepeat }) => !isRepeat)) {
      await audit(
        tx,
        'results.imported',
        `Imported ${fileName}: ${resultsInWords(results.counts)}.`,
      );
    }
    signal?.throwIfAborted();
    return { results: results.counts, accounts };
  });
}
