import type { IntegrationAccount } from '../contract/integrations.ts';

export type ScanState = 'None' | 'Pending' | 'AwaitingProcessing';

/** Pending until everything is read; then awaiting processing, until the result is stored. */
export function scanStateOf({
  status,
  progress,
}: Pick<IntegrationAccount, 'status' | 'progress'>): ScanState {
  if (status !== 'queued' && status !== 'scanning') return 'None';
  const isRead = progress.length > 0 && progress.every(({ done, total }) => done >= total);
  return isRead ? 'AwaitingProcessing' : 'Pending';
}
