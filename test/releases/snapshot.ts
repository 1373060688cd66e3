import { apiVersionOf, OLM_RESOURCES, OLM_V1_RESOURCES } from '../../lib/demo/cluster/resources.ts';
import { HASH_LABEL, podFor, serviceAccountFor, serviceFor } from '../../lib/demo/olm-objects.ts';

const UID_PREFIX = '00000000-0000-4000-8000-';
const KEPT = ['catalogsources', 'clustercatalogs', 'pods', 'subscriptions', 'clusterserviceversions', 'configmaps'];

/** The objects of every cluster, and what the reading commands print about them. The images are kept apart. */
export async function takeSnapshot(stage, tags) {
  await stage.settle();
  const printed = {};
  for (const line of ['status', 'history', 'history --served']) {
    const { status, output } = await stage.run(line);
    printed[line] = { status, output };
  }
  const objectsOf = (cluster) => ({
    // The version that each pod answers with. A pod that has not started is left out.
    running: Object.fromEntries(
      cluster
        .list('pods')
        .map(({ metadata }) => [metadata.name, cluster.versionOf(metadata.uid)])
        .filter(([, version]) => version),
    ),
    ...Object.fromEntries(KEPT.map((plural) => [plural, cluster.list(plural)])),
  });
  return {
    time: new Date(stage.clock.now()).toISOString(),
    registry: stage.registry.host,
    tags: { ...tags },
    settings: stage.settings,
    clusters: Object.fromEntries(Object.entries(stage.clusters).map(([name, cluster]) => [name, objectsOf(cluster)])),
    printed,
  };
}

/**
 * Puts a snapshot's objects into a new stage, and leaves OLM, catalogd and the kubelet paused. Only UIDs, resource
 * versions, pod hashes and the registry's port differ. Returns a function that makes those changes to any recorded value.
 */
export async function restoreSnapshot(stage, snapshot, packedImages) {
  const { registry } = stage;
  const images = Object.fromEntries(
    packedImages.map(({ name, manifest, blobs, ...image }) => [
      name,
      {
        ...image,
        manifest: Buffer.from(manifest),
        blobs: new Map(blobs.map(([digest, bytes]) => [digest, Buffer.from(bytes, 'base64')])),
      },
    ]),
  );
  for (const image of Object.values(images)) registry.put('index', image.digest, image);
  for (const [name, objects] of Object.entries(snapshot.clusters)) {
    await restoreCluster(stage, stage.clusters[name], objects, snapshot, images);
  }
  for (const [tag, version] of Object.entries(snapshot.tags)) registry.put('index', tag, images[version]);
  stage.setTime(snapshot.time);
  return (value) => replacing(value, new Map([[snapshot.registry, registry.host]]));
}

