import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import embedded from '../../vitest.config.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const { plugins } = embedded;
const shared = {
  env: { ...embedded.test?.env, SCENARIO_WORLD: 'real' },
  maxConcurrency: embedded.test?.maxConcurrency,
  testTimeout: 300_000,
  hookTimeout: 60_000,
};

// These print timings or restart components, so nothing else may run beside them.
const alone = ['test/scenarios/push.test.ts', 'test/cluster/**/*.test.ts'];

export default defineConfig({
  root,
  test: {
    reporters: 'verbose',
    projects: [
      { root, plugins, test: { ...shared, name: 'alone', include: alone, maxWorkers: 1, sequence: { groupOrder: 1 } } },
      {
        root,
        plugins,
        test: {
          ...shared,
          name: 'together',
          include: ['test/scenarios/**/*.test.ts'],
          exclude: alone,
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
