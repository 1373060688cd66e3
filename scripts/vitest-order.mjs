import { BaseSequencer } from 'vitest/node';

/** The simulation keeps two cores busy, so the files that mostly wait on real time run beside it. */
const FIRST = [
  'test/simulation/',
  'test/scenarios/bad-images.',
  'test/hosts/daemon/serve.',
  'test/scenarios/lock.',
  'test/releases/',
  'test/reconcile/checks/unknown.',
  'test/scenarios/',
  'test/reconcile/promotion/',
];

function rankOf({ moduleId }) {
  const rank = FIRST.findIndex((start) => moduleId.includes(start));
  return rank < 0 ? FIRST.length : rank;
}

/** Vitest knows durations only from an earlier run. In a fresh checkout, a long file could start last and run alone. */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
