// Makes this system's installers. Its arguments go to electron-builder, such as --dir.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installFromNpm } from '../bin/launcher/npm.js';
import { ROOT, TOOLS } from '../bin/launcher/places.js';
import { runStep } from '../bin/launcher/programs.js';
import { installOnce } from '../bin/launcher/tools.js';
import { BUILDER_VERSION, builderSettings, OUTPUT } from '../build/settings.ts';

// A workflow passes a secret that is not set as an empty string, which the builder takes for a path.
const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== ''));

const settings = join(ROOT, OUTPUT, 'settings.json');
mkdirSync(join(ROOT, OUTPUT), { recursive: true });
writeFileSync(settings, JSON.stringify(builderSettings(env, process.platform), null, 2));

const folder = join(TOOLS, `electron-builder-${BUILDER_VERSION}`);
await installOnce(folder, () => installFromNpm(folder, `electron-builder@${BUILDER_VERSION}`));

const builder = join(folder, 'node_modules/electron-builder/cli.js');
const args = [builder, '--config', settings, '--publish', 'never', ...process.argv.slice(2)];
await runStep('electron-builder', process.execPath, args, { cwd: ROOT, env });
