import { imageIdOf, isLive, isReady, isServing, podsOf, ROLE, stateOf } from '../world/objects.ts';
import { CANDIDATE_DEADLINE } from '../world/poller.ts';
import { annotation, answersOf, CONTROLS, strategyOf } from './permission.ts';

/** A Ready candidate is given up only for something that the poller has read, and a dead one blocks no other. */
export function watchCandidates(world, violate) {
  const { cluster, catalogs, images, clock, count } = world;
  /** When a fault first met a look at each Ready candidate. */
  const troubledSince = new Map();

  function hasCause(candidate, name, known) {
    const { annotations, uid } = candidate.metadata;
    const roll = (key) => annotations[`catalog-poller/roll-${key}`];
    const content = images.named(imageIdOf(candidate));
    const [serving, second] = known.pods.filter(isServing);
    const state = stateOf(cluster, name);
    const causes = [
      Object.keys(CONTROLS).some((control) => known.tagged && answersOf(control, world, known).includes(true)),
      Object.keys(CONTROLS).some((control) => answersOf(control, world, known, content).includes(true)),
      // With the old content gone from the registry, all harm counts as new.
      serving &&
        known.isForgotten(images.named(imageIdOf(serving))) &&
        answersOf('an impact gate', world, { ...known, pods: [] }, content).includes(true),
      // The poller counts a delay from its own first sight, which may be later than the push.
      annotation(known, 'roll-after') && state?.checkAgainAt,
      strategyOf(known) !== 'surge',
      roll('generation') !== `${known.catalog.metadata.generation}`,
      roll('replaces') !== serving?.metadata.uid || second,
      known.pods.some((pod) => pod.metadata.labels[ROLE] === 'candidate' && isLive(pod) && pod.metadata.uid !== uid),
      known.tagged && known.tagged !== content,
      serving && images.named(imageIdOf(serving)) === content,
      candidate.status.containerStatuses[0].restartCount > 0,
      // Trouble that outlasts the deadline is no passing fault.
      clock.now() - troubledSince.get(uid) >= CANDIDATE_DEADLINE,
      state?.digests.some(
        ({ failed }) =>
          failed &&
          (failed.content === roll('target') || images.named(failed.content) === content) &&
          failed.code !== 'deadline',
      ),
    ];
    return causes.some(Boolean);
  }

  return {
    fault({ about }) {
      for (const pod of (about ? [about] : catalogs.map(({ name }) => name)).flatMap((name) => podsOf(cluster, name))) {
        const { uid, labels } = pod.metadata;
        if (labels[ROLE] === 'candidate' && isReady(pod) && !troubledSince.has(uid))
          troubledSince.set(uid, clock.now());
      }
    },

    write({ method, resource, object, named, known }) {
      if (method !== 'DELETE' || resource !== 'pods' || object.metadata.labels[ROLE] !== 'candidate') return;
      if (!isReady(object)) return;
      count('Ready candidate discarded');
      if (!hasCause(object, named, known()))
        violate(named, `the Ready ${object.metadata.name} was discarded for no cause`);
    },

    request({ method, resource, body, named, known }) {
      if (method !== 'POST' || resource !== 'pods') return;
      const { name, annotations } = body.metadata;
      const rollOf = (of) => ['replaces', 'target', 'attempt'].map((key) => of[`catalog-poller/roll-${key}`]).join();
      for (const { metadata } of known().pods.filter((pod) => !isLive(pod))) {
        if (rollOf(metadata.annotations) === rollOf(annotations))
          count('roll repeated beside its Terminating candidate');
        if (metadata.name === name) violate(named, `it asks for the name ${name}, which a Terminating pod has`);
      }
    },

    record({ name, action }, { heard }) {
      const failed = heard.some(({ resource, answer }) => resource === 'subscriptions' && answer?.status !== 200);
      if (failed && name === 'gated' && action === 'rolling') count('candidate kept while Subscriptions failed');
    },
  };
}
