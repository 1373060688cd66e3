import { MINUTE } from '../world/controls.ts';
import { earlierThan, SOAK } from './estate.ts';

/** Time for the upstream's poller to see a soak begin and end, and for this cluster's poller to roll. */
export const GRACE = 9 * MINUTE;

/**
 * The newest release that the cluster must have taken by `now`, when no fault has come since `calmAt`. Only time in the
 * calm counts, since a poller may rightly have lost or missed what came before.
 */
export function owedTo(site, { sites, releases, skew }, pasts, calmAt, now) {
  const by = now - GRACE - 2 * skew;
  const operatorOn = (cluster, name) => sites[cluster].operators.find((one) => one.name === name);
  const soaked = (run) => run !== undefined && run.ranBetween(Math.max(calmAt, run.troubledAt), by) >= SOAK;

  /** A poller can work out a step only if its state holds a check from before that step. */
  function passedOn(cluster, name, version) {
    const run = pasts[cluster].runOf(name, version);
    const since = pasts[cluster].firstInstalledAt.get(name);
    const watched = ({ from, until }) => from > since && until < run.installedAt;
    return run?.up.length > 0 && run.up[0].from < by && pasts[cluster].checks.some(watched);
  }

  function mayUpgrade({ name, truth }, release) {
    const path = releases.path(name, truth?.version ?? release.heads[name] - 1, release);
    const having = site.after.filter((cluster) => operatorOn(cluster, name)?.subscribed);
    return path.every((version) => {
      const runs = earlierThan(site.name).flatMap((cluster) => pasts[cluster].runOf(name, version) ?? []);
      if (runs.some((run) => run.troubledAt > 0 && !soaked(run))) return false;
      if (version !== path.at(-1)) return having.some((cluster) => passedOn(cluster, name, version));
      return having.length > 0 && having.every((cluster) => soaked(pasts[cluster].runOf(name, version)));
    });
  }

  /** An upstream has served it in the calm, a soak ago. */
  function servedOn(cluster, release) {
    const servedAt = pasts[cluster].firstServed.get(release);
    const inCalm = servedAt >= calmAt || sites[cluster].named() === release;
    return inCalm && Math.max(servedAt, calmAt) + SOAK <= by;
  }

  // A release that the tag had left before the calm may be one that this cluster's poller never heard of.
  const first = releases.all.findLast(({ pushedAt, withdrawnAt }) => pushedAt <= calmAt && !withdrawnAt);
  return releases.all
    .slice(Math.max(first.number, site.named().number + 1))
    .findLast(
      (release) =>
        !release.withdrawnAt &&
        release.pushedAt > site.emergencyAt + skew &&
        site.after.every((cluster) => servedOn(cluster, release)) &&
        site.operators.every((operator) => !operator.subscribed || mayUpgrade(operator, release)),
    );
}
