import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageRoot(folder: string = import.meta.dirname): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error("Parapet's package.json is missing.");
  return packageRoot(dirname(folder));
}

export function builtRendererDir(): string {
  return join(packageRoot(), 'out', 'renderer');
}

function threadFile(folder: string, name: string): string {
  const runsFromSource = import.meta.filename.endsWith('.ts');
  return join(
    packageRoot(),
    runsFromSource ? `src/server/${folder}/${name}.ts` : `out/main/${name}.js`,
  );
}

export function jobThreadFile(): string {
  return threadFile('jobs', 'job-thread');
}

export function checkpointThreadFile(): string {
  return threadFile('db', 'checkpoint-thread');
}

export function printThreadFile(): string {
  return threadFile('pdf', 'print-thread');
}
