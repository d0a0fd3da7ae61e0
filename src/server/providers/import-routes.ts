import { companyName } from '../../shared/contract/auth.ts';
import {
  getClientTemplate,
  importClients,
  previewClientImport,
  type ImportRow,
} from '../../shared/contract/client-import.ts';
import { email } from '../../shared/contract/fields.ts';
import type { SentInvite } from '../../shared/contract/members.ts';
import { csv } from '../../shared/csv.ts';
import { clientNameKey, comparableName } from '../companies/create.ts';
import { planOf } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import { transact } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { sendInvite, type NewInvite } from '../members/invites.ts';
import { readMembers } from '../members/queries.ts';
import type { Services } from '../services.ts';
import { addClients, countClients, readClients, requireProvider } from './clients.ts';
import { readClientList } from './import-file.ts';

const MAILS_AT_ONCE = 5;

const preview = handle(previewClientImport, async (upload, context) => {
  const { reading, rows } = readUpload(upload, context);
  return { reading, rows: await context.services.database.read((db) => check(db, rows, context)) };
});

const commit = handle(importClients, async (upload, context) => {
  const { reading, rows: unchecked } = readUpload(upload, context);
  const { rows, added } = await transact(context.services, null, async (tx) => {
    const checked = await check(tx.server, unchecked, context);
    const wanted = checked
      .filter(({ problem }) => problem === null)
      .map(({ name, adminEmail }) => ({ name, adminEmail: adminEmail ?? undefined }));
    return { rows: checked, added: await addClients(tx, wanted, context) };
  });
  const sent = await sendAll(
    added.flatMap(({ invite }) => invite ?? []),
    context.services,
  );
  return {
    reading,
    rows,
    added: added.map(({ client, invite }) => ({
      companyId: client.id,
      name: client.name,
      adminInvite: invite && sent.get(invite.id),
    })),
  };
});

const template = handle(getClientTemplate, async () => ({
  fileName: 'clients.csv',
  contentType: 'text/csv; charset=utf-8',
  // The mark makes Excel save it as UTF-8 again.
  content: new TextEncoder().encode(`\uFEFF${csv(['Name', 'Admin email (optional)'], [])}`),
}));

export const clientImportHandlers = [preview, commit, template];

function readUpload(
  upload: { fileName: string; content: string; invitesAdmins: boolean },
  { company }: CompanyContext,
): ReturnType<typeof readClientList> {
  requireProvider(company);
  const list = readClientList(Buffer.from(upload.content, 'base64'), upload.fileName);
  if (upload.invitesAdmins) return list;
  return { ...list, rows: list.rows.map((row) => ({ ...row, adminEmail: null })) };
}

/** Gives each row whatever would make `addClients` refuse it. */
async function check(
  db: ServerDb,
  rows: readonly ImportRow[],
  { company, services }: CompanyContext,
): Promise<ImportRow[]> {
  const clients = new Set(
    (await readClients(db, company.id)).map(({ name }) => comparableName(name)),
  );
  const holders = await db
    .selectFrom('companies')
    .select('name_key')
    .where(
      'name_key',
      'in',
      rows.map(({ name }) => clientNameKey(company.id, name)),
    )
    .execute();
  const heldKeys = new Set(holders.map(({ name_key }) => name_key));
  const staff = new Set((await readMembers(db, company.id)).map((member) => member.email));
  const limit = planOf(company, services.plans).quotas.clients;
  const room = limit - (await countClients(db, company.id));
  const accepted = new Map<string, number>();

  function problemOf({ name, adminEmail }: ImportRow): string | null {
    if (name === '') return 'The name is missing.';
    if (!/[\p{L}\p{N}]/u.test(name)) return 'The name has no letter or digit.';
    const wrongName = companyName.safeParse(name).error?.issues[0];
    if (wrongName) return `The name is too long. ${wrongName.message}`;
    if (email.safeParse(name).success) return 'The name is an email address.';
    if (clients.has(comparableName(name))) return 'Already a client.';
    if (heldKeys.has(clientNameKey(company.id, name)))
      return 'A former client still has this name.';
    const twin = accepted.get(comparableName(name));
    if (twin !== undefined) return `The same name as row ${twin}.`;
    if (adminEmail !== null && !email.safeParse(adminEmail).success) {
      return 'The admin email is not one correct address.';
    }
    if (adminEmail !== null && staff.has(adminEmail)) {
      return `The admin is a member of ${company.name}. Use one of the client's own people.`;
    }
    return accepted.size < room ? null : `Over the plan's limit of ${limit} clients.`;
  }

  return rows.map((given) => {
    const row = { ...given, adminEmail: given.adminEmail?.toLowerCase() ?? null };
    const problem = row.problem ?? problemOf(row);
    if (problem === null) accepted.set(comparableName(row.name), row.row);
    return { ...row, problem };
  });
}

/** Once a whole batch has failed, the rest get their links without waiting on the mail server. */
async function sendAll(
  invites: readonly NewInvite[],
  services: Services,
): Promise<Map<string, SentInvite & { email: string }>> {
  const sent = new Map<string, SentInvite & { email: string }>();
  let { mailer } = services;
  for (let start = 0; start < invites.length; start += MAILS_AT_ONCE) {
    const through = { ...services, mailer };
    const batch = await Promise.all(
      invites
        .slice(start, start + MAILS_AT_ONCE)
        .map(async (invite) => ({ ...(await sendInvite(invite, through)), email: invite.email })),
    );
    for (const invite of batch) sent.set(invite.id, invite);
    const failure = batch.every(({ mail }) => mail.error !== null) ? batch[0]?.mail : undefined;
    if (failure) mailer = { ...mailer, send: async () => failure };
  }
  return sent;
}
