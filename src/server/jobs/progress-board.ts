import type { ServiceProgress } from '../../shared/contract/integrations.ts';
import type { Jobs, ProgressReport } from './jobs.ts';

export interface ProgressBoard extends Pick<Jobs, 'progressOf'> {
  post: (report: ProgressReport) => void;
}

/** Progress changes many times a second and matters only while it does, so it is never stored. */
export function createProgressBoard(): ProgressBoard {
  const board = new Map<string, ServiceProgress[]>();
  return {
    progressOf: (jobId) => board.get(jobId) ?? [],
    post({ jobId, progress }) {
      if (progress) board.set(jobId, progress);
      else board.delete(jobId);
    },
  };
}
