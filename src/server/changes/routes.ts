import { getAssetTimeline, getChangeSummary, listChanges } from '../../shared/contract/changes.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { readChangeCounts } from './counts.ts';
import { readChanges } from './list.ts';
import { keptSince, periodOf } from './period.ts';
import { readTimeline } from './timeline.ts';

const summary = handle(getChangeSummary, async (input, { tenant, services }) => {
  const period = periodOf(input, services.now());
  return {
    from: dayOf(period.start),
    to: dayOf(period.end - 1),
    keptFrom: dayOf(keptSince(services.now())),
    ...(await tenant.read((db) => readChangeCounts(db, period))),
  };
});

const list = handle(listChanges, (input, { tenant, services }) =>
  tenant.read((db) => readChanges(db, periodOf(input, services.now()), input)),
);

const timeline = handle(getAssetTimeline, (input, { tenant }) =>
  tenant.read(async (db) => {
    // A deleted asset keeps its timeline.
    const { id } = await db
      .selectFrom('assets')
      .select('id')
      .where('id', '=', input.id)
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'There is no such asset.'));
    return readTimeline(db, id, input);
  }),
);

export const changeHandlers = [summary, list, timeline];
