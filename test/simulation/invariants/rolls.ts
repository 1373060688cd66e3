import { catalogOf, episodesIn, isReady, isServing, NAMESPACE, podsOf, ROLE, stateOf } from '../world/objects.ts';
import { commitmentOf } from './permission.ts';

const describe = (pod) =>
  `${pod.metadata.name} (${pod.metadata.labels[ROLE] ?? 'no role'}, ${pod.metadata.deletionTimestamp ? 'terminating' : pod.status?.phase})`;
const serverOf = (pod) => pod.status?.containerStatuses?.[0];

/** No roll begins without cause, and none leaves a catalog unserved. */
export function watchRolls(world, violate) {
  const { cluster, registry, count } = world;
  const retiredTooSoon = new Set();
  /** Each pod's server container as it was when this pass first could have seen it. */
  const firstSeen = new Map();
  const serving = (name) => podsOf(cluster, name).filter(isServing);

  function candidateCreated({ metadata }) {
    const name = metadata.labels['catalog-poller/catalog'];
    const [pod] = serving(name);
    if (pod?.metadata.uid !== metadata.annotations['catalog-poller/roll-replaces']) return;
    count('candidate');
    // A lock's target need not be the tag's content.
    if (world.locked) return;
    // Not the Service's answer: until the next tick that may still be an evicted pod's.
    const version = cluster.versionOf(pod.metadata.uid);
    // A restart pulls again. If that came after the poller had read the pod, the roll had its cause.
    const [then, now] = [firstSeen.get(pod.metadata.uid), serverOf(pod)];
    if (then && then.restartCount !== now?.restartCount && then.imageID !== now?.imageID) {
      count('candidate for a pod that a restart had just updated');
      return;
    }
    const neverBehind = [...world.catalog(name).history].every((tagged) => tagged === version);
    // An imageID that nothing explains is cause enough for a candidate, but only on the registry's own word.
    const denied = registry.requests.some(({ path, status }) => status === 404 && path.startsWith(`/v2/${name}/`));
    const episode = episodesIn(stateOf(cluster, name)).at(-1);
    if (neverBehind && !(denied && episode?.reason === 'unknown-image')) {
      violate(name, `a candidate was started although ${version} was current (${JSON.stringify({ denied, episode })})`);
    }
  }

  /** A pod that was taken out of the Service, and could serve the catalog as it now is. */
  function isSpare(pod, name) {
    const catalog = cluster.get('catalogsources', NAMESPACE, name);
    return (
      pod.metadata.labels[ROLE] === 'retiring' &&
      !pod.metadata.deletionTimestamp &&
      isReady(pod) &&
      pod.metadata.ownerReferences[0].uid === catalog?.metadata.uid &&
      [...pod.spec.containers, ...(pod.spec.initContainers ?? [])].some(({ image }) => image === catalog.spec.image)
    );
  }

  const isStranded = (name) => !serving(name).some(isReady) && podsOf(cluster, name).some((pod) => isSpare(pod, name));

  function podChanged(pod, request) {
    // Only labels put a pod in the Service, or take it out.
    if (request.method === 'PATCH' && !request.body.metadata.labels && !request.body.spec) return;
    const name = catalogOf(pod);
    const { uid, labels } = pod.metadata;
    const serves = request.method === 'PATCH' && Boolean(request.body.metadata.labels['olm.catalogSource']);
    const lastResort = serving(name).includes(pod) ? isReady(pod) : request.method === 'DELETE' && isSpare(pod, name);
    const others = serving(name).filter((other) => other !== pod);
    // That strategy's downtime is by design.
    const recreates = commitmentOf(world, request)?.strategy === 'recreate';
    if (!serves && !recreates && lastResort && !others.some(isReady)) {
      // No API can make one pod's change depend on another's state, so the replacement may crash just after the
      // poller has read it as Ready. An old pod that is only retired must then be put back: see `isStranded`.
      const { confirmed } = request.known();
      const excused = confirmed && confirmed.metadata.uid !== uid && isServing(confirmed) && isReady(confirmed);
      if (excused && request.method === 'PATCH') {
        count('crash after confirmation');
        retiredTooSoon.add(uid);
      } else if (excused && labels[ROLE] === 'retiring') {
        count('crash between the last confirmation and the deletion');
      } else {
        const pods = podsOf(cluster, name).map(describe);
        violate(name, `${request.method} took away its only Ready pod, ${pod.metadata.name}, of ${pods}`);
      }
    }
    if (serves && labels[ROLE] === 'retiring' && retiredTooSoon.delete(uid)) count('old pod put back');
    if (serves && labels[ROLE] === 'proving') {
      count('takeover');
      if (!isReady(pod)) violate(name, `a candidate took over before it was Ready`);
    }
    if (serves && labels[ROLE] === 'candidate') {
      count('promotion');
      if (!isReady(pod)) violate(name, `a candidate was promoted before it was Ready`);
      if (episodesIn(stateOf(cluster, name)).length === 0) violate(name, `a roll has no episode`);
    }
  }

  return {
    isStranded,
    startPass: () => firstSeen.clear(),
    request({ resource }) {
      if (resource !== 'pods') return;
      for (const pod of cluster.list('pods', NAMESPACE)) {
        if (!firstSeen.has(pod.metadata.uid) && serverOf(pod)?.imageID) firstSeen.set(pod.metadata.uid, serverOf(pod));
      }
    },
    write(request) {
      if (request.resource !== 'pods') return;
      if (request.method === 'POST') candidateCreated(request.body);
      else podChanged(request.object, request);
    },
  };
}
