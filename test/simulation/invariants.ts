const isReady = (pod) => pod.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');
const describe = (pod) =>
  `${pod.metadata.name} (${pod.metadata.labels['catalog-poller/role'] ?? 'no role'}, ${pod.metadata.deletionTimestamp ? 'terminating' : pod.status?.phase})`;
const stateIn = (configMap) => configMap && JSON.parse(configMap.data['state.json']);

export const NAMESPACE = 'olm';

/** Judges each write of the poller against the cluster's true state, just before the write is applied. */
export function watchWrites({ cluster }, tagVersionsThisPass) {
  const violations = [];
  const counts = { candidates: 0, promotions: 0, crashesAfterConfirmation: 0 };
  const confirmed = new Set();
  const serving = (name) =>
    cluster.list('pods', NAMESPACE, `olm.catalogSource=${name}`).filter((pod) => !pod.metadata.deletionTimestamp);
  const stateOf = (name) => stateIn(cluster.get('configmaps', 'catalog-poller', `catalogsource.${NAMESPACE}.${name}`));
  const applies = (object, { body }) =>
    object && object.metadata.resourceVersion === (body.preconditions ?? body.metadata).resourceVersion;

  function candidateCreated({ metadata }) {
    const name = metadata.labels['catalog-poller/catalog'];
    const [pod] = serving(name);
    if (pod?.metadata.uid !== metadata.annotations['catalog-poller/roll-replaces']) return;
    counts.candidates++;
    const [version] = cluster.probe(NAMESPACE, name);
    const neverBehind = [...tagVersionsThisPass(name)].every((tagged) => tagged === version);
    // An imageID that nothing explains is cause enough for a candidate.
    if (neverBehind && stateOf(name)?.episodes.at(-1)?.reason !== 'unknown-image') {
      violations.push(`${name}: a candidate was started although ${version} was current`);
    }
  }

  function podChanged(pod, request) {
    const label = request.method === 'DELETE' ? '' : request.body.metadata.labels['olm.catalogSource'];
    const name = pod.metadata.labels['olm.catalogSource'];
    if (
      name &&
      !label &&
      isReady(pod) &&
      serving(name)
        .filter(isReady)
        .every((other) => other === pod)
    ) {
      // No API can make one pod's change depend on another's state. If the replacement crashed after the poller had
      // read it as Ready, the poller's next step puts the old pod back.
      if (
        request.method === 'PATCH' &&
        serving(name).some((other) => other !== pod && confirmed.has(other.metadata.uid))
      ) {
        counts.crashesAfterConfirmation++;
        return;
      }
      const pods = cluster.list('pods', NAMESPACE).filter(({ metadata }) => metadata.ownerReferences[0].name === name);
      violations.push(
        `${name}: ${request.method} took away its only Ready pod, ${pod.metadata.name}, of ${pods.map(describe)}`,
      );
    }
    if (label && pod.metadata.labels['catalog-poller/role'] === 'candidate') {
      counts.promotions++;
      if (!isReady(pod)) violations.push(`${label}: a candidate was promoted before it was Ready`);
      if (!stateOf(label)?.episodes.length) violations.push(`${label}: a roll has no episode`);
    }
  }

  function stateReplaced(before, after) {
    if (before.catalog.uid !== after.catalog.uid) return;
    const key = (episode) => `${episode.openedAt} ${episode.runningImageID}`;
    const kept = new Set(after.episodes.map(key));
    // One write adds at most one episode, and so pushes out at most the oldest of a full list.
    const lost = before.episodes.slice(before.episodes.length === 50 ? 1 : 0).filter((e) => !kept.has(key(e)));
    if (lost.length > 0) violations.push(`${before.catalog.name}: an episode was lost`);
  }

  function inspect(request) {
    const [, namespace, plural, name] = /namespaces\/([^/]+)\/(\w+)\/?([^/?]*)/.exec(request.path) ?? [];
    const object = name && cluster.get(plural, namespace, name);
    if (request.method === 'GET' && plural === 'pods' && object)
      confirmed[isReady(object) ? 'add' : 'delete'](object.metadata.uid);
    if (request.method === 'GET' || request.dryRun) return;
    if (plural === 'pods' && request.method === 'POST') candidateCreated(request.body);
    else if (plural === 'pods' && applies(object, request)) podChanged(object, request);
    else if (request.method === 'PUT' && applies(object, request))
      stateReplaced(stateIn(object), stateIn(request.body));
  }

  /** What must hold once the faults have stopped and the poller has had time. */
  function checkAtRest(name, version) {
    const pods = cluster.list('pods', NAMESPACE).filter((pod) => pod.metadata.ownerReferences[0].name === name);
    const served = cluster.probe(NAMESPACE, name).join();
    if (served !== version) violations.push(`${name}: serves "${served}" and not ${version}`);
    if (pods.length !== 1 || pods[0].metadata.labels['catalog-poller/role']) violations.push(`${name}: a pod leaked`);
    if (stateOf(name)?.episodes.some(({ closedAt }) => !closedAt)) violations.push(`${name}: an episode stays open`);
  }

  return { violations, counts, inspect, checkAtRest };
}
