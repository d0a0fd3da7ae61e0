import { EventEmitter } from 'node:events';
import { net, powerMonitor } from 'electron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onWake } from './wake.ts';

vi.mock('electron', () => ({ net: { isOnline: vi.fn() }, powerMonitor: new EventEmitter() }));

test('wakes once each time the network returns, and after sleep', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const listener = vi.fn();
  const wakesWhile = (isOnline: boolean) => {
    vi.mocked(net).isOnline.mockReturnValue(isOnline);
    vi.advanceTimersByTime(10_000);
    return listener.mock.calls.length;
  };
  vi.mocked(net).isOnline.mockReturnValue(true);
  onWake(listener);
  expect([true, false, true, true, false, true].map(wakesWhile)).toEqual([0, 0, 1, 1, 1, 2]);
  powerMonitor.emit('resume');
  expect(listener).toHaveBeenCalledTimes(3);
});
