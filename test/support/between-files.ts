import { afterAll, vi } from 'vitest';

// The next file runs in the same process. Vitest restores spies and the config, but not these.
afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals();
});
