import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../shared/refusal.ts';
import { DESKTOP_FILE } from './identity.ts';

export const HIDDEN_FLAG = '--hidden';

interface Command {
  path: string;
  args: string[];
}

export interface LoginHost {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  dataDir: string;
  execPath: string;
  app: {
    isPackaged: boolean;
    getAppPath(): string;
    getLoginItemSettings(command: Command): { openAtLogin: boolean };
    setLoginItemSettings(settings: Command & { openAtLogin: boolean }): void;
  };
}

/** The system keeps the setting, since the user can also change it there. */
export interface LoginItem {
  /** Null where this copy cannot start at login. */
  isOn: () => boolean | null;
  set: (isOn: boolean) => void;
}

export function loginItemOf(host: LoginHost): LoginItem {
  const { platform, env, app } = host;
  const args = app.isPackaged ? [HIDDEN_FLAG] : [app.getAppPath(), HIDDEN_FLAG];
  if (platform === 'linux') {
    const folder = env.XDG_CONFIG_HOME || join(host.home, '.config');
    const place = env.PARAPET_DATA_DIR ? ['env', `PARAPET_DATA_DIR=${host.dataDir}`] : [];
    // An AppImage runs from a mount that is gone by the next login.
    const program = (app.isPackaged && env.APPIMAGE) || host.execPath;
    return autostartFile(join(folder, 'autostart', DESKTOP_FILE), [...place, program, ...args]);
  }
  // macOS passes no arguments, so it would start an Electron with no app in it.
  const isPossible = platform === 'win32' || app.isPackaged;
  const command = { path: host.execPath, args };
  return {
    isOn: () => (isPossible ? app.getLoginItemSettings(command).openAtLogin : null),
    set(openAtLogin) {
      if (!isPossible) throw new Refusal('INVALID_INPUT', 'Only an installed Parapet can do this.');
      app.setLoginItemSettings({ ...command, openAtLogin });
    },
  };
}

function autostartFile(file: string, command: readonly string[]): LoginItem {
  // A desktop's own settings switch an entry off with one of these lines.
  const switchedOff = /^(Hidden=true|X-GNOME-Autostart-enabled=false)$/m;
  return {
    isOn: () => existsSync(file) && !switchedOff.test(readFileSync(file, 'utf8')),
    set(isOn) {
      if (!isOn) return rmSync(file, { force: true });
      mkdirSync(dirname(file), { recursive: true });
      const exec = command.map(quoted).join(' ');
      writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Parapet\nExec=${exec}\n`);
    },
  };
}

/** The Desktop Entry format escapes twice: once for the argument, and once for the line. */
function quoted(arg: string): string {
  const inQuotes = arg.replaceAll(/["`$\\]/g, '\\$&').replaceAll('%', '%%');
  return `"${inQuotes.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`;
}
