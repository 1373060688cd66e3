import { buildImage, buildIndex } from '../../lib/demo/images.ts';
import { isRolling, NAMESPACE } from './pods.ts';

const CATALOGS = `/apis/operators.coreos.com/v1alpha1/namespaces/${NAMESPACE}/catalogsources`;

/** A catalog, and all that people and OLM do to it. */
export function simulatedCatalog({ cluster, registry, addCatalog }, random, count, name, options) {
  const pushed = [];
  const history = new Set();
  let serial = 0;
  let tag = 'a';
  let current = { version: '' };
  let previous = '';
  let image = '';

  function push(next) {
    if (next.version !== current.version && next.version === previous) count('A to B to A');
    if (next.version !== current.version) previous = current.version;
    current = next;
    history.add(next.version);
    const platforms = [buildImage(next), buildImage({ version: next.arm, architecture: 'arm64' })];
    const index = buildIndex(platforms, { annotations: { note: next.note } });
    pushed.push({ ...next, digest: index.digest });
    image = registry.put(name, tag, index);
  }
  const pushNew = (traits = {}) => push({ version: `${name}-${++serial}`, arm: 'arm', note: '', ...traits });
  const patch = (body, path = '') => cluster.request('PATCH', `${CATALOGS}/${name}${path}`, body);
  const hold = (reason) => patch({ metadata: { annotations: { 'catalog-poller/hold': reason } } });
  const create = () =>
    addCatalog({ namespace: NAMESPACE, name, image, annotations: { 'catalog-poller/mode': 'roll' }, ...options });

  const changes = {
    push: [8, () => pushNew()],
    pushEarlier: [4, () => push(random.pick(pushed.slice(-4)))],
    pushCrashing: [2, () => pushNew({ behaviour: 'crash' })],
    pushCrashingLater: [
      4,
      () => pushNew({ behaviour: random.pick(['crash-after:1', 'crash-after:25', 'crash-after:25']) }),
    ],
    pushUnpullable: [1, () => pushNew({ unpullable: true })],
    pushSlow: [2, () => pushNew({ behaviour: random.pick(['slow:20', 'slow:5000']) })],
    rebuildOtherPlatform: [3, () => push({ ...current, arm: `arm-${++serial}` })],
    annotate: [3, () => push({ ...current, note: `${++serial}` })],
    deleteOldDigest: [
      2,
      () => {
        const { digest } = random.pick(pushed);
        if (digest !== pushed.at(-1).digest && registry.content.delete(name, digest)) count('digest deleted');
      },
    ],
    staleMirror: [1, () => !current.unpullable && cluster.node.freeze(image)],
    freshMirror: [3, () => cluster.node.unfreeze(image)],
    hold: [1, () => hold('simulated')],
    resume: [3, () => hold(null)],
    olmPolls: [3, () => patch({ status: { latestImageRegistryPoll: '2001-01-01T00:00:00Z' } }, '/status')],
    editSpec: [1, () => patch({ spec: { priority: ++serial } })],
    changeImage: [
      1,
      () => {
        cluster.node.unfreeze(image);
        tag = tag === 'a' ? 'b' : 'a';
        pushNew();
        return patch({ spec: { image } });
      },
    ],
    recreate: [
      0.3,
      async () => {
        // Not awaited in between, so that no other change meets the catalog while it is gone.
        const deleting = cluster.request('DELETE', `${CATALOGS}/${name}`);
        create();
        await deleting;
      },
    ],
  };

  pushNew();
  create();
  return {
    name,
    /** The versions that the tag has had since `startPass`. */
    history,
    startPass() {
      history.clear();
      history.add(current.version);
    },
    change(kind = random.weighted(Object.entries(changes).map(([key, [weight]]) => [weight, key]))) {
      count(`${isRolling(cluster, name) ? 'mid-roll' : 'change'} ${kind}`);
      return changes[kind][1]();
    },
    /** Undoes whatever rightly stops a catalog from converging, and returns the version that it should then serve. */
    async calm() {
      cluster.node.unfreeze(image);
      await hold(null);
      if (current.behaviour || current.unpullable) pushNew();
      return current.version;
    },
  };
}
