import { importResults, RESULT_LIMITS } from '../../shared/contract/imports.ts';
import { AppError } from '../app-error.ts';
import { planOf } from '../companies/plans.ts';
import { handle, type Handler } from '../http/handle.ts';

/** Each holds its findings in memory until they are stored. */
let running = 0;

const upload = handle(importResults, async (file, { tenant, company, services, audit, signal }) => {
  if (running >= RESULT_LIMITS.atOnce) {
    throw new AppError('RATE_LIMITED', 'The server is busy with other imports.', {
      cure: 'Try again in a minute.',
    });
  }
  running++;
  try {
    const { importFile } = await import('./import-file.ts');
    const quota = planOf(company, services.plans).quotas.connections;
    return await importFile(file, { tenant, quota, audit, signal });
  } finally {
    running--;
  }
});

export const importHandlers: readonly Handler[] = [upload];
