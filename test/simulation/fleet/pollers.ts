import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';
import { MINUTE } from '../world/controls.ts';
import { OPTED_IN_BY_CONFIG, SOAK } from './estate.ts';

/**
 * Two pollers for each cluster, each on a clock of its own. They are the product's `Fleet`, with the whole config
 * file, which finds its kubeconfigs in `directory`.
 */
export function createPollers(world, directory, report) {
  const sites = Object.values(world.sites);
  return sites.flatMap((site) => [0, 1].map((seat) => createPoller(`${site.name}-${seat}`, site)));

  function createPoller(name, site) {
    const kubeconfig = join(directory, name);
    writeFileSync(kubeconfig, JSON.stringify(kubeconfigFor(name, sites)));
    const clusters = sites.map(({ name, after }) => ({
      ...{ name, mode: 'roll', kubeconfig, context: name },
      operators: [{ package: OPTED_IN_BY_CONFIG, upgrade: 'auto' }],
      ...(after.length > 0 && { after, soak: `${SOAK / MINUTE}m` }),
    }));
    const config = parseConfig(JSON.stringify({ clusters }), 'fleet.json');
    const skew = world.random.pick([-1, 0, 1]) * world.skew;
    const clock = { now: () => world.clock.now() + skew, sleep: world.clock.sleep };
    world.trace(`${name} has a skew of ${skew} ms`);
    let life = AbortSignal.abort();
    let fleet = null;

    const poller = {
      name,
      site,
      /** The pass under way. `checked` once it has reported the catalog, and `troubled` once a fault has hit it. */
      pass: null,
      /** A poller that has died starts anew. */
      async run(waitMs) {
        if (life.aborted) {
          const process = new AbortController();
          life = process.signal;
          fleet = new Fleet(config, {}, clock, { chosen: [site.name], replacesControls: true });
          poller.kill = () => process.abort();
        }
        const job = { kind: 'all', cluster: site.name, trigger: 'test' };
        const options = { report: (record) => report(record, poller), waitUntil: clock.now() + waitMs, signal: life };
        await fleet.run(job, options);
      },
    };
    return poller;
  }
}

/** Adds the user to each cluster. Without `rules` it is an administrator. */
export function kubeconfigFor(user, sites, rules = undefined) {
  const each = (entry) => sites.map((site) => ({ name: site.name, ...entry(site) }));
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: each(({ cluster }) => ({ cluster: { server: cluster.url, 'insecure-skip-tls-verify': true } })),
    users: each(({ cluster }) => ({ user: { token: cluster.addUser(user, rules) } })),
    contexts: each(({ name }) => ({ context: { cluster: name, user: name } })),
  };
}
