import { DAY, HOUR } from '../../shared/domain/time.ts';
import { adminIdsOf } from '../companies/access.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { readClients } from '../providers/clients.ts';

const AUDITOR = { email: 'auditor@audit.example', name: 'Sample auditor', company_name: 'Auditor' };

const DOCUMENT = Buffer.from(
  [
    'Sample data',
    '',
    'A real company would add its penetration test, its certificates or its list of',
    'subprocessors here. Everyone who may read the report can download them.',
    '',
  ].join('\r\n'),
);

/** A document, a note, the traces of a past audit, and one report that was shared with the viewer. */
export async function addSampleTrust(
  { server }: Transaction,
  companyId: string,
  loadedAt: number,
): Promise<void> {
  const db = scopeTo(server, companyId);
  const name = 'About this sample.txt';
  await db
    .insertInto('trust_documents')
    .values({
      id: newId(),
      name,
      format: 'txt',
      bytes: DOCUMENT.length,
      content: DOCUMENT,
      uploaded_by: 'Sample data',
      uploaded_at: loadedAt - 6 * DAY,
    })
    .execute();
  await db
    .insertInto('trust_comments')
    .values({
      id: newId(),
      rule_code: 'aws-s3-versioning',
      reader_id: null,
      author: 'Sample data',
      author_company: 'Sample Company',
      is_from_owner: 1,
      text: 'Versioning is being turned on bucket by bucket. Those that hold only build output are exempted.',
      created_at: loadedAt - HOUR,
    })
    .execute();
  const looks = ['Opened the report', 'Downloaded the PDF', `Downloaded ${name}`];
  await db
    .insertInto('trust_views')
    .values(
      looks.map((what, at) => ({ id: newId(), ...AUDITOR, what, at: loadedAt - (5 - at) * DAY })),
    )
    .execute();

  const clients = await readClients(server, companyId);
  const [client] = clients.toSorted((a, b) => a.name.localeCompare(b.name));
  const [viewerId] = await adminIdsOf(server, companyId);
  if (!client || !viewerId) return;
  await scopeTo(server, client.id)
    .insertInto('trust_shares')
    .values({
      email: 'viewer@sample.example',
      user_id: viewerId,
      reader_company_id: companyId,
      granted_at: loadedAt - 2 * DAY,
    })
    .execute();
}
