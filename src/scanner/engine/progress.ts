import type { ServiceProgress } from '../../shared/contract/integrations.ts';
import { sortBy } from './order.ts';
import type { ScanOptions } from './platform.ts';

const REPORT_EVERY_MS = 100;

/** Counts reads by service, and reports them no more often than a screen can show. */
export class Progress {
  readonly #services = new Map<string, ServiceProgress>();
  readonly #listener: ScanOptions['onProgress'];
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(listener: ScanOptions['onProgress']) {
    this.#listener = listener;
  }

  async track<T>(service: string, work: () => Promise<T>): Promise<T> {
    const count = this.#services.get(service) ?? { service, done: 0, total: 0 };
    this.#services.set(service, count);
    count.total += 1;
    this.#changed();
    try {
      return await work();
    } finally {
      count.done += 1;
      this.#changed();
    }
  }

  /** Reports for the last time. */
  close(): void {
    clearTimeout(this.#timer);
    this.#isClosed = true;
    this.#report();
  }

  #changed(): void {
    if (this.#listener && !this.#isClosed) {
      this.#timer ??= setTimeout(() => this.#report(), REPORT_EVERY_MS);
    }
  }

  #report(): void {
    this.#timer = undefined;
    const counts = [...this.#services.values()].map((count) => ({ ...count }));
    this.#listener?.(sortBy(counts, ({ service }) => service));
  }
}
