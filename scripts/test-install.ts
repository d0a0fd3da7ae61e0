// `npm run test:install`: installs Parapet as its users do, outside the checkout, and runs it.
// It needs the npm registry and takes minutes, so it is not part of `npm test`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runsNewEnough } from '../bin/launcher/node.js';
import { findNpm } from '../bin/launcher/npm.js';
import { cacheFolder, ROOT } from '../bin/launcher/places.js';
import { findPrograms } from '../bin/launcher/programs.js';
import { isolatedEnv, startBrowserServer } from '../tests/support/browser-server.ts';
import { seedEstate, startMoto, type TruthRow } from '../tests/support/moto.ts';

const RULE = 'aws-s3-public-policy';

// Where the computer has an older Node, that is the only one that the installed copy may see.
const oldNode = findPrograms('node').find((node) => !runsNewEnough(node));
const node = oldNode ?? process.execPath;
const PATH = (process.env.PATH ?? '')
  .split(delimiter)
  .filter((folder) => !oldNode || !findPrograms('node', [folder]).some(runsNewEnough))
  .join(delimiter);

const scratch = mkdtempSync(join(tmpdir(), 'parapet-install-'));
const moto = await startMoto();
const truth = await seedEstate(moto.endpoint);
after(async () => {
  await moto.stop();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

function run(cwd: string, env: NodeJS.ProcessEnv, args: string[]): string {
  return execFileSync(node, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
}

function pack(): string {
  const args = [findNpm(), 'pack', '--json', '--pack-destination', scratch];
  return join(scratch, JSON.parse(run(ROOT, process.env, args))[0].filename);
}

const gitUrl = (): string => `git+${pathToFileURL(ROOT).href}`;

for (const { name, source, isGlobal } of [
  { name: 'a tarball', source: pack, isGlobal: false },
  { name: 'git', source: gitUrl, isGlobal: false },
  { name: 'git, globally,', source: gitUrl, isGlobal: true },
]) {
  void describe(`installed from ${name} with ${node}`, () => {
    const project = join(scratch, `${name} project`);
    const installed = join(
      project,
      isGlobal && process.platform !== 'win32' ? 'lib' : '',
      'node_modules/parapet',
    );
    const parapet = join(installed, 'bin/parapet.js');
    const home = join(project, 'home');
    const env = isolatedEnv(join(project, 'data'), {
      PATH,
      AWS_ENDPOINT_URL: moto.endpoint,
      XDG_CACHE_HOME: join(home, 'cache'),
    });

    before(() => {
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{}');
      const place = isGlobal ? ['--global', `--prefix=${project}`] : [];
      run(project, env, [findNpm(), 'install', '--loglevel=error', ...place, source()]);
    });

    void test('parapet serve serves the API and the app', async () => {
      const server = await startBrowserServer([node, parapet, 'serve', '--port=0'], env, project);
      try {
        const script = /src="([^"]+\.js)"/.exec(await (await fetch(server.origin)).text())?.[1];
        for (const path of ['/healthz', '/api/openapi.json', script]) {
          assert.equal((await fetch(`${server.origin}${path}`)).status, 200, path);
        }
        const sample = await fetch(`${server.origin}/api/v1/sample/visit`, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: '{}',
        });
        assert.equal(sample.status, 200, await sample.text());
      } finally {
        assert.equal(await server.stop(), 0, server.stderr());
      }
    });

    void test('parapet scan aws gives the right verdicts', () => {
      const output = run(project, env, [
        parapet,
        'scan',
        'aws',
        `--rules=${RULE}`,
        '--format=json',
      ]);
      const verdicts = (rows: TruthRow[]): string[] =>
        rows
          .filter(({ rule }) => rule === RULE)
          .map((row) => `${row.name} ${row.verdict}`)
          .sort();
      assert.deepEqual(verdicts(JSON.parse(output).findings), verdicts(truth));
    });

    void test('what it downloads goes to the cache folder, not into the package', () => {
      assert.equal(existsSync(join(installed, '.tools')), false);
      if (oldNode && process.platform === 'linux') {
        assert(existsSync(join(cacheFolder(env, 'linux', home), 'node')));
      }
    });
  });
}
