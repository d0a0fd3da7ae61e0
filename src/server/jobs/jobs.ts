import type { ServiceProgress } from '../../shared/contract/integrations.ts';

/** What the API knows of the job runner. The queue itself is a table. */
export interface Jobs {
  /** Call after the queue changed: new jobs start, and dropped ones stop. */
  wake: () => void;
  progressOf: (jobId: string) => ServiceProgress[];
  /** Hands running jobs back to the queue. */
  stop: () => Promise<void>;
}

export type ScanOutcome = 'done' | 'failed' | 'interrupted';

/** Null progress means that the job has ended. */
export interface ProgressReport {
  jobId: string;
  progress: ServiceProgress[] | null;
  ended?: { outcome: ScanOutcome; seconds: number };
}
