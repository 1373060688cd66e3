import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import embedded from '../../vitest.config.ts';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  plugins: embedded.plugins,
  test: { ...embedded.test, include: ['test/cosign/*.test.ts'], exclude: [] },
});
