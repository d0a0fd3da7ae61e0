import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Tests that replace no module. */
const PURE = ['src/{scanner/platforms,shared,server,renderer}/**/*.test.{ts,tsx}'];

const INTEGRATION = 'tests/integration/**/*.test.ts';
const CHANGES_ITS_PROCESS = /vi\.(mock|stub|useFakeTimers)|quick-hashing|followNetworkSettings/;
const APART = globSync(INTEGRATION, { cwd: import.meta.dirname })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => CHANGES_ITS_PROCESS.test(readFileSync(new URL(file, import.meta.url), 'utf8')));

const WITH_PEERS = {
  testTimeout: 120_000,
  hookTimeout: 180_000,
  globalSetup: 'tests/support/shared-postgres.ts',
};

export default defineConfig({
  test: {
    // Many tests wait for a peer or the disk, and would leave a core idle.
    maxWorkers: availableParallelism() + 1,
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    // The tests' OAuth server warns at every start that it keeps its state in memory.
    onConsoleLog: (line) => !line.includes('in-memory adapter'),
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{src,bin}/**/*.test.{ts,tsx}'], exclude: PURE },
      },
      // Loading the same modules again for each file would take longer than these tests do.
      { extends: true, test: { name: 'pure', include: PURE, isolate: false } },
      {
        extends: true,
        test: {
          name: 'integration',
          include: [INTEGRATION],
          exclude: APART,
          isolate: false,
          ...WITH_PEERS,
        },
      },
      { extends: true, test: { name: 'apart', include: APART, ...WITH_PEERS } },
    ],
  },
});
