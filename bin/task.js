// The package's scripts: `node bin/task.js [--build] FILE [ARGUMENT...]` sets up the checkout and
// runs FILE on a Node that is new enough.
import { spawn } from 'node:child_process';
import { buildIfStale, installIfStale } from './launcher/checkout.js';
import { launch } from './launcher/launch.js';
import { environmentWithThisNode } from './launcher/npm.js';
import { endAs, waitFor } from './launcher/programs.js';

const builds = process.argv[2] === '--build';
const command = process.argv.slice(builds ? 3 : 2);

await launch(async () => {
  await installIfStale();
  if (builds) await buildIfStale();
  const env = environmentWithThisNode();
  endAs(await waitFor(spawn(process.execPath, command, { env, stdio: 'inherit' })));
});
