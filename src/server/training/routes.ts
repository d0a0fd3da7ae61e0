import { exportTrainingRecords } from '../../shared/contract/learners.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { csvFile } from '../csv-file.ts';
import { handle } from '../http/handle.ts';
import { enrolHandlers } from './enrol.ts';
import { lessonHandlers } from './lesson-routes.ts';
import { ownVideoHandlers } from './own-video.ts';
import { planHandlers } from './plan-routes.ts';
import { trainingRecordsCsv } from './records.ts';
import { viewHandlers } from './views.ts';

const exportCsv = handle(exportTrainingRecords, async (_input, { services, company }) => {
  const now = services.now();
  const text = await services.database.read((server) =>
    trainingRecordsCsv(server, company.id, now),
  );
  return csvFile(`training-records-${dayOf(now)}.csv`, text);
});

export const trainingHandlers = [
  ...planHandlers,
  ...viewHandlers,
  ...enrolHandlers,
  ...lessonHandlers,
  ...ownVideoHandlers,
  exportCsv,
];
