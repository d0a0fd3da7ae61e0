import { defineConfig } from 'vitest/config';

/** Tests that replace no module. */
const PURE = ['src/{scanner/platforms,shared,server,renderer}/**/*.test.{ts,tsx}'];

export default defineConfig({
  test: {
    // The default leaves a core free, which on two halves the speed.
    maxWorkers: '100%',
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
          include: ['tests/integration/**/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
