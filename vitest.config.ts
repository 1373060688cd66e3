import { defineConfig } from 'vitest/config';
import { pageScriptInTests } from './scripts/page-script.mjs';
import { LongestFirst } from './scripts/vitest-order.mjs';
import { threads } from './scripts/vitest-threads.mjs';

export default defineConfig({
  plugins: [threads, pageScriptInTests],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [
      'test/cluster/**',
      'test/browser/**',
      'test/corpus/**',
      'test/cosign/**',
      'test/install/**',
      'test/prometheus/**',
    ],
    // A worker runs many files, so it imports and compiles the product once. docs/guides/testing.md has the rules.
    isolate: false,
    setupFiles: ['test/support/between-files.ts'],
    // With a sequencer of our own, Vitest would ignore a request to shuffle the files.
    sequence: process.argv.some((arg) => arg.startsWith('--sequence.shuffle')) ? {} : { sequencer: LongestFirst },
    // Many tests wait on a child process or a timer, so there can be more workers than cores.
    maxWorkers: 3,
    // Scenarios mostly wait, for pods and for the pauses in a roll.
    maxConcurrency: 8,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: {
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ACCESS_KEY_ID: 'testing',
      AWS_SECRET_ACCESS_KEY: 'testing',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
      AWS_REGION: 'us-east-1',
      // Nothing listens here, so a client that a test forgot to point at its own server fails at once.
      AWS_ENDPOINT_URL: 'http://127.0.0.1:1',
    },
  },
});
