import { isReady, NAMESPACE, podsOf, ROLE } from './pods.ts';

const describe = (pod) =>
  `${pod.metadata.name} (${pod.metadata.labels['catalog-poller/role'] ?? 'no role'}, ${pod.metadata.deletionTimestamp ? 'terminating' : pod.status?.phase})`;
const serverOf = (pod) => pod.status?.containerStatuses?.[0];
const stateIn = (configMap) => configMap && JSON.parse(configMap.data['state.json']);

/** Judges each write of the poller against the cluster's true state, just before the write is applied. */
export function watchWrites({ cluster, registry }, count, tagVersionsThisPass) {
  const violations = [];
  /** Pods that a poller has read on their own in this pass, and found Ready. */
  const confirmed = new Set();
  const retiredTooSoon = new Set();
  /** Each pod's server container as it was when this pass first could have seen it. */
  const firstSeen = new Map();
  const serving = (name) =>
    cluster.list('pods', NAMESPACE, `olm.catalogSource=${name}`).filter((pod) => !pod.metadata.deletionTimestamp);
  const stateOf = (name) => stateIn(cluster.get('configmaps', 'catalog-poller', `catalogsource.${NAMESPACE}.${name}`));
  // A write that names no version applies whatever the object has become.
  const applies = (object, { body }) =>
    object &&
    [undefined, object.metadata.resourceVersion].includes((body?.preconditions ?? body?.metadata)?.resourceVersion);

  function candidateCreated({ metadata }) {
    const name = metadata.labels['catalog-poller/catalog'];
    const [pod] = serving(name);
    if (pod?.metadata.uid !== metadata.annotations['catalog-poller/roll-replaces']) return;
    count('candidate');
    // Not the Service's answer: until the next tick that may still be an evicted pod's.
    const version = cluster.versionOf(pod.metadata.uid);
    // A restart pulls again. If that came after the poller had read the pod, the roll had its cause.
    const [then, now] = [firstSeen.get(pod.metadata.uid), serverOf(pod)];
    if (then && then.restartCount !== now?.restartCount && then.imageID !== now?.imageID) {
      count('candidate for a pod that a restart had just updated');
      return;
    }
    const neverBehind = [...tagVersionsThisPass(name)].every((tagged) => tagged === version);
    // An imageID that nothing explains is cause enough for a candidate, but only on the registry's own word.
    const denied = registry.requests.some(({ path, status }) => status === 404 && path.startsWith(`/v2/${name}/`));
    if (neverBehind && !(denied && stateOf(name)?.episodes.at(-1)?.reason === 'unknown-image')) {
      violations.push(
        `${name}: a candidate was started although ${version} was current (${JSON.stringify({ denied, episode: stateOf(name)?.episodes.at(-1) })})`,
      );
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
    const { name } = pod.metadata.ownerReferences[0];
    const { uid, labels } = pod.metadata;
    const serves = request.method === 'PATCH' && Boolean(request.body.metadata.labels['olm.catalogSource']);
    const lastResort = serving(name).includes(pod) ? isReady(pod) : request.method === 'DELETE' && isSpare(pod, name);
    const others = serving(name).filter((other) => other !== pod);
    if (!serves && lastResort && !others.some(isReady)) {
      // No API can make one pod's change depend on another's state, so the replacement may crash just after the
      // poller has read it as Ready. An old pod that is only retired must then be put back: see `isStranded`.
      const excused = podsOf(cluster, name).some((other) => other !== pod && confirmed.has(other.metadata.uid));
      if (excused && request.method === 'PATCH') {
        count('crash after confirmation');
        retiredTooSoon.add(uid);
      } else if (excused && labels[ROLE] === 'retiring') {
        count('crash between the last confirmation and the deletion');
      } else {
        const pods = podsOf(cluster, name).map(describe);
        violations.push(`${name}: ${request.method} took away its only Ready pod, ${pod.metadata.name}, of ${pods}`);
      }
    }
    if (serves && labels[ROLE] === 'retiring' && retiredTooSoon.delete(uid)) count('old pod put back');
    if (serves && labels[ROLE] === 'candidate') {
      count('promotion');
      if (!isReady(pod)) violations.push(`${name}: a candidate was promoted before it was Ready`);
      if (!stateOf(name)?.episodes.length) violations.push(`${name}: a roll has no episode`);
    }
  }

  function stateReplaced(before, after) {
    if (before.catalog.uid !== cluster.get('catalogsources', NAMESPACE, before.catalog.name)?.metadata.uid) return;
    const key = (episode) => `${episode.openedAt} ${episode.runningImageID}`;
    const kept = new Set(after?.episodes.map(key));
    // One write adds at most one episode, and so pushes out at most the oldest of a full list.
    const lost = before.episodes.slice(before.episodes.length === 50 ? 1 : 0).filter((e) => !kept.has(key(e)));
    if (lost.length > 0) violations.push(`${before.catalog.name}: an episode was lost`);
  }

  function inspect(request) {
    for (const pod of cluster.list('pods', NAMESPACE)) {
      if (!firstSeen.has(pod.metadata.uid) && serverOf(pod)?.imageID) firstSeen.set(pod.metadata.uid, serverOf(pod));
    }
    const [, namespace, plural, name] = /namespaces\/([^/]+)\/(\w+)\/?([^/?]*)/.exec(request.path) ?? [];
    const object = name && cluster.get(plural, namespace, name);
    if (request.method === 'GET' && plural === 'pods' && object && isReady(object)) confirmed.add(object.metadata.uid);
    if (request.method === 'GET' || request.dryRun) return;
    if (plural === 'pods' && request.method === 'POST') candidateCreated(request.body);
    else if (plural === 'pods' && applies(object, request)) podChanged(object, request);
    else if (plural === 'configmaps' && applies(object, request))
      stateReplaced(stateIn(object), request.method === 'PUT' ? stateIn(request.body) : undefined);
  }

  /** What must hold once the faults have stopped and the poller has had time. */
  function checkAtRest(name, version) {
    const pods = podsOf(cluster, name);
    const served = cluster.probe(NAMESPACE, name).join();
    if (served !== version) violations.push(`${name}: serves "${served}" and not ${version}`);
    if (pods.length !== 1 || pods[0].metadata.labels['catalog-poller/role']) violations.push(`${name}: a pod leaked`);
    if (stateOf(name)?.episodes.some(({ closedAt }) => !closedAt)) violations.push(`${name}: an episode stays open`);
  }

  function startPass() {
    confirmed.clear();
    firstSeen.clear();
  }

  return { violations, inspect, isStranded, checkAtRest, startPass };
}
