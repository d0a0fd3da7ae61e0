// Does what Electron's binary does with a package folder: runs its `main`, and only then is ready.
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app } from './electron.ts';
import { becomeReady } from './lifecycle.ts';

const ENTRY_TIMEOUT_MS = 10_000;
const root = process.argv[2]!;
const { STAND_IN_PLATFORM, STAND_IN_RESOURCES, STAND_IN_OPEN_URL } = process.env;

if (STAND_IN_PLATFORM) Object.defineProperty(process, 'platform', { value: STAND_IN_PLATFORM });
Object.assign(process, { resourcesPath: STAND_IN_RESOURCES });

registerHooks({
  resolve(specifier, context, next) {
    if (specifier === 'keytar' && process.env.STAND_IN_KEYTAR === 'absent') {
      throw new Error("Cannot find module 'keytar'");
    }
    if (specifier !== 'electron') return next(specifier, context);
    return { url: new URL('electron.ts', import.meta.url).href, shortCircuit: true };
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
// macOS tells of the link that started the app before it is ready, and never again.
if (STAND_IN_OPEN_URL) app.emit('open-url', { preventDefault() {} }, STAND_IN_OPEN_URL);
becomeReady();
