import { expect, test } from 'vitest';
import { describeAlert } from '../../scanner/platforms/halcyon/alert-feed.ts';
import type { HalcyonAlert } from '../../scanner/platforms/halcyon/api.ts';
import { DAY } from '../../shared/domain/time.ts';
import { isNews } from './store-alerts.ts';

function onDay(day: number, more: Partial<HalcyonAlert> = {}) {
  const alert: HalcyonAlert = {
    id: 'a',
    alertType: 'MaliciousFileEncryption',
    action: 'Block',
    triageStatus: 'New',
    displayStatus: 'Visible',
    firstOccurredAt: new Date(DAY).toISOString(),
    lastOccurredAt: new Date(day * DAY).toISOString(),
    totalOccurrences: day,
    sha256: null,
    filePath: null,
    username: null,
    ...more,
  };
  return describeAlert(alert, null);
}

test.each([
  ['goes on', onDay(2), false],
  ['comes back after a quiet week', onDay(8), true],
  ['is no longer blocked', onDay(2, { action: 'Report' }), true],
  ['has been reviewed', onDay(8, { triageStatus: 'Reviewed' }), false],
])('whether an untriaged alert that %s is news', (_name, alert, expected) => {
  expect(isNews(alert, onDay(1))).toBe(expected);
  expect(isNews(alert, alert)).toBe(false);
});
