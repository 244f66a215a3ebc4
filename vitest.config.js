import { defineConfig } from 'vitest/config';

// No test is timed. The time-outs only end one that hangs.
const shared = { globalSetup: 'test/global-setup.ts', setupFiles: 'test/setup.ts', hookTimeout: 300_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/full/**'],
          testTimeout: 120_000,
        },
      },
      { test: { ...shared, name: 'full', include: ['test/full/*.test.ts'], testTimeout: 1_200_000 } },
    ],
  },
});
