// The recorder plays this with a release, and output.test.ts with today's code. Add steps, but keep the old ones.
import { buildImage, buildIndex } from '../../lib/demo/images.ts';
import { QUEUE } from '../adapters/aws/aws-server.ts';
import { hookEvent } from '../hosts/lambda/events.ts';
import { catalogFiles, installed, subscription } from '../reconcile/checks/content.ts';
import { until } from '../scenarios/world/until.ts';
import { copyOf, original, store } from '../tools/copies/objects.ts';
import { bundleFiles } from '../tools/unpack/bundles.ts';
import { jsonLines, SECRET, startStage } from './stage.ts';

const IMAGES = {
  old: buildImage({ version: 'old', ...catalogFiles('1.0.0') }),
  new: buildImage({ version: 'new', ...catalogFiles('1.0.0', '1.1.0') }),
  harmful: buildImage({ version: 'harmful', ...catalogFiles('0.9.0') }),
  broken: buildImage({ version: 'broken', behaviour: 'crash' }),
  lost: buildImage({ version: 'lost' }),
};
// An index whose other platform the registry lacks.
IMAGES.partial = { ...buildIndex([IMAGES.new, buildImage({ version: 'new', architecture: 'arm64' })]), images: [] };

export const SCENES = { rolls, tools, daemon, lambda };

/** Gives what each step printed, and the objects that the scene has kept. */
export async function play(scene, build) {
  const stage = await startStage(build);
  const { cluster, registry } = stage;
  const steps = {};
  const push = (name, image) => registry.put('index', name, IMAGES[image]);
  const keep = (title, result) => {
    const all = { ...result, notifications: stage.notifications.splice(0) };
    steps[title] = Object.fromEntries(Object.entries(all).filter(([, value]) => value.length !== 0));
  };
  try {
    const stored = await SCENES[scene]({
      ...stage,
      push,
      keep,
      /** Adds a catalog that runs the old image. */
      async add(name, controls = {}, options = {}) {
        const annotations = Object.fromEntries(Object.entries(controls).map(([k, v]) => [`catalog-poller/${k}`, v]));
        const image = push(name, 'old');
        stage.addCatalog({ namespace: 'olm', name, image, annotations, pollInterval: '240m', ...options });
        await until(`${name} to serve`, () => cluster.probe('olm', name).length > 0);
        await cluster.settle();
      },
      /** Runs a command and keeps its output. Only some keep their log, since most lines repeat the output. */
      async show(line, { title = line, withLog = false } = {}) {
        const { log, ...result } = await stage.run(line);
        keep(title, withLog ? { ...result, log } : result);
      },
    });
    return { steps, stored };
  } finally {
    await stage.stop();
  }
}

export async function subscribe({ cluster }, catalog) {
  const namespace = `team-${catalog}`;
  cluster.create('clusterserviceversions', installed(namespace, '1.0.0'));
  cluster.create('subscriptions', subscription(namespace, catalog, 'olm'));
  const path = `/apis/operators.coreos.com/v1alpha1/namespaces/${namespace}/subscriptions/demo/status`;
  await cluster.request('PATCH', path, { status: { installedCSV: 'demo.v1.0.0', currentCSV: 'demo.v1.0.0' } });
}

/** Leaves a catalog in each situation that the state can describe, and keeps the cluster's objects. */
async function rolls(stage) {
  const { cluster, registry, add, push, run, show } = stage;
  const controls = {
    adopted: {},
    approved: { gate: 'manual' },
    broken: {},
    delayed: { 'roll-after': '24h' },
    gated: { gate: 'impact' },
    handover: { strategy: 'olm' },
    held: {},
    midroll: {},
    'midroll-too': {},
    pinned: {},
    rolled: { gate: 'impact' },
  };
  await Promise.all(Object.entries(controls).map(([name, wanted]) => add(name, wanted)));
  await add('settled', {}, { image: registry.put('forgetful', 'settled', IMAGES.lost) });
  for (const name of ['gated', 'rolled']) await subscribe(stage, name);
  const resolved = (image) => ({
    resolvedSource: { type: 'Image', image: { ref: `${registry.host}/index@${IMAGES[image].digest}` } },
    conditions: [{ type: 'Serving', status: 'True' }],
  });
  const source = { type: 'Image', image: { ref: push('wide', 'new'), pollIntervalMinutes: 10 } };
  cluster.create('clustercatalogs', { metadata: { name: 'wide' }, spec: { source }, status: resolved('old') });

  // The same content under a new digest. It sorts after the lost one, so the node goes on naming that.
  const rebuilt = Array.from({ length: 200 }, (_, n) => buildImage({ version: 'lost', annotations: { n: `${n}` } }));
  const images = { ...IMAGES, rebuilt: rebuilt.find(({ digest }) => digest > IMAGES.lost.digest) };
  registry.put('forgetful', 'settled', images.rebuilt);
  registry.content.delete('forgetful', IMAGES.lost.digest);
  await run('sync');
  await cluster.request('PATCH', '/apis/olm.operatorframework.io/v1/clustercatalogs/wide', { status: resolved('new') });

  await show('hold held --reason freeze --for 48h');
  await show('adopt adopted');
  for (const name of ['approved', 'delayed', 'pinned', 'rolled']) push(name, 'new');
  push('held', 'partial');
  push('broken', 'broken');
  push('gated', 'harmful');
  await show('status rolled');
  await show('sync rolled', { withLog: true });
  await show('sync broken', { withLog: true });
  await run('sync');
  stage.keep('notifications of a sync', {});
  await show('pin pinned --to previous');
  await until('the pin', () => cluster.probe('olm', 'pinned').join() === 'old');
  await cluster.settle();

  // With no pod starting, three rolls stay under way, and a fourth waits for its turn.
  cluster.paused.add('kubelet').add('olm');
  for (const name of ['handover', 'midroll', 'midroll-too']) push(name, 'new');
  push('wide', 'harmful');
  await run('sync --timeout 2s');
  await show('approve approved');
  await show('sync --timeout 2s', { title: 'sync' });
  await show('history');
  await show('hold --all --reason incident --for 48h');
  const stored = { objects: objectsOf(stage), images: packed(images) };
  await show('resume --all');
  await show('resume held');
  cluster.paused.clear();
  await show('unpin pinned');
  await show('release adopted');
  return stored;
}

