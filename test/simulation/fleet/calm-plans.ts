import { MINUTE } from '../world/controls.ts';
import { MANUAL, SOAK, versionText, WINDOW } from './estate.ts';
import { approvalOf } from './plan-moves.ts';
import { contentOf } from './vendor.ts';

/**
 * People lift every control but the windows, and the vendor publishes good versions. Those must reach every cluster,
 * whatever plans are pending. Only the neighbour that has not opted in gets a person's help.
 */
export async function calmPlans({ sites, vendorReleases: releases, random, clock }) {
  for (const { vendor } of Object.values(sites)) {
    vendor.lagsUntil = 0;
    await vendor.resumeCluster();
    for (const operator of vendor.operators)
      await operator.annotate({ hold: null, 'hold-until': null, 'up-to': null, approval: null });
  }
  for (const name of Object.keys(MANUAL)) releases.addVersion(name, 'fine', true);
  if (random.chance(0.5)) releases.addVersion(random.pick(['valve', 'bolt', 'pump']), 'fine');
  const good = releases.push();
  const { vendor } = sites.prod;
  await vendor.operators.find(({ name }) => name === 'hose').annotate(approvalOf(good.heads.hose, false, clock));

  return {
    /** Two soaks, and on each of three clusters the time to upgrade and to wait for a window. */
    arrivesWithin: 2 * SOAK + 3 * (15 * MINUTE + WINDOW.every - WINDOW.lasts),
    /** A person deletes each plan that has the neighbour in it and dates from before the good versions. */
    async tendNeighbour() {
      const first = (name) => releases.path(name, -1, good)[0];
      for (const plan of vendor.pending('shared')) {
        const content = contentOf(plan);
        const outdated = content.some(({ name, version }) => version < first(name));
        if (outdated && content.some(({ name }) => name === 'hose')) await vendor.deletePlan(plan);
      }
    },
    lacking: () =>
      Object.values(sites).flatMap((site) =>
        site.vendor.operators
          .filter(({ name, truth }) => truth?.version !== good.heads[name])
          .map(({ name }) => ({ site: site.name, what: `${name} ${versionText(good.heads[name])}` })),
      ),
  };
}
