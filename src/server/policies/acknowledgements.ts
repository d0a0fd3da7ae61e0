import { csv } from '../../shared/csv.ts';
import { byName } from '../by-name.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { readStaff } from '../training/staff.ts';
import { isInForce, readAudience } from './queries.ts';

/** Every acknowledgement that there has been, under the title that was read, and those still owed. */
export async function acknowledgementsCsv(server: ServerDb, companyId: string): Promise<string> {
  const db = scopeTo(server, companyId);
  const staff = await readStaff(server, companyId);
  const rows: string[][] = [];
  for (const policy of await db.selectFrom('policies').selectAll().orderBy('title').execute()) {
    const versions = await db
      .selectFrom('policy_versions')
      .select(['version', 'title'])
      .where('policy_id', '=', policy.id)
      .execute();
    const named = (number: number): string[] => [
      versions.find(({ version }) => version === number)?.title ?? '',
      String(number),
    ];
    const given = await db
      .selectFrom('policy_acknowledgements')
      .selectAll()
      .where('policy_id', '=', policy.id)
      .orderBy('at')
      .execute();
    for (const { version, name, email, at } of given)
      rows.push([...named(version), name, email, 'Acknowledged', isoTime(at)]);
    const owing = isInForce(policy) ? (await readAudience(db, policy, staff)).owing : [];
    for (const { name, email } of owing.toSorted(byName))
      rows.push([...named(policy.version), name, email, 'Not acknowledged', '']);
  }
  return csv(['Policy', 'Version', 'Name', 'Email', 'Status', 'Time'], rows);
}
