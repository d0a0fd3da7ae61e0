import { getDashboard } from '../../shared/contract/dashboard.ts';
import { isBuiltIn } from '../../shared/domain/platform.ts';
import { isStale } from '../../shared/offline/ages.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { accountViews } from '../sources/account-view.ts';
import { readPosture } from './posture.ts';

const FIXES_SHOWN = 6;

const dashboard = handle(getDashboard, (_input, { tenant, services }) =>
  tenant.read(async (db) => {
    const now = services.now();
    const { tallies, opportunities, sources, grade, checkedAt, ...posture } = await readPosture(
      db,
      now,
    );
    const sum = (count: 'failing' | 'passing' | 'exempted' | 'unknown'): number =>
      tallies.reduce((total, tally) => total + tally[count], 0);
    return {
      ...posture,
      grade: { ...grade, isStale: isStale(checkedAt, now) },
      checkedAt: isoTime(checkedAt),
      // The built-in sources only repeat the accounts of the others.
      assets: sources
        .filter(({ platform }) => !isBuiltIn(platform))
        .reduce((total, { asset_count }) => total + asset_count, 0),
      findings: {
        failing: sum('failing'),
        passing: sum('passing'),
        exempted: sum('exempted'),
        unknown: sum('unknown'),
      },
      fixNext: opportunities.filter(({ label }) => label === 'Open').slice(0, FIXES_SHOWN),
      sources: await accountViews(db, sources, services),
    };
  }),
);

export const dashboardHandlers = [dashboard];
