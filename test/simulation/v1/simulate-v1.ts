import { MINUTE } from '../world/controls.ts';
import { STATE_NAMESPACE } from '../world/objects.ts';
import { createV1Passes } from './passes.ts';
import { createV1World } from './world.ts';

const ROUND = 25;

/** ClusterCatalogs among pushes, controls, faults, and a catalogd that stalls and restarts. */
export async function simulateV1(setting, steps, writes) {
  const world = await createV1World(setting);
  const { random, count, trace } = world;
  const violations = [];
  const violate = (text) => {
    violations.push(text);
    trace(`VIOLATION ${text}`);
  };
  const passes = createV1Passes(world, violate, writes);
  const moves = Object.entries(movesIn(world)).map(([name, [weight, act]]) => [weight, { name, act }]);
  const change = () => {
    const { name, act } = random.weighted(moves);
    const catalog = random.pick(world.catalogs);
    trace(`${name} ${catalog.name}`);
    return act(catalog);
  };
  await passes({ stormy: false });
  for (let step = 1; step <= steps && violations.length === 0; step++) {
    for (let times = 0; times < 3; times++) await change();
    await passes({ stormy: true, during: change });
    await world.advance(random.pick([0, 1000, MINUTE, 6 * MINUTE]), MINUTE);
    count('step');
    if (violations.length === 0 && (step % ROUND === 0 || step === steps)) await calm(world, passes, violate, writes);
  }
  return violations;
}

/** What can change, as `{ name: [weight, act] }`. */
function movesIn({ cluster, random, count, clock }) {
  function restart() {
    cluster.catalogd.restart();
    count('restart of catalogd');
  }
  return {
    push: [4, (catalog) => catalog.push('good')],
    pushRefused: [1.5, (catalog) => catalog.push('refused')],
    pushBroken: [1.5, (catalog) => catalog.push(random.pick(['unlabelled', 'unparsable']))],
    pushEarlier: [0.7, (catalog) => catalog.push('good', random.pick(catalog.pushed))],
    approve: [3, (catalog) => catalog.approve()],
    hold: [1, (catalog) => catalog.annotate({ hold: 'incident' })],
    resume: [3, (catalog) => catalog.annotate({ hold: null })],
    label: [2, (catalog) => catalog.edit({ labels: { touched: `${clock.now()}` } })],
    restart: [0.5, restart],
    stall: [0.5, () => cluster.paused.add('catalogd')],
    wake: [1, () => cluster.paused.delete('catalogd')],
  };
}

/** With no faults, a lock is safe to restart on, a good push arrives, the record is true, and then all is quiet. */
async function calm({ cluster, catalogs, advance, count, trace }, passes, violate, writes) {
  trace('calm');
  cluster.paused.delete('catalogd');
  const rest = async (times) => {
    for (let left = times; left > 0; left--) {
      await advance(MINUTE);
      await passes({ stormy: false });
    }
  };
  await rest(2);
  const before = catalogs.map((catalog) => catalog.serving());
  cluster.catalogd.restart();
  await advance(5000);
  for (const [index, catalog] of catalogs.entries()) {
    if (catalog.locked && (!before[index] || catalog.serving() !== before[index]))
      violate(`${catalog.name} did not keep its content through a restart`);
    await catalog.annotate({ hold: null });
    catalog.push('good');
    await catalog.approve();
  }

  await rest(2);
  await advance(11 * MINUTE, MINUTE);
  await rest(2);
  const written = writes.length;
  await rest(1);
  if (writes.length > written) violate(`an idle pass wrote: ${writes.at(-1)}`);
  for (const { name, pushed, serving } of catalogs) {
    const { digest } = pushed.at(-1);
    if (serving()?.digest !== digest) violate(`${name} does not serve a good push`);
    const [record] = Object.values(cluster.get('configmaps', STATE_NAMESPACE, `served.clustercatalog.${name}`).data);
    const { stretches } = JSON.parse(record);
    if (stretches.at(-1).digest !== digest) violate(`the record of ${name} does not end with what serves`);
    if (stretches.some((one) => pushed.find((release) => release.digest === one.digest).quality !== 'good'))
      violate(`the record of ${name} has a digest that never served`);
  }
  count('calm');
}