async function tools(stage) {
  const { cluster, registry, add, push, show } = stage;
  await add('demo');
  await subscribe(stage, 'demo');
  push('demo', 'harmful');
  await show('diff demo');
  await show(`diff ${push('a', 'old')} ${push('b', 'new')}`, { title: 'diff IMAGE IMAGE' });

  const bundle = registry.put('bundle', 'v1', buildImage({ version: '1', files: bundleFiles() }));
  await show(`unpack ${bundle} -n olm --catalog demo`, { title: 'unpack IMAGE' });
  await show('doctor');

  cluster.create('namespaces', { metadata: { name: 'ops' } });
  const operator = original('ops', 'etcd.v1');
  await store(cluster.request, operator);
  await store(cluster.request, copyOf(operator, 'olm'));
  await store(cluster.request, copyOf(original('gone', 'left.v1'), 'olm'));
  await show('copies --grace 0s');

  registry.put('upstream', 'mirrored', IMAGES.old);
  await add('mirrored', {}, { image: `${registry.host}/upstream:mirrored` });
  registry.put('upstream', 'mirrored', IMAGES.new);
  await show('status mirrored');

  const metadata = {
    namespace: 'catalog-poller',
    name: 'catalogsource.olm.demo',
    labels: { 'catalog-poller/state': 'true', 'catalog-poller/catalog-namespace': 'olm' },
  };
  cluster.create('configmaps', { metadata, data: { 'state.json': '{"format":999}' } });
  registry.content.delete('index', 'demo');
  await show('status demo', { title: 'status, with no tag and a newer state', withLog: true });
}

async function daemon({ add, push, keep, serve }) {
  await add('demo');
  const { child, printed, ended } = serve();
  const logged = (event) => jsonLines(printed.err).filter((line) => line.event === event);
  await until('the first pass', () => logged('cluster.checked').length === 1);
  const [{ url }] = logged('server.listening');
  const body = JSON.stringify({ image: push('demo', 'new') });
  for (const authorization of ['wrong', SECRET]) {
    await fetch(`${url}/hooks/generic`, { method: 'POST', headers: { authorization }, body });
  }
  await until('the pass that rolls it to end', () => /"action":"rolled".*"cluster\.checked"/s.test(printed.err));
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  keep('GET /metrics', { metrics: lines.filter((line) => /^(# TYPE )?catalog_poller_/.test(line)) });
  child.kill('SIGTERM');
  const { status, err } = await ended;
  keep('serve', { status, log: jsonLines(err) });
}

async function lambda({ cluster, aws, add, push, keep, invoke }) {
  await Promise.all([add('good'), add('bad')]);
  const queue = aws.queues[QUEUE];
  const enqueue = async (title, name, event) => {
    const result = await invoke(name, event);
    const Records = queue.splice(0);
    const messages = Records.map(({ attributes, body }) => ({
      group: attributes.MessageGroupId,
      body: JSON.parse(body),
    }));
    keep(title, { ...result, messages });
    return { Records };
  };
  await enqueue('a tick', 'schedule', { scheduledTime: new Date().toISOString() });
  await enqueue('a hook', 'webhook', hookEvent(push('good', 'new'), SECRET));
  push('bad', 'broken');
  const batch = await enqueue('a call by hand', 'schedule', {});
  keep('the worker', await invoke('worker', batch));
  cluster.intercept = () => ({ status: 401, body: { kind: 'Status', reason: 'Unauthorized', code: 401 } });
  keep('the worker, locked out', await invoke('worker', batch));
}

/** All that is needed to set the scene up again, apart from the images. */
function objectsOf({ cluster, registry }) {
  const trimmed = ({ metadata: { resourceVersion, creationTimestamp, ...metadata }, ...rest }) => ({
    metadata,
    ...rest,
  });
  const all = (...where) => cluster.list(...where).map(trimmed);
  const catalogs = all('catalogsources').map((object) => {
    const { name } = object.metadata;
    const repository = object.spec.image.split(/[/:@]/)[2];
    const [pod] = cluster.list('pods', 'olm', `olm.catalogSource=${name}`);
    const { uid } = pod.metadata;
    const tag = registry.content.manifest(repository, name).digest;
    const status = { latestImageRegistryPoll: object.status.latestImageRegistryPoll ?? null };
    return { repository, tag, runs: cluster.versionOf(uid), podUID: uid, object: { ...object, status } };
  });
  return {
    time: new Date().toISOString(),
    registry: registry.host,
    configMaps: all('configmaps', 'catalog-poller'),
    catalogs,
    clusterCatalogs: all('clustercatalogs').map((object) => ({
      tag: registry.content.manifest('index', object.metadata.name).digest,
      object,
    })),
    candidates: all('pods', 'olm', 'catalog-poller/role=candidate').map(({ metadata }) => metadata),
  };
}

/** The bytes are kept, since another zlib may give the same files another digest. */
export function packed(images) {
  return Object.entries(images).map(([name, { mediaType, digest, manifest, blobs = [] }]) => ({
    name,
    mediaType,
    digest,
    manifest: manifest.toString(),
    blobs: [...blobs].map(([key, bytes]) => [key, bytes.toString('base64')]),
  }));
}
