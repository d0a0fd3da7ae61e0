/** Where local mode keeps its database. The desktop app and the command line must agree on it. */
export function defaultDataDir(
  env: Record<string, string | undefined>,
  platform: string,
  home: string,
): string {
  if (env.PARAPET_DATA_DIR) return env.PARAPET_DATA_DIR;
  if (platform === 'win32')
    return `${env.LOCALAPPDATA || `${home}\\AppData\\Local`}\\Parapet\\data`;
  if (platform === 'darwin') return `${home}/Library/Application Support/Parapet/data`;
  return `${env.XDG_DATA_HOME || `${home}/.local/share`}/parapet`;
}
