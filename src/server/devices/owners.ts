import { z } from 'zod';
import type { Device } from '../../shared/contract/devices.ts';
import type { UserDetail } from '../../shared/contract/identity.ts';
import { saveRows } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { CompanyDb } from '../db/tenant.ts';
import type { Computer } from './join.ts';
import { rowOf } from './queries.ts';

/**
 * A person's id is that of their first account, and changes when a directory is connected or an
 * account is linked. So an assignment keeps all their accounts, and their address for when those
 * are disconnected and connected again.
 */
const personColumn = jsonColumn(
  z.object({ accountIds: z.array(z.string()), email: z.string().nullable() }),
);

function ownerView({ userId, name, email, status }: UserDetail): Device['owner'] {
  return { userId, name, email, isDisabled: status === 'Disabled' };
}

/**
 * Gives the function that finds a computer's owner among these people. A record that has joined a
 * computer since takes on its assignment, so that it outlasts the record that it was made on.
 */
export async function readOwners(
  db: CompanyDb,
  everyone: readonly UserDetail[],
  computers: readonly Computer[],
): Promise<(computer: Computer) => Device['owner']> {
  const rows = await db.selectFrom('device_owners').selectAll().execute();
  const assignments = new Map(rows.map((row) => [row.id, row]));
  const latestOf = (computer: Computer): (typeof rows)[number] | undefined =>
    computer
      .flatMap(({ id }) => assignments.get(id) ?? [])
      .toSorted((a, b) => b.assigned_at - a.assigned_at)[0];
  const inherited = computers.flatMap((computer) => {
    const latest = latestOf(computer);
    if (!latest) return [];
    const { person, assigned_at } = latest;
    return computer.flatMap(({ id }) => (assignments.has(id) ? [] : { id, person, assigned_at }));
  });
  await saveRows(db, 'device_owners', inherited);
  const byAccount = new Map(
    everyone.flatMap((person) => person.accounts.map(({ id }) => [id, person])),
  );
  // Not by alias: a leaver's address often becomes one of a colleague's.
  const byEmail = new Map(
    everyone.flatMap((person) => (person.email ? [[person.email.toLowerCase(), person]] : [])),
  );
  return (computer) => {
    const latest = latestOf(computer);
    if (!latest) return null;
    const { accountIds, email } = personColumn.read(latest.person);
    const [person = byEmail.get(email?.toLowerCase() ?? '')] = accountIds.flatMap(
      (id) => byAccount.get(id) ?? [],
    );
    return person ? ownerView(person) : null;
  };
}

/** Null leaves the device without one. */
export async function setOwner(
  db: CompanyDb,
  device: Device,
  person: UserDetail | null,
  now: number,
): Promise<Device> {
  const ids = device.records.map(({ id }) => id);
  if (person) {
    const known = personColumn.write({
      accountIds: person.accounts.map(({ id }) => id),
      email: person.email,
    });
    await saveRows(
      db,
      'device_owners',
      ids.map((id) => ({ id, person: known, assigned_at: now })),
    );
  } else {
    await db.deleteFrom('device_owners').where('id', 'in', ids).execute();
  }
  const changed = { ...device, owner: person && ownerView(person) };
  await saveRows(db, 'devices', [rowOf(changed)]);
  return changed;
}
