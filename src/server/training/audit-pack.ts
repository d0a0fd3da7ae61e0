import { csvFile } from '../csv-file.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo } from '../db/tenant.ts';
import { acknowledgementsCsv } from '../policies/acknowledgements.ts';
import { policyPdf } from '../policies/pdf.ts';
import { isInForce, requireVersion } from '../policies/queries.ts';
import { trainingRecordsCsv } from './records.ts';

/** The policies in force, their acknowledgements and the training records. What is not in use is left out. */
export async function auditPackFiles(
  server: ServerDb,
  companyId: string,
  now: number,
): Promise<{ name: string; content: Uint8Array }[]> {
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
  const files = [];
  for (const [index, { id, version }] of policies.filter(isInForce).entries()) {
    const { fileName, content } = await policyPdf(
      await requireVersion(db, id, version),
      company.name,
    );
    // Two policies may have one title.
    files.push({ fileName: `policies/${String(index + 1).padStart(2, '0')}-${fileName}`, content });
  }
  if (policies.length > 0)
    files.push(
      csvFile('policies/acknowledgements.csv', await acknowledgementsCsv(server, companyId)),
    );
  if (await db.selectFrom('learners').select('id').limit(1).executeTakeFirst()) {
    files.push(csvFile('training/records.csv', await trainingRecordsCsv(server, companyId, now)));
  }
  return files.map(({ fileName, content }) => ({ name: fileName, content }));
}
