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
          // So the files that one process runs share their modules, and the tables that those have loaded.
          isolate: false,
        },
      },
      { test: { ...shared, name: 'full', include: ['test/full/*.test.ts'], testTimeout: 1_200_000 } },
    ],
  },
});
