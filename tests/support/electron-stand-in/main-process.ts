// Does what Electron's binary does with a package folder: runs its `main`, and only then is ready.
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, becomeReady } from './electron.ts';

const ENTRY_TIMEOUT_MS = 10_000;
const root = process.argv[2]!;

registerHooks({
  resolve(specifier, context, next) {
    if (specifier === 'keytar' && process.env.STAND_IN_KEYTAR === 'absent') {
      throw new Error("Cannot find module 'keytar'");
    }
    return next(
      specifier === 'electron' ? import.meta.resolve('./electron.ts') : specifier,
      context,
    );
  },
});

process.on('SIGINT', () => app.quit());
process.on('SIGTERM', () => app.quit());
process.on('disconnect', () => app.exit(1));

const timer = setTimeout(() => {
  throw new Error('The entry module has not finished, so Electron would never be ready.');
}, ENTRY_TIMEOUT_MS);
const { main } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
await import(pathToFileURL(join(root, main)).href);
clearTimeout(timer);
becomeReady();
