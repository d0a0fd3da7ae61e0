import {
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
  syncHalcyon,
} from '../../shared/contract/halcyon.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { queueScan } from '../jobs/queue.ts';
import { readFresh } from '../people/routes.ts';
import { accountView } from '../sources/account-view.ts';
import { accountInWords } from '../sources/queries.ts';
import { halcyonSettingsOf } from '../sources/settings.ts';
import { readFeed, restartFeed } from './feed.ts';
import { readAlerts, readDashboard, readStatus } from './queries.ts';
import { requireHalcyon } from './source.ts';

const status = handle(getHalcyonStatus, ({ id }, { tenant }) =>
  tenant.read(async (db) => readStatus(db, await requireHalcyon(db, id))),
);

const alerts = handle(listHalcyonAlerts, (query, { tenant }) =>
  tenant.read(async (db) => {
    await requireHalcyon(db, query.id);
    return readAlerts(db, query);
  }),
);

const dashboard = handle(getHalcyonDashboard, ({ id }, context) =>
  readFresh(context, async (db) => {
    await requireHalcyon(db, id);
    return readDashboard(db, id);
  }),
);

const sync = handle(syncHalcyon, async ({ id }, { tenant, services, audit }) => {
  const account = await tenant.write(async (db, tx) => {
    const source = await requireHalcyon(db, id);
    // The sample has nothing to fetch.
    if (halcyonSettingsOf(source)) {
      if ((await readFeed(db, id))?.due_at === null) {
        throw new AppError('REAUTH_REQUIRED', 'Halcyon refused the saved username and password.', {
          cure: 'Re-authenticate this account.',
        });
      }
      await restartFeed(db, id, tx.now);
    }
    await queueScan(db, source, tx.now);
    await audit(tx, 'scan.started', `Started a sync of ${accountInWords(source)}.`);
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

export const halcyonHandlers = [status, alerts, dashboard, sync];
