import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The default leaves a core free, which on two halves the speed.
    maxWorkers: '100%',
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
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
