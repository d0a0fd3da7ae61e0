import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { ToServer } from '../shared/embedded-protocol.ts';
import { runEmbeddedServer } from './embedded-server.ts';

const settings = { dataDir: 'data', vaultKey: new Uint8Array(32) };
const GET = { method: 'GET', headers: {} } as const;

class FakeProcess extends EventEmitter {
  received: ToServer[] = [];
  postMessage = (message: ToServer) => void this.received.push(message);
  kill = vi.fn(() => this.emit('exit', 1));
  ready = () => this.emit('message', { type: 'ready' });
  crash = () => this.emit('exit', 7);
}

function setUp() {
  const processes: FakeProcess[] = [];
  const shouldTryAgain = vi.fn(async (_problem: string) => false);
  const onCrash = vi.fn();
  const resolveProxy = async () => 'DIRECT';
  const fork = () => processes[processes.push(new FakeProcess()) - 1]!;
  const server = runEmbeddedServer({ fork, settings, shouldTryAgain, onCrash, resolveProxy });
  return { server, processes, shouldTryAgain, onCrash, latest: () => processes.at(-1)! };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, 'error').mockReturnValue();
});
afterEach(() => vi.useRealTimers());

test('holds requests until the server is ready', async () => {
  const { server, latest } = setUp();
  void server.transport('/a', GET);
  await vi.advanceTimersByTimeAsync(0);
  expect(latest().received).toEqual([{ type: 'start', ...settings }]);
  latest().ready();
  await vi.advanceTimersByTimeAsync(0);
  expect(latest().received.at(-1)).toMatchObject({ type: 'request', path: '/a' });
});

test('tells of a crash, of the return, and that a stopped server has no crash to show', async () => {
  const { server, onCrash, latest } = setUp();
  latest().ready();
  const at = Date.now();
  latest().crash();
  await vi.advanceTimersByTimeAsync(250);
  latest().ready();
  const stopped = server.stop();
  latest().emit('exit', 0);
  await stopped;
  expect(onCrash.mock.calls.flat()).toEqual([{ at, isBack: false }, { at, isBack: true }, null]);
});

test('a crash fails the requests under way, and later ones go to the next process', async () => {
  const { server, processes, latest } = setUp();
  latest().ready();
  const lost = server.transport('/lost', GET);
  await vi.advanceTimersByTimeAsync(0);
  latest().crash();
  await expect(lost).rejects.toThrow('exit code 7');

  void server.transport('/next', GET);
  await vi.advanceTimersByTimeAsync(250);
  latest().ready();
  await vi.advanceTimersByTimeAsync(0);
  expect(processes[1]!.received).toMatchObject([{ type: 'start' }, { path: '/next' }]);
});

test('waits longer after each crash, and then asks the user', async () => {
  const { server, processes, latest, shouldTryAgain } = setUp();
  for (const delay of [250, 1_000, 4_000, 10_000]) {
    const count = processes.length;
    latest().ready();
    latest().crash();
    await vi.advanceTimersByTimeAsync(delay - 1);
    expect(processes).toHaveLength(count);
    await vi.advanceTimersByTimeAsync(1);
    expect(processes).toHaveLength(count + 1);
  }
  latest().crash();
  await expect(server.transport('/a', GET)).rejects.toThrow('has stopped');
  expect(shouldTryAgain).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('exit code 7'));
});

test('forgives crashes that are far apart', async () => {
  const { processes, latest, shouldTryAgain } = setUp();
  for (let crash = 0; crash < 10; crash += 1) {
    latest().ready();
    await vi.advanceTimersByTimeAsync(61_000);
    latest().crash();
    await vi.advanceTimersByTimeAsync(250);
  }
  expect(processes).toHaveLength(11);
  expect(shouldTryAgain).not.toHaveBeenCalled();
});

test("shows the server's own reason at once when it cannot start, and can try again", async () => {
  const { processes, latest, shouldTryAgain } = setUp();
  shouldTryAgain.mockResolvedValueOnce(true);
  latest().emit('message', { type: 'failed', message: 'The disk is full.' });
  await vi.advanceTimersByTimeAsync(0);
  expect(shouldTryAgain).toHaveBeenCalledExactlyOnceWith('The disk is full.');
  expect(processes).toHaveLength(2);
});

test('asks the server to stop, kills it only if it does not, and starts no other', async () => {
  const { server, processes, latest } = setUp();
  latest().ready();
  const stopped = server.stop();
  await vi.advanceTimersByTimeAsync(9_999);
  expect(latest().received.at(-1)).toEqual({ type: 'stop' });
  expect(latest().kill).not.toHaveBeenCalled();
  await vi.runAllTimersAsync();
  await stopped;
  expect(latest().kill).toHaveBeenCalledOnce();
  expect(processes).toHaveLength(1);
});
