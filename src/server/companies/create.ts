import { randomBytes } from 'node:crypto';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';

export type Company = ServerTables['companies'];

/** With `providerId` the name need only differ from that provider's other clients. */
export async function createCompany(
  { server, now }: Transaction,
  given: Pick<Company, 'name'> & Partial<Company>,
  providerId?: string,
): Promise<Company> {
  const company: Company = {
    id: newId(),
    name_key: given.is_sample ? null : await freeNameKey(server, given.name, { providerId }),
    is_sample: 0,
    aws_external_id: `parapet-${randomBytes(16).toString('hex')}`,
    logo_id: null,
    employees: null,
    default_scan_hours: 24,
    origin: providerId === undefined ? 'direct' : 'provider',
    plan_id: null,
    subscription_status: 'active',
    provider_application: null,
    application_note: '',
    created_at: now,
    ...given,
  };
  await server.insertInto('companies').values(company).execute();
  return company;
}

export async function renameCompany(db: ServerDb, company: Company, name: string): Promise<void> {
  if (name === company.name) return;
  const nameKey = await freeNameKey(db, name, { ownId: company.id });
  await db
    .updateTable('companies')
    .set({ name, name_key: nameKey })
    .where('id', '=', company.id)
    .execute();
}

/** Names that differ only in case or spacing are the same name. */
export function comparableName(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

export function clientNameKey(providerId: string, name: string): string {
  return `${providerId}\n${comparableName(name)}`;
}

async function freeNameKey(
  db: ServerDb,
  name: string,
  { providerId, ownId }: { providerId?: string; ownId?: string },
): Promise<string> {
  const key = providerId === undefined ? comparableName(name) : clientNameKey(providerId, name);
  const holder = await db
    .selectFrom('companies')
    .select('id')
    .where('name_key', '=', key)
    .executeTakeFirst();
  if (!holder || holder.id === ownId) return key;
  throw new AppError(
    'CONFLICT',
    "Sorry, this company name already exists. Please contact your company's administrator.",
    { field: 'companyName' },
  );
}
