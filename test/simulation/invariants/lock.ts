import { digestIn, imageOf, isReady, isServing, NAMESPACE, podsOf, ROLE, stateOf } from '../world/objects.ts';
import { annotation, answersOf, CONTROLS, isCommit, pinOf } from './permission.ts';
import { trueView } from './views.ts';

/** A locked catalog serves only what its spec has named, and a poller names only what has been proved. */
export function watchLocks(world, violate) {
  const { cluster, registry, images, count } = world;
  const locked = world.catalogs.filter(({ manifest }) => manifest);
  const pasts = new Map(locked.map(({ name }) => [name, newPast()]));

  function newPast() {
    return {
      /** The digests that a person or a judged commit has put in the spec. */
      named: new Set(),
      /** The versions that the Service has answered with. */
      served: new Set(),
      /** The versions whose pod has failed while it should have served. */
      broken: new Set(),
      /** The approval that stood when each version was last rolled back. */
      rolledBack: new Map(),
      /** The last commit, until a person undoes it. */
      commit: undefined,
      /** The last commit. Its watch goes on if the catalog is made again with that digest. */
      last: undefined,
      /** How often a commit was undone since the last approval. */
      putBacks: 0,
      approval: undefined,
      /** The image of each pod that has served, by UID, the latest last. */
      pods: new Map(),
    };
  }

  function noteSpec({ name, manifest }, past) {
    const catalog = cluster.get('catalogsources', NAMESPACE, name);
    const digest = digestIn(catalog.spec.image);
    if (digest === manifest.digest) past.named.add(digest);
    const approval = annotation({ catalog }, 'approval');
    if (approval && approval !== past.approval) Object.assign(past, { approval, putBacks: 0 });
    // A catalog that is made again from an older manifest is put back too.
    if (past.commit?.uid !== catalog.metadata.uid && past.commit?.digest === digest) past.commit = undefined;
    if (!past.commit || past.commit.digest === digest) return;
    count('put-back');
    past.putBacks++;
    past.commit = undefined;
  }

  function notePod(pod, name, past) {
    const digest = digestIn(imageOf(pod));
    const { version, behaviour } = images.named(digest);
    const restarted = pod.status?.containerStatuses?.some(({ restartCount }) => restartCount > 0);
    const cannotStart = !isReady(pod) && (behaviour || !registry.content.manifest(name, digest));
    if (restarted || cannotStart) past.broken.add(version);
    if (!isReady(pod) || past.pods.has(pod.metadata.uid)) return;
    const same = [...past.pods.values()].at(-1) === imageOf(pod);
    past.pods.set(pod.metadata.uid, imageOf(pod));
    if (!same || pod.metadata.annotations?.['catalog-poller/roll-target']) return;
    const truth = trueView(world, world, name);
    if (!truth.tagged || past.served.has(truth.tagged.version)) return;
    if (Object.keys(CONTROLS).some((control) => answersOf(control, world, truth)[0])) count('restart with a held tag');
    if (truth.tagged.behaviour === 'crash' || truth.tagged.unpullable) count('restart with a broken tag');
  }

  function ticked() {
    for (const catalog of locked) {
      const { name } = catalog;
      const past = pasts.get(name);
      noteSpec(catalog, past);
      for (const pod of podsOf(cluster, name).filter(isServing)) {
        if (past.named.has(digestIn(imageOf(pod)))) notePod(pod, name, past);
        else violate(name, `the Service selects ${pod.metadata.name}, whose digest the spec has never named`);
      }
      for (const version of cluster.probe(NAMESPACE, name)) {
        const passed = [...past.named].some((digest) => images.named(digest).version === version);
        if (!passed || images.ofVersion(version).behaviour === 'crash')
          violate(name, `it serves ${version}, which did not pass`);
        past.served.add(version);
      }
    }
  }

  /** What lets a commit skip checks, if anything does. */
  function causeOf(request) {
    const { named: name, object: catalog, body } = request;
    const { last: commit, served, broken } = pasts.get(name);
    const [from, to] = [catalog, body].map(({ spec }) => images.named(spec.image));
    const approval = JSON.parse(annotation({ catalog }, 'approval') ?? '{}');
    if (pinOf({ catalog }) === body.spec.image) return 'pin';
    if (
      commit?.digest === digestIn(catalog.spec.image) &&
      commit.cause !== 'pin' &&
      broken.has(from.version) &&
      served.has(to.version)
    ) {
      // The tag or an approval may lead there too, so the poller's word says which rules to judge it by.
      if (stateOf(cluster, name)?.roll?.provenance.cause === 'rollback') return 'rollback';
    }
    if (images.named(approval.digest) === to) return approval.now ? 'emergency' : 'approval';
    return from === to ? 'new digest' : 'roll';
  }

  const candidateOf = ({ known, body }) =>
    known().pods.find(
      (pod) => pod.metadata.labels[ROLE] === 'proving' && imageOf(pod) === body.spec.image && isReady(pod),
    );

  function committed(request) {
    const { named: name, object: catalog, body, cause } = request;
    const past = pasts.get(name);
    const { pushed } = world.catalog(name);
    const digest = digestIn(body.spec.image);
    const [from, to] = [catalog, body].map(({ spec }) => images.named(spec.image));
    count(`locked roll: ${cause}`);
    if (!candidateOf(request)) violate(name, `the spec got ${to.version}, though no candidate of it was seen Ready`);

    const versions = pushed.map(({ version }) => version);
    if (cause === 'roll' && annotation({ catalog }, 'roll-after')) {
      const older = versions.lastIndexOf(to.version) < versions.indexOf(from.version);
      // What a pin brought in has not waited its turn, so it sets no floor.
      if (older && past.commit?.cause !== 'pin')
        violate(name, `the delay led back from ${from.version} to ${to.version}`);
    }
    if (cause !== 'pin' && cause !== 'rollback') {
      if (to.version !== versions.at(-1)) count(`delivery of a digest that the tag has left: ${cause}`);
      const back = past.rolledBack.get(to.version);
      if (back?.uid === catalog.metadata.uid && back.approval === past.approval && !back.approvedSince)
        violate(name, `${to.version} was rolled back, and is tried again with no new approval`);
    }
    if (cause === 'rollback') {
      // An approval that came after the roll may have come after the failure too.
      const approvedSince = past.last.approval !== past.approval;
      past.rolledBack.set(from.version, { uid: catalog.metadata.uid, approval: past.approval, approvedSince });
    }
    past.named.add(digest);
    past.commit = { digest, cause, uid: catalog.metadata.uid, approval: past.approval };
    past.last = past.commit;
  }

  return {
    ticked,
    /** Why a catalog may rightly stay short of `version`. */
    excuseFor(name, version) {
      const { putBacks, broken } = pasts.get(name);
      return (putBacks >= 2 && 'stop after two put-backs') || (broken.has(version) && 'rolled-back content left alone');
    },
    request(request) {
      if (!isCommit(request) || !request.object) return;
      noteSpec(world.catalog(request.named), pasts.get(request.named));
      request.cause = causeOf(request);
    },
    write(request) {
      if (isCommit(request)) committed(request);
    },
  };
}
