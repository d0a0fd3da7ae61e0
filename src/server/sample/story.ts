import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { SampleAccount } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { PLATFORMS } from '../../scanner/platforms/registry.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import { DAY } from '../../shared/domain/time.ts';

/** The sample's trend comes from really scanning its story on these days. */
const SCANNED_DAYS_AGO = [29, 26, 23, 20, 17, 14, 11, 8, 6, 4, 3, 2, 1, 0];

/** The other platforms change less, and every scan makes the sample slower to load. */
const FEWER_DAYS_AGO = [29, 23, 17, 11, 6, 2, 0];

export interface AccountStory {
  platform: PlatformCode;
  sample: SampleAccount;
  scans: { at: number; result: ScanResult | ConnectionError }[];
}

export interface SampleStory {
  loadedAt: number;
  accounts: AccountStory[];
}

/** Judges the bundled facts, apart from storing them, so that no write lock waits on it. */
export async function judgeSample(loadedAt: number): Promise<SampleStory> {
  const story: SampleStory = { loadedAt, accounts: [] };
  for (const platform of PLATFORMS) {
    for (const sample of await platform.samples()) {
      const scans = [];
      const usualDays = platform.code === 'AWS' ? SCANNED_DAYS_AGO : FEWER_DAYS_AGO;
      for (const days of sample.client?.scannedDaysAgo ?? usualDays) {
        const at = loadedAt - days * DAY;
        scans.push({ at, result: await outcomeOf(sample, loadedAt, at) });
      }
      story.accounts.push({ platform: platform.code, sample, scans });
    }
  }
  return story;
}

async function outcomeOf(
  sample: SampleAccount,
  loadedAt: number,
  now: number,
): Promise<ScanResult | ConnectionError> {
  try {
    return await sample.scan(loadedAt, { now });
  } catch (error) {
    if (error instanceof ConnectionError) return error;
    throw error;
  }
}
