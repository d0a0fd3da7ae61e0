import { csvFile } from '../csv-file.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { acknowledgementsCsv } from '../policies/acknowledgements.ts';
import { policyPdf } from '../policies/pdf.ts';
import { isInForce, requireVersion } from '../policies/queries.ts';
import { trainingRecordsCsv } from './records.ts';

/**
 * The policies in force, their acknowledgements and the training records; what is not in use is left
 * out. The answer makes the files, once the snapshot is over: other reads would wait for the PDFs.
 */
export async function readAuditPackFiles(
  server: ServerDb,
  companyId: string,
  now: number,
): Promise<() => Promise<{ name: string; content: Uint8Array }[]>> {
  const db = scopeTo(server, companyId);
  const company = await server
    .selectFrom('companies')
    .select('name')
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  const policies = await db
    .selectFrom('policies')
    .selectAll()
    .where('version', '>', 0)
    .orderBy('title')
    .execute();
  const versions: Row<'policy_versions'>[] = [];
  for (const { id, version } of policies.filter(isInForce))
    versions.push(await requireVersion(db, id, version));
  const tables: ReturnType<typeof csvFile>[] = [];
  if (policies.length > 0)
    tables.push(
      csvFile('policies/acknowledgements.csv', await acknowledgementsCsv(server, companyId)),
    );
  if (await db.selectFrom('learners').select('id').limit(1).executeTakeFirst()) {
    tables.push(csvFile('training/records.csv', await trainingRecordsCsv(server, companyId, now)));
  }
  return async () => {
    const files = [];
    for (const [index, version] of versions.entries()) {
      const { fileName, content } = await policyPdf(version, company.name);
      // Two policies may have one title.
      files.push({ name: `policies/${String(index + 1).padStart(2, '0')}-${fileName}`, content });
    }
    return [...files, ...tables.map(({ fileName, content }) => ({ name: fileName, content }))];
  };
}
