import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../../support/peers.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const TYPESCRIPT = 'export const value = <T,>(input: T): T => input satisfies T;';
const TSX = 'export const View = ({ name }: { name: string }) => <p>{name}</p>;';

const ALLOWED = {
  'node_modules/electron/index.js': '',
  'node_modules/kysely/index.js': '',
  'tests/helper.ts': TYPESCRIPT,
  'src/shared/ok.ts': TYPESCRIPT,
  'src/scanner/ok.ts': "import '../shared/ok.ts';",
  'src/server/ok.ts': "import '../scanner/ok.ts'; import 'kysely';",
  'src/main/shell/ok.ts': "import 'electron'; import '../../shared/ok.ts';",
  'src/renderer/features/a/ok.tsx': TSX,
  'src/renderer/features/a/sibling.tsx': `import './ok.tsx'; ${TSX}`,
  'src/renderer/app/ok.tsx': `import '../features/a/ok.tsx'; ${TSX}`,
};

const FORBIDDEN: [rule: string, file: string, source: string][] = [
  [
    'shared-imports-nothing-of-ours',
    'src/shared/bad.ts',
    "import type { T } from '../server/ok.ts';",
  ],
  ['scanner-imports-shared', 'src/scanner/bad.ts', "export { value } from '../server/ok.ts';"],
  ['server-imports-shared-and-scanner', 'src/server/bad.ts', "import('../main/shell/ok.ts');"],
  ['renderer-imports-shared', 'src/renderer/bad.tsx', `import '../scanner/ok.ts'; ${TSX}`],
  ['main-imports-shared', 'src/main/bad.ts', "import '../server/ok.ts';"],
  ['preload-imports-shared', 'src/preload/bad.ts', "import '../main/shell/ok.ts';"],
  ['features-are-independent', 'src/renderer/features/b/bad.tsx', `import '../a/ok.tsx'; ${TSX}`],
  ['only-app-imports-features', 'src/renderer/components/bad.ts', "import '../features/a/ok.tsx';"],
  ['only-the-shell-imports-electron', 'src/main/logic.ts', "import { app } from 'electron';"],
  ['scanner-knows-no-database-or-web-server', 'src/scanner/sql.ts', "import 'kysely';"],
  ['no-node-in-a-page', 'src/shared/files.ts', "import 'node:fs';"],
  ['launcher-has-no-dependencies', 'bin/bad.js', "import 'kysely';"],
  ['source-imports-no-tests', 'src/server/cheat.ts', "import '../../tests/helper.ts';"],
  ['no-cycles', 'src/server/loop.ts', "import './loop.ts';"],
];

test('each import rule catches its own violation, and nothing that is allowed', () => {
  const violations = FORBIDDEN.map(([, file, source]) => [file, source]);
  const { status, stdout } = spawnSync(
    process.execPath,
    [
      join(REPOSITORY, 'node_modules/dependency-cruiser/bin/dependency-cruiser.mjs'),
      `--config=${join(REPOSITORY, '.dependency-cruiser.js')}`,
      'src',
      'bin',
    ],
    {
      cwd: tempFolder({ ...ALLOWED, ...Object.fromEntries(violations) }),
      env: { ...process.env, NO_COLOR: '1' },
      encoding: 'utf8',
    },
  );

  const reported = [...stdout.matchAll(/error (\S+): (\S+)/g)].map(([, ...found]) => found);
  expect(reported.map(String).sort()).toEqual(
    FORBIDDEN.map(([rule, file]) => `${rule},${file}`).sort(),
  );
  expect(status).toBe(FORBIDDEN.length);
});
