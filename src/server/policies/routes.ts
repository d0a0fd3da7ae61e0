import { exportAcknowledgements } from '../../shared/contract/policies.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { csvFile } from '../csv-file.ts';
import { handle } from '../http/handle.ts';
import { acknowledgementsCsv } from './acknowledgements.ts';
import { audienceHandlers } from './audience.ts';
import { editingHandlers } from './editing.ts';
import { readingHandlers } from './reading.ts';

const exportCsv = handle(exportAcknowledgements, async (_input, { services, company }) =>
  csvFile(
    `policy-acknowledgements-${dayOf(services.now())}.csv`,
    await services.database.read((server) => acknowledgementsCsv(server, company.id)),
  ),
);

export const policyHandlers = [
  ...editingHandlers,
  ...audienceHandlers,
  ...readingHandlers,
  exportCsv,
];
