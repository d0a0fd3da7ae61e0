import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const ENOUGH_BYTES = 60e6;
const CHECK_EVERY_MS = 20;

/**
 * Stops V8's young generation at 64 MB. A scan's short-lived replies would double it, and be no
 * faster. Its limit can only be set before Node starts, but its growth can be stopped at any time.
 */
export function holdYoungGeneration(): void {
  const timer = setInterval(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
    if ((young?.space_size ?? 0) < ENOUGH_BYTES) return;
    setFlagsFromString('--semi-space-growth-factor=1');
    clearInterval(timer);
  }, CHECK_EVERY_MS).unref();
}
