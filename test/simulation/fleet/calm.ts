import { MINUTE } from '../world/controls.ts';
import { calmPlans } from './calm-plans.ts';
import { SOAK } from './estate.ts';
import { GRACE } from './starvation.ts';

const CHECK_EVERY = 3 * MINUTE;
/** The tag keeps moving faster than the soak. */
const PUSH_EVERY = 6 * MINUTE;
/** Two soaks, each with time to roll and upgrade, and for the pollers' clocks to disagree. */
const ARRIVES_WITHIN = 2 * (SOAK + 15 * MINUTE);

/**
 * The faults stop, but an operator that crashes goes on crashing. First the fleet must deliver whatever is proven. Then
 * a release with good versions must reach every cluster, while an operator that prod does not run is in trouble.
 */
export async function calm(world, oracle, round) {
  const { releases, clock, random, count, trace } = world;
  const sites = Object.values(world.sites);
  const { staging, prod } = world.sites;
  trace('calm');
  for (const site of sites) {
    site.unreachable.until = 0;
    site.pollersDownUntil = 0;
    for (const operator of site.allOperators) operator.drainedUntil = 0;
    // An approval comes before promotion, so one of a digest that an upstream skipped waits for good.
    await site.revoke();
  }
  const calmAt = clock.now();
  const plans = await calmPlans(world);

  async function runWhile(condition, limit, act = () => undefined) {
    const began = clock.now();
    while (condition() && clock.now() - began < limit && oracle.violations.length === 0) {
      await world.advance(CHECK_EVERY - (clock.now() % CHECK_EVERY));
      await act();
      await plans.tendNeighbour();
      await round({ stormy: false });
      oracle.judgeStarvation(calmAt);
    }
  }

  const lacking = (release) => sites.filter((site) => !site.serving().some(({ number }) => number >= release.number));
  await runWhile(() => lacking(releases.tagged).length > 0, SOAK + GRACE + 2 * world.skew + CHECK_EVERY);

  for (const { operators } of sites)
    for (const operator of operators) if (!operator.subscribed) await operator.subscribe();
  for (const name of ['widget', 'gear', 'probe']) releases.addVersion(name, 'fine', true);
  if (random.chance(0.5)) releases.addVersion(random.pick(['widget', 'gear']), 'fine');
  const good = releases.push();
  // No other cluster runs ledger, so only an approval lets a new version of it in.
  let needsApproval = prod.operators.find(({ name }) => name === 'ledger').truth.version < good.heads.ledger;
  const probe = staging.operators.find(({ name }) => name === 'probe');
  async function keepBusy() {
    if (clock.now() - releases.tagged.pushedAt >= PUSH_EVERY) releases.push();
    if (!needsApproval || lacking(good).includes(staging)) return;
    needsApproval = false;
    await prod.approve(staging.named(), false);
  }
  probe.overrides.set(good.heads.probe, random.pick(['ok', 'crash', 'crash-after:180']));
  await runWhile(() => lacking(good).length > 0, ARRIVES_WITHIN, keepBusy);
  if (oracle.violations.length > 0) return;
  for (const { name } of lacking(good))
    oracle.violate(name, `release ${good.number} did not arrive in ${ARRIVES_WITHIN / MINUTE} calm minutes`);
  await prod.revoke();
  probe.overrides.delete(good.heads.probe);
  await runWhile(() => plans.lacking().length > 0, calmAt + plans.arrivesWithin - clock.now());
  if (oracle.violations.length > 0) return;
  for (const { site, what } of plans.lacking())
    oracle.violate(site, `${what} did not arrive in ${plans.arrivesWithin / MINUTE} calm minutes`);
  count('arrival check');
}
