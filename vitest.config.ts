import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The default leaves a core free, which on two halves the speed.
    maxWorkers: '100%',
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    // The tests' OAuth server warns at every start that it keeps its state in memory.
    onConsoleLog: (line) => !line.includes('in-memory adapter'),
    projects: [
      { extends: true, test: { name: 'unit', include: ['{src,bin}/**/*.test.{ts,tsx}'] } },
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
