import { vi } from 'vitest';
import { UNKNOWN_COUNTS } from '../../../lib/domain/approval/next-state.ts';

/** A fleet of one cluster, `c`, with a catalog of each name. A pass ends only when the test, on fake timers, says so. */
export function heldFleet(names = []) {
  const catalogs = names.map((name) => ({ cluster: 'c', kind: 'CatalogSource', namespace: 'olm', name, episodes: [] }));
  const passes = [];
  const run = (job, options) =>
    new Promise((resolve) => {
      const end = async ({ ok = true, action = 'none' } = {}) => {
        const records = catalogs.map((catalog) => ({
          event: 'catalog.checked',
          ...catalog,
          image: `r.test/${catalog.name}:latest`,
          driftSince: null,
          health: null,
          action,
        }));
        records.forEach(options.report);
        resolve({ cluster: { cluster: 'c', ok, unlisted: [], durationMs: 0, ...UNKNOWN_COUNTS }, records, catalogs });
        await vi.advanceTimersByTimeAsync(100);
      };
      passes.push({ job, ...options, end });
    });
  return { fleet: { config: { clusters: [{ name: 'c' }], webhooks: {} }, run }, passes };
}
