import { HOUR, MINUTE, resumeCluster } from './world/controls.ts';
import { isServing, NAMESPACE, podPath, podsOf, ROLE, stateOf } from './world/objects.ts';

/** What must hold once the faults have stopped and the poller has had time. */
export async function calm(world, { violate }, passes, counts) {
  const { cluster, catalogs, clock, count } = world;
  const hasOpenEpisode = (name) => Boolean(stateOf(cluster, name)?.openEpisode);
  const rolls = () => ['candidate', 'roll by olm', 'roll by recreate'].map((kind) => counts[kind]).join();

  async function rest(times) {
    for (let pass = 0; pass < times; pass++) {
      // Longer than the longest back-off, and to a time when windows are open.
      await world.advance(6 * HOUR - (clock.now() % HOUR));
      for (const { name, strategy, message } of await passes({ waitMs: MINUTE })) {
        // With no proof that a new pod would help, that strategy leaves the downtime to a person.
        if (strategy !== 'recreate' || !message.includes('delete the pod yourself')) continue;
        count('pod deleted as the poller advised');
        for (const pod of podsOf(cluster, name).filter(isServing)) await cluster.request('DELETE', podPath(pod));
        await world.advance(MINUTE);
        await world.advance(MINUTE);
      }
    }
    await world.advance(MINUTE);
  }

  const pinned = cluster.list('catalogsources').filter(({ spec }) => spec.image.includes('@'));
  if (pinned.length > 0) await rest(1);
  for (const { metadata } of pinned) {
    count('pinned at rest');
    // State that a deleted catalog of the same name left behind is not this one's.
    if (stateOf(cluster, metadata.name)?.catalog.uid !== metadata.uid) continue;
    if (hasOpenEpisode(metadata.name)) violate(metadata.name, 'it is pinned, and an episode stays open');
  }

  await resumeCluster(world);
  const versions = new Map();
  for (const catalog of catalogs) versions.set(catalog.name, await catalog.calm());
  // A delay takes one pass more.
  await rest(4);
  const before = rolls();
  await rest(2);
  if (rolls() !== before) violate('the poller', 'it still starts pods with nothing new');

  count('convergence check');
  for (const { name, unstick } of catalogs) {
    await unstick();
    const pods = podsOf(cluster, name);
    const served = cluster.probe(NAMESPACE, name).join();
    if (served !== versions.get(name)) violate(name, `it serves "${served}" and not ${versions.get(name)}`);
    if (pods.length !== 1 || pods[0].metadata.labels[ROLE]) violate(name, 'a pod leaked');
    if (hasOpenEpisode(name)) violate(name, 'an episode stays open');
  }
}
