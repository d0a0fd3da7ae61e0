import { buffer } from 'node:stream/consumers';
import {
  deleteTrustDocument,
  DOCUMENT_FORMATS,
  getTrustDocument,
  MOST_DOCUMENTS,
  uploadTrustDocument,
  type TrustDocument,
} from '../../shared/contract/trust.ts';
import { AppError } from '../app-error.ts';
import { fullName } from '../auth/accounts.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { contentTypeOf, requireFormat } from '../file-formats.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { notifyReaders } from './news.ts';
import { openReport, readersOf, recordLook } from './readers.ts';

const missing = (): AppError => new AppError('NOT_FOUND', 'The report has no such document.');

function documentView(row: Omit<Row<'trust_documents'>, 'content' | 'format'>): TrustDocument {
  const { id, name, bytes } = row;
  return { id, name, bytes, uploadedBy: row.uploaded_by, uploadedAt: isoTime(row.uploaded_at) };
}

export async function readDocuments(db: CompanyDb): Promise<TrustDocument[]> {
  const rows = await db
    .selectFrom('trust_documents')
    .select(['id', 'name', 'bytes', 'uploaded_by', 'uploaded_at'])
    .orderBy('uploaded_at', 'desc')
    .orderBy('id')
    .execute();
  return rows.map(documentView);
}

export function readDocument(db: CompanyDb, id: string): Promise<Row<'trust_documents'>> {
  return db
    .selectFrom('trust_documents')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(missing);
}

const upload = handle(uploadTrustDocument, async (input, context) => {
  const { tenant, company, user, services, audit } = context;
  const name = input.name.toWellFormed();
  const content = await buffer(input.content);
  if (content.length === 0) {
    throw new AppError('INVALID_INPUT', 'This file is empty.', { field: 'content' });
  }
  const format = requireFormat({ name, content }, DOCUMENT_FORMATS, 'content');
  return tenant.write(async (db, tx) => {
    if ((await readDocuments(db)).length >= MOST_DOCUMENTS) {
      throw new AppError('QUOTA_EXCEED', `A report holds at most ${MOST_DOCUMENTS} documents.`, {
        cure: 'Delete one that is out of date.',
      });
    }
    const file = { id: newId(), name, format, bytes: content.length, content };
    const row = { ...file, uploaded_by: fullName(user), uploaded_at: tx.now };
    await db.insertInto('trust_documents').values(row).execute();
    await audit(tx, 'report.document_added', `Added ${name} to the trust report.`);
    await notifyReaders(tx, await readersOf(tx.server, company.id, services), company.id, {
      type: 'TRUST_FILE_UPLOAD',
      message: `${company.name} added a document to its security report.`,
      detail: name,
    });
    return documentView(row);
  });
});

const download = handle(getTrustDocument, async ({ id, documentId }, context) => {
  const { opened, row } = await context.services.database.read(async (db) => {
    const opened = await openReport(db, id, context);
    return { opened, row: await readDocument(scopeTo(db, opened.owner.id), documentId) };
  });
  await recordLook(opened, `Downloaded ${row.name}`, context);
  return {
    fileName: row.name,
    contentType: contentTypeOf(row.format),
    content: new Uint8Array(row.content),
  };
});

const remove = handle(deleteTrustDocument, ({ documentId }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { name } = await db
      .deleteFrom('trust_documents')
      .where('id', '=', documentId)
      .returning('name')
      .executeTakeFirstOrThrow(missing);
    await audit(tx, 'report.document_deleted', `Deleted ${name} from the trust report.`);
    return { success: true } as const;
  }),
);

export const documentHandlers = [upload, download, remove];
