import { MINUTE } from '../shared/domain/time.ts';

/** Every wait of the main process, in milliseconds. */
export const PACING = {
  /** How long a call may go unanswered before the server is asked whether it is there. */
  patience: 2_000,
  probeTimeout: 4_000,
  /** The server answers a long poll within 25 seconds. */
  pollPatience: 30_000,
  longestRead: MINUTE,
  longestWrite: 10 * MINUTE,
  betweenPolls: 250,
  firstRetry: 1_000,
  longestRetry: 30_000,
  betweenSyncs: 5 * MINUTE,
  /** Lets several changes share one sync. */
  syncAfterChange: 3_000,
  /** What arrives this soon after a notification is held, and shown together. */
  burst: 30_000,
  betweenStatuses: 100,
  firstUpdateCheck: 30_000,
  betweenUpdateChecks: 240 * MINUTE,
};

export type Pacing = typeof PACING;
