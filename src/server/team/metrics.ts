import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { ProgressReport } from '../jobs/jobs.ts';
import type { Core } from '../services.ts';

/** Labels hold only route patterns and outcomes, never a company's or a person's name. */
export interface Metrics {
  noteRequest: (labels: { method: string; route: string; status: number }, seconds: number) => void;
  noteScan: (ended: NonNullable<ProgressReport['ended']>) => void;
  contentType: string;
  render: () => Promise<string>;
}

export function createMetrics({ database, now }: Core): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: 'parapet_request_duration_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 30],
    registers,
  });
  const scans = new Histogram({
    name: 'parapet_scan_duration_seconds',
    help: 'Time taken by the scans that this process ran.',
    labelNames: ['outcome'],
    buckets: [1, 5, 15, 60, 300, 1800],
    registers,
  });
  const jobs = new Gauge({
    name: 'parapet_jobs',
    help: 'Scans in the queue, on all workers.',
    labelNames: ['state'],
    registers,
  });
  const longestWait = new Gauge({
    name: 'parapet_job_longest_wait_seconds',
    help: 'Age of the oldest scan that has not started.',
    registers,
  });
  const databaseUp = new Gauge({
    name: 'parapet_database_up',
    help: 'Whether the database answers.',
    registers,
  });

  async function readQueue(): Promise<void> {
    const queue = await database
      .read((db) =>
        db.selectFrom('jobs').select(['lease_until', 'created_at']).orderBy('created_at').execute(),
      )
      .catch(() => undefined);
    databaseUp.set(queue ? 1 : 0);
    if (!queue) return;
    const at = now();
    const waiting = queue.filter(({ lease_until }) => lease_until <= at);
    jobs.set({ state: 'waiting' }, waiting.length);
    jobs.set({ state: 'running' }, queue.length - waiting.length);
    longestWait.set((at - (waiting[0]?.created_at ?? at)) / 1000);
  }

  return {
    noteRequest: (labels, seconds) => requests.observe(labels, seconds),
    noteScan: ({ outcome, seconds }) => scans.observe({ outcome }, seconds),
    contentType: registry.contentType,
    render: () => readQueue().then(() => registry.metrics()),
  };
}
