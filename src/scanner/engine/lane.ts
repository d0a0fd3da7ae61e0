const CONCURRENCY = 32;
const FIRST_RATE = 10;
const LEAST_RATE = 2;
const CUT = 0.75;
/** Added to the rate by each success, which makes it grow by this share each second. */
const GROWTH = 0.15;
const SECOND = 1000;

/**
 * Admits the requests of one service in one region. It runs at full concurrency until the provider
 * throttles, then spaces requests out: slower after each refusal, faster after each success.
 */
export class Lane {
  #waiting: (() => void)[] = [];
  #next = 0;
  #running = 0;
  #perSecond = Infinity;
  #nextStartAt = 0;
  #cutAt = -Infinity;
  #recent = { since: 0, successes: 0, before: 0 };
  #timer: NodeJS.Timeout | undefined;

  async run<T>(request: () => Promise<T>): Promise<T> {
    await new Promise<void>((resolve) => {
      this.#waiting.push(resolve);
      this.#admit();
    });
    try {
      return await request();
    } finally {
      this.#running -= 1;
      this.#admit();
    }
  }

  succeeded(): void {
    this.#rollWindow();
    this.#recent.successes += 1;
    this.#perSecond += GROWTH;
  }

  throttled(): void {
    // Requests already on their way will be refused too, and say nothing new.
    if (performance.now() - this.#cutAt < SECOND) return;
    this.#cutAt = performance.now();
    this.#rollWindow();
    const achieved = Math.max(this.#recent.successes, this.#recent.before);
    this.#perSecond =
      this.#perSecond === Infinity
        ? Math.max(FIRST_RATE, achieved * CUT)
        : Math.max(LEAST_RATE, this.#perSecond * CUT);
  }

  /** Stops spacing requests out, because that has not helped or the scan is over. */
  release(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#perSecond = Infinity;
    this.#nextStartAt = 0;
    this.#admit();
  }

  #rollWindow(): void {
    const age = performance.now() - this.#recent.since;
    if (age < SECOND) return;
    const before = age < 2 * SECOND ? this.#recent.successes : 0;
    this.#recent = { since: performance.now(), successes: 0, before };
  }

  #admit(): void {
    while (!this.#timer && this.#running < CONCURRENCY && this.#next < this.#waiting.length) {
      const wait = this.#nextStartAt - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => {
          this.#timer = undefined;
          this.#admit();
        }, Math.ceil(wait));
        return;
      }
      this.#nextStartAt = performance.now() + SECOND / this.#perSecond;
      this.#running += 1;
      this.#waiting[this.#next++]?.();
    }
    if (this.#next === this.#waiting.length) {
      this.#waiting = [];
      this.#next = 0;
    }
  }
}
