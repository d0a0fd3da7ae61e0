import { saveRows } from '../db/batches.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { setOwner } from '../devices/owners.ts';
import { readDevices } from '../devices/queries.ts';
import { restartFeed } from '../halcyon/feed.ts';
import { alertRow } from '../halcyon/store-alerts.ts';
import { readPeople } from '../people/queries.ts';

const MORE_THAN_IT_HAS = 100;

/** What scans do not bring: Halcyon's alerts as if just fetched, and whose each device is. */
export async function furnishEndpoints(
  db: CompanyDb,
  halcyonId: string,
  loadedAt: number,
): Promise<void> {
  const { sampleAlerts, DEVICE_USERS } = await import('../../scanner/platforms/halcyon/sample.ts');
  await restartFeed(db, halcyonId, loadedAt, { due_at: null, fetched_at: loadedAt });
  await saveRows(
    db,
    'ransomware_alerts',
    sampleAlerts(loadedAt).map((alert) => alertRow(halcyonId, alert)),
  );
  const people = await readPeople(db, MORE_THAN_IT_HAS);
  const { devices } = await readDevices(db, {
    page: 1,
    pageSize: MORE_THAN_IT_HAS,
    sortBy: 'name',
  });
  for (const device of devices) {
    const user = DEVICE_USERS[device.name.toLowerCase().split('.')[0] ?? ''];
    const person = people.find(({ name }) => name === user);
    if (person) await setOwner(db, device, person, loadedAt);
  }
}
