import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { obtainElectron } from '../../bin/launcher/electron.js';
import { ROOT } from '../../bin/launcher/places.js';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { openApp } from './open.ts';
import { serve } from './serve.ts';

vi.mock('../../bin/launcher/electron.js');
vi.mock('./serve.ts', () => ({ DEFAULT_PORT: 0, serve: vi.fn(async () => 'http://127.0.0.1:1') }));

/** Shell scripts in the place of Electron and of the desktop's opener. Each notes its arguments. */
function setUp(electronEnds = 'exit 0') {
  const note = '#!/bin/sh\necho "$1$ELECTRON_RUN_AS_NODE" > "$0.ran"';
  const folder = tempFolder({ electron: `${note}\n${electronEnds}`, 'xdg-open': note });
  for (const name of ['electron', 'xdg-open']) chmodSync(join(folder, name), 0o755);
  vi.mocked(obtainElectron).mockResolvedValue(join(folder, 'electron'));
  vi.stubEnv('PATH', folder);
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return {
    said: () => stderr.mock.calls.join(),
    ran: (name: string) => readFileSync(join(folder, `${name}.ran`), 'utf8').trim(),
  };
}

describe.runIf(process.platform === 'linux')('parapet with no command', () => {
  beforeEach(() => {
    vi.stubEnv('DISPLAY', ':99');
    vi.stubEnv('WAYLAND_DISPLAY', undefined);
    vi.stubEnv('PARAPET_UI', undefined);
    vi.spyOn(process, 'getuid').mockReturnValue(1000);
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.clearAllMocks();
    vi.restoreAllMocks();
    process.exitCode = undefined;
  });

  test.each([0, 2])('runs Electron on the package, and ends as it does: %i', async (code) => {
    const { ran } = setUp(`exit ${code}`);
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
    await openApp();
    expect([ran('electron'), process.exitCode]).toEqual([ROOT, code]);
    expect(serve).not.toHaveBeenCalled();
  });

  test.each([
    ['exit code 127', () => setUp('exit 127')],
    ['SIGKILL', () => setUp('kill -KILL $$')],
    ['offline', () => (vi.mocked(obtainElectron).mockRejectedValueOnce('offline'), setUp())],
    ['as root', () => (vi.spyOn(process, 'getuid').mockReturnValue(0), setUp())],
    ['PARAPET_UI', () => (vi.stubEnv('PARAPET_UI', 'browser'), setUp())],
  ])('says "%s", serves on loopback and opens the browser', async (reason, arrange) => {
    const { said, ran } = arrange();
    await openApp();
    expect(said()).toContain(reason);
    expect(serve).toHaveBeenCalledWith(expect.objectContaining({ host: '127.0.0.1' }));
    await expect.poll(() => ran('xdg-open'), { timeout: 4_000 }).toBe('http://127.0.0.1:1');
  });

  test('downloads nothing where there is no display', async () => {
    const { said } = setUp();
    vi.stubEnv('DISPLAY', undefined);
    await openApp();
    expect(said()).toContain('no display');
    expect(serve).toHaveBeenCalledOnce();
    expect(obtainElectron).not.toHaveBeenCalled();
  });
});
