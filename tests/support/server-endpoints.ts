import { describeAlert } from '../../src/scanner/platforms/halcyon/alert-feed.ts';
import { saveRows } from '../../src/server/db/batches.ts';
import type { Tenant } from '../../src/server/db/tenant.ts';
import { restartFeed } from '../../src/server/halcyon/feed.ts';
import { alertRow } from '../../src/server/halcyon/store-alerts.ts';
import { assetId, newId } from '../../src/server/ids.ts';
import { insertSource, scheduleFrom } from '../../src/server/sources/queries.ts';
import { settingsColumn } from '../../src/server/sources/settings.ts';
import { storeScan } from '../../src/server/store/store-scan.ts';
import { HOUR } from '../../src/shared/domain/time.ts';

/** A Halcyon source that is never fetched, with a device and an alert for each name. */
export async function addHalcyon(tenant: Tenant, names: string[]) {
  const [id, now] = [newId(), Date.now()];
  const settings = settingsColumn.write({ type: 'halcyon', region: 'us', username: 'user' });
  const alerts = names.map((name, index) => {
    const at = new Date(now - (index % 4) * HOUR).toISOString();
    const told = {
      id: name,
      alertType: 'Dxp',
      displayStatus: 'Visible',
      firstOccurredAt: at,
      lastOccurredAt: at,
      totalOccurrences: 1,
    };
    const [action, triageStatus] = [
      index % 2 ? 'Block' : 'Report',
      index % 3 ? 'New' : 'Reviewed',
    ] as const;
    return alertRow(
      id,
      describeAlert(
        { ...told, action, triageStatus, sha256: null, filePath: null, username: null },
        name,
      ),
    );
  });
  await tenant.write(async (db) => {
    await insertSource(
      db,
      {
        id,
        platform: 'HALCYON',
        account_id: id,
        name: '',
        settings,
        secret: null,
        ...scheduleFrom(0, 0),
      },
      now,
    );
    await restartFeed(db, id, now + HOUR, { fetched_at: now });
    await saveRows(db, 'ransomware_alerts', alerts);
  });
  const rule = 'halcyon-agent-offline';
  await storeScan(tenant, {
    sourceId: id,
    startedAt: now,
    endedAt: now,
    result: {
      platform: 'HALCYON',
      account: id,
      rules: [rule],
      assets: names.map((name, index) => {
        const facts = {
          device: {
            heartbeat: new Date(now - (index % 3) * HOUR).toISOString(),
            policyGroup: null,
          },
        };
        return {
          externalId: name,
          resource: name,
          kind: 'device',
          name,
          region: null,
          createdAt: null,
          facts,
        };
      }),
      findings: names.map((name, index) => ({
        rule,
        externalId: name,
        verdict: index % 2 ? 'fail' : 'pass',
        evidence: '',
        exposure: 'none',
      })),
      hidden: [],
      dataTimes: [],
    },
  });
  return { id, deviceIds: names.map((name) => assetId(id, name)) };
}
