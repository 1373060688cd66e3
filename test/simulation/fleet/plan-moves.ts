import { MINUTE } from '../world/controls.ts';
import { MANUAL, versionText, WINDOW } from './estate.ts';
import { FATES } from './moves.ts';
import { contentOf } from './vendor.ts';

/** The annotation that `approve operator/PACKAGE VERSION` writes. */
export const approvalOf = (version, now, clock) => ({
  approval: JSON.stringify({
    version: versionText(version),
    at: new Date(clock.now()).toISOString(),
    by: 'admin',
    now,
  }),
});

/** What the vendor does, and what people do to Manual operators, as `{ name: [weight, act] }`. */
export function planMovesIn({ sites, vendorReleases: releases, clock, random, trace }) {
  const all = Object.values(sites);
  const anySite = () => random.pick([...all, sites.staging, sites.prod, sites.prod]);

  function push() {
    for (let operators = random.pick([1, 1, 2]); operators > 0; operators--) {
      const name = random.pick(['pump', ...Object.keys(MANUAL)]);
      for (let versions = random.pick([1, 1, 2, 3]); versions > 0; versions--)
        releases.addVersion(name, random.weighted(FATES), random.chance(0.35));
    }
    releases.push();
    for (const { vendor } of all) vendor.lagsUntil = clock.now() + random.pick([0, 0, 0, 2, 15]) * MINUTE;
  }

  function annotate(site, operator, controls) {
    trace(`${site.name}: ${operator.name} gets ${JSON.stringify(controls)}`);
    return operator.annotate(controls);
  }

  const control = (controlsFor) => () => {
    const site = anySite();
    const operator = random.pick(site.vendor.operators);
    return annotate(site, operator, controlsFor(operator));
  };

  /** People mostly approve the version that waits, and otherwise the vendor's newest. */
  function approve(now) {
    const site = random.pick([sites.staging, sites.prod, sites.prod]);
    const waiting = site.vendor.pending().flatMap(contentOf);
    if (waiting.length === 0) return;
    const { name, version } = random.pick(waiting);
    const operator = site.vendor.operators.find((one) => one.name === name);
    return annotate(site, operator, approvalOf(random.chance(0.6) ? version : releases.tagged.heads[name], now, clock));
  }

  async function lift(controls) {
    for (const { vendor } of all) for (const operator of vendor.operators) await operator.annotate(controls);
  }

  /** No poller may delete a plan that has the neighbour in it, so now and then a person does. */
  async function deleteSharedPlans() {
    for (const plan of sites.prod.vendor.pending('shared')) await sites.prod.vendor.deletePlan(plan);
  }

  const inTenMinutes = () => new Date(clock.now() + 10 * MINUTE).toISOString();
  return {
    vendorPush: [3.5, push],
    vendorRollback: [0.8, releases.withdraw],
    setUpTo: [
      0.9,
      control(({ truth }) => ({ 'up-to': versionText((truth?.version ?? 0) + random.pick([0, 0, 1, 2])) })),
    ],
    liftUpTo: [0.4, () => lift({ 'up-to': null })],
    holdOperator: [1, control(() => ({ hold: 'simulated', 'hold-until': random.pick([null, inTenMinutes()]) }))],
    resumeOperators: [0.7, () => lift({ hold: null, 'hold-until': null })],
    holdCluster: [0.3, () => anySite().vendor.holdCluster()],
    resumeClusters: [1.5, () => Promise.all(all.map(({ vendor }) => vendor.resumeCluster()))],
    setWindow: [0.8, control(() => ({ window: random.pick([WINDOW.text, null]) }))],
    approveVersion: [1.2, () => approve(false)],
    approveVersionNow: [0.5, () => approve(true)],
    deleteSharedPlans: [0.4, deleteSharedPlans],
  };
}
