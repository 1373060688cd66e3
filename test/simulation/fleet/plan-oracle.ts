import { planPromiseAt } from './plan-promise.ts';
import { READING_AGE } from './promise.ts';

/** A write may take this long to arrive after it was sent. */
const TRAVEL = 5000;
/** How often plans with the same content may be deleted while the catalog stays as it is. */
const MOST_DELETIONS = 2;

/** Judges each write of a poller to an InstallPlan. */
export function createPlanOracle(world, pasts, violate) {
  const { sites, clock, count, trace } = world;
  /** By cluster, the truth of the last few moments, since OLM may act between a poller's reading and its write. */
  const views = Object.fromEntries(Object.keys(sites).map((name) => [name, []]));
  const deletions = Object.fromEntries(Object.keys(sites).map((name) => [name, []]));

  function look({ name, cluster, vendor }) {
    const before = views[name].at(-1)?.release;
    const release = vendor.serving().at(-1) ?? before;
    if (release !== before) deletions[name] = [];
    const [plans, subscriptions] = [cluster.list('installplans'), cluster.list('subscriptions')];
    views[name].push({ at: clock.now(), plans, subscriptions, release, clusterHeld: vendor.isClusterHeld() });
    while (views[name][1]?.at < clock.now() - READING_AGE - TRAVEL) views[name].shift();
  }

  return {
    observe: () => Object.values(sites).forEach(look),

    /** Just before the write is applied. */
    judge({ site: siteName, method, namespace, name, body, sentAt }) {
      const site = sites[siteName];
      const plan = site.cluster.get('installplans', namespace, name);
      const deletes = method === 'DELETE';
      if (!plan || (!deletes && !body.spec)) return;
      const csvs = plan.spec.clusterServiceVersionNames.join(' and ');
      const act = deletes ? 'deletion' : 'approval';
      const fail = (flaw) => violate(siteName, `the ${act} of ${namespace}/${name}, for ${csvs}, was wrong: ${flaw}`);
      const { resourceVersion } = (deletes ? body?.preconditions : body.metadata) ?? {};
      if (!resourceVersion) return fail('it had no resourceVersion');
      if (resourceVersion !== plan.metadata.resourceVersion) return;
      if (!deletes && JSON.stringify(body.spec) !== '{"approved":true}') return fail('it changed more of the spec');

      trace(`${siteName}: ${act} of ${namespace}/${name}, for ${csvs}`);
      look(site);
      // People change the controls only between passes, so an earlier view excuses only what OLM has done since.
      const { subscriptions: latest, clusterHeld } = views[siteName].at(-1);
      const withControls = (one) => ({
        ...one,
        metadata: latest.find(({ metadata }) => metadata.uid === one.metadata.uid)?.metadata ?? one.metadata,
      });
      const verdicts = views[siteName]
        .filter(({ plans }) => plans.some(({ metadata }) => metadata.uid === plan.metadata.uid))
        .map((view) => ({ ...view, clusterHeld, subscriptions: view.subscriptions.map(withControls) }))
        .map((view) => planPromiseAt(world, pasts, site, sentAt, plan, view)[act]());
      const good = verdicts.findLast(({ flaw }) => !flaw);
      if (!good) return fail(verdicts.at(-1).flaw);
      for (const kind of good.kinds) count(`plan ${act}: ${kind}`);
      count(`plan ${act}`);
      if (!deletes) return;
      deletions[siteName].push(csvs);
      if (deletions[siteName].filter((one) => one === csvs).length > MOST_DELETIONS) fail('it was deleted in a loop');
    },
  };
}
