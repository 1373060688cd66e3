import { estateOf } from '../promotion/estate.ts';

export const AUTO = [{ package: '*', upgrade: 'auto' }];
export const manual = (name, keys = {}) => ({ name, manual: true, ...keys });

/** Clusters in the mode roll, whose catalog is a vendor's. Each runs a Manual widget unless it says otherwise. */
export async function vendorEstate(clusters, packages = { widget: ['1.0.0'] }, options = {}) {
  const settings = Object.fromEntries(
    Object.entries(clusters).map(([name, keys]) => [name, { mode: 'roll', runs: [manual('widget')], ...keys }]),
  );
  const estate = await estateOf(settings, packages, { vendor: Object.keys(clusters), ...options });
  const writes = (on, verb) =>
    estate.worlds[on].cluster.requests.filter((one) => one.resource === 'installplans' && one.verb === verb);
  return Object.assign(estate, {
    /** Pushes, and lets OLM make its plans. */
    async offer(changes) {
      estate.release(changes);
      await estate.pass(2);
    },
    /** One pass, and its last record of a plan. */
    async check(cluster, options = {}) {
      const job = { kind: 'all', cluster, trigger: 'test' };
      const { plans } = await estate.fleet.run(job, { report() {}, waitUntil: estate.clock.now(), ...options });
      return plans.at(-1);
    },
    pending: (on, namespace = 'widget') =>
      estate
        .plans(on, namespace)
        .filter(({ spec }) => !spec.approved)
        .map(({ spec }) => spec.clusterServiceVersionNames.join()),
    deletions: (on) => writes(on, 'delete').length,
    about: (cluster, event) => estate.told.filter((one) => one.cluster === cluster && one.event === event),
  });
}

/** Staging and production have opted every operator in, and production comes after staging. */
export function stagingAndProd(prod = {}, both = {}, ...rest) {
  const staging = { operators: AUTO, ...both };
  return vendorEstate({ staging, prod: { ...staging, after: ['staging'], soak: '30m', ...prod } }, ...rest);
}