async function restoreCluster({ registry, setTime }, cluster, objects, snapshot, images) {
  // A UID of an object that is gone gets another prefix, so that it can't name a new object by chance.
  const renamed = new Map([
    [snapshot.registry, registry.host],
    [UID_PREFIX, UID_PREFIX.replace('8000', '9000')],
  ]);
  const here = (value) => replacing(value, renamed);
  const create = (plural, recorded, extraSpec) => {
    const { metadata, spec, ...rest } = here(recorded);
    setTime(metadata.creationTimestamp);
    const draft = {
      ...rest,
      metadata: { ...metadata, resourceVersion: undefined },
      spec: spec && { ...spec, ...extraSpec },
    };
    renamed.set(recorded.metadata.uid, cluster.create(plural, draft).metadata.uid);
  };
  const write = async (method, path, body) => {
    const answer = await cluster.request(method, path, body, method === 'PUT' ? 'application/json' : undefined);
    if (answer.status !== 200) throw new Error(`${method} ${path} failed: ${JSON.stringify(answer.body)}`);
  };
  const current = (plural, { metadata }) => cluster.get(plural, metadata.namespace, metadata.name);
  const putStatus = (plural, object) =>
    write('PUT', `${pathOf(plural, object)}/status`, { ...current(plural, object), status: here(object.status ?? {}) });

  // Only a change to the spec raises the generation. So a spare field counts down, and the last change removes it.
  const createCatalog = (plural, object) =>
    create(plural, object, { changesLeft: object.metadata.generation - 1 || undefined });
  const raiseGeneration = async (plural, object, to = object.metadata.generation) => {
    while (current(plural, object).metadata.generation < to) {
      const changesLeft = current(plural, object).spec.changesLeft - 1 || null;
      await write('PATCH', pathOf(plural, object), { spec: { changesLeft } });
    }
  };

  cluster.paused.add('olm').add('catalogd');
  for (const catalog of objects.catalogsources) {
    createCatalog('catalogsources', catalog);
    await raiseGeneration('catalogsources', catalog);
    // OLM hashes the pod's spec, which holds the registry's port.
    for (const image of new Set(objects.pods.map(({ spec }) => spec.containers[0].image))) {
      const hashFor = (image) => podFor({ ...catalog, spec: { ...catalog.spec, image } }).metadata.labels[HASH_LABEL];
      renamed.set(hashFor(image), hashFor(here(image)));
    }
  }

  const pods = objects.pods.toSorted((a, b) => a.metadata.uid.localeCompare(b.metadata.uid));
  const started = pods.filter(({ metadata }) => objects.running[metadata.name]);
  for (const pod of started) {
    const { image } = pod.spec.containers[0];
    if (!image.includes('@'))
      registry.put('index', image.split(':').at(-1), images[objects.running[pod.metadata.name]]);
    create('pods', pod, { nodeName: undefined });
    await cluster.settle();
  }

  // OLM stays paused, or it would replace a pod whose catalog has a new spec. So its other objects are made here.
  for (const catalog of objects.catalogsources) {
    const owned = current('catalogsources', catalog);
    for (const [plural, object] of [
      ['serviceaccounts', serviceAccountFor(owned)],
      ['services', serviceFor(owned)],
    ]) {
      cluster.create(plural, { ...object, metadata: { ...object.metadata, namespace: owned.metadata.namespace } });
    }
    await putStatus('catalogsources', catalog);
  }

  for (const catalog of objects.clustercatalogs) {
    createCatalog('clustercatalogs', catalog);
    const answered = catalog.status.conditions.map(({ observedGeneration }) => observedGeneration);
    await raiseGeneration('clustercatalogs', catalog, Math.max(...answered));
    cluster.catalogd.stale.set(here(catalog.spec.source.image.ref), here(catalog.status.resolvedSource.image.ref));
  }
  cluster.paused.delete('catalogd');
  await cluster.settle();
  cluster.paused.add('catalogd').add('kubelet');
  cluster.catalogd.stale.clear();
  for (const catalog of objects.clustercatalogs) {
    await raiseGeneration('clustercatalogs', catalog);
    await putStatus('clustercatalogs', catalog);
  }

  for (const pod of pods) if (!started.includes(pod)) create('pods', pod);
  for (const plural of ['subscriptions', 'clusterserviceversions']) {
    for (const object of objects[plural]) {
      create(plural, object);
      await putStatus(plural, object);
    }
  }
  for (const object of objects.configmaps) create('configmaps', object);
}

export function pathOf(plural, { metadata: { namespace, name } }) {
  const resource = [...OLM_RESOURCES, ...OLM_V1_RESOURCES].find((one) => one.plural === plural);
  return `/apis/${apiVersionOf(resource)}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${name}`;
}

/** Replaces each key of `renamed` wherever it occurs in the value. The longest key wins. */
function replacing(value, renamed) {
  const pattern = RegExp([...renamed.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');
  return JSON.parse(JSON.stringify(value).replace(pattern, (old) => renamed.get(old)));
}
