// The scenes for what 312d5f7 added. The recorder plays them with a release, and output.test.ts with today's code.
// Add steps, but keep the old ones. upgrade.test.ts restores the snapshots.

import { catalogFiles, installed, subscription } from '../reconcile/checks/content.ts';
import { buildIndexImage } from '../support/index-image.ts';
import { HOUR, MINUTE, startFleetStage } from './fleet-stage.ts';
import { pathOf, takeSnapshot } from './snapshot.ts';
import { packed } from './story.ts';

/** A catalog that serves one of these images answers with its key. */
const IMAGES = Object.fromEntries(
  Object.entries({
    v1: catalogFiles('1.0.0'),
    v2: catalogFiles('1.0.0', '1.1.0'),
    v3: catalogFiles('1.0.0', '1.1.0', '1.2.0'),
    v4: catalogFiles('1.0.0', '1.1.0', '1.2.0', '1.3.0'),
    fix: catalogFiles('1.0.0', '1.0.1'),
    harmful: catalogFiles('0.9.0'),
    broken: { behaviour: 'crash' },
    crashing: { ...catalogFiles('1.0.0', '1.1.0'), behaviour: 'crash-after:240' },
  }).map(([version, traits]) => [version, buildIndexImage({ version, ...traits })]),
);

export const SCENES = {
  locks,
  approvals,
  emergency,
  holds,
  promotion,
  undelivered,
  'cluster-catalogs': clusterCatalogs,
  'in-flight': inFlight,
};

const SETTINGS = {
  promotion: [
    { name: 'staging', mode: 'roll' },
    {
      name: 'production',
      mode: 'roll',
      catalogs: [
        { name: 'soaking', after: ['staging'], soak: '2h' },
        { name: 'failing', after: ['staging'], soak: '2h' },
        { name: 'observed', mode: 'observe' },
        { name: 'gated', gate: 'manual' },
        { name: 'windowed', window: '0 0 29 2 *; 1h; UTC' },
      ],
    },
    { name: 'audited', mode: 'observe' },
  ],
};

export async function play(scene, { cli }) {
  const stage = await startFleetStage(cli, SETTINGS[scene] ?? [{ name: 'main', mode: 'roll' }]);
  const { registry, receiver } = stage;
  const steps = {};
  const stored = { 'snapshots/images': packed(IMAGES) };
  const tags = {};
  const push = (name, version) => {
    tags[name] = version;
    return registry.put('index', name, IMAGES[version]);
  };
  /** The image and annotations of a catalog that starts on v1. */
  const manifest = (name, { locked = true, ...controls }) => {
    const tag = push(name, 'v1');
    const all = Object.entries({ ...controls, ...(locked && { follow: tag }) });
    return {
      image: locked ? `${registry.host}/index@${IMAGES.v1.digest}` : tag,
      annotations: Object.fromEntries(all.map(([key, value]) => [`catalog-poller/${key}`, value])),
    };
  };
  try {
    await SCENES[scene]({
      ...stage,
      push,
      /** Adds a CatalogSource, which is locked unless the controls say `locked: false`. */
      async add(name, controls = {}, cluster = stage.cluster) {
        const { image, annotations } = manifest(name, controls);
        const updateStrategy = image.includes('@') ? undefined : { registryPoll: { interval: '240m' } };
        const spec = { sourceType: 'grpc', image, updateStrategy };
        cluster.create('catalogsources', { metadata: { namespace: 'olm', name, annotations }, spec });
        await cluster.settle();
      },
      async addClusterCatalog(name, controls = {}) {
        const { image: ref, annotations } = manifest(name, controls);
        const image = { ref, pollIntervalMinutes: ref.includes('@') ? undefined : 240 };
        const spec = { source: { type: 'Image', image } };
        stage.cluster.create('clustercatalogs', { metadata: { name, annotations }, spec });
        await stage.settle();
      },
      /** Installs the operator demo from a catalog, or changes its CSV's phase. */
      async operator(catalog, phase = 'Succeeded', cluster = stage.cluster) {
        const namespace = `team-${catalog}`;
        const at = new Date(stage.clock.now()).toISOString();
        const reason = phase === 'Failed' ? 'InstallCheckFailed' : 'InstallSucceeded';
        const name = 'demo.v1.0.0';
        for (const [plural, object, status] of [
          ['clusterserviceversions', installed(namespace, '1.0.0'), { phase, reason, lastTransitionTime: at }],
          [
            'subscriptions',
            subscription(namespace, catalog, 'olm'),
            { state: 'AtLatestKnown', installedCSV: name, currentCSV: name, lastUpdated: at },
          ],
        ]) {
          if (!cluster.get(plural, namespace, object.metadata.name)) cluster.create(plural, object);
          await cluster.request('PATCH', `${pathOf(plural, object)}/status`, { status });
        }
      },
      /** Runs a command, and keeps its exit status, its output and the notifications that it delivered. */
      async show(line, title = line) {
        if (title in steps) throw new Error(`The scene ${scene} has two steps with the title "${title}".`);
        receiver.delivered.length = 0;
        const { status, output } = await stage.run(line);
        const notifications = receiver.delivered.splice(0);
        steps[title] = { status, output, ...(notifications.length > 0 && { notifications }) };
      },
      /** Runs `sync` on one catalog, and kills the poller as the cluster accepts its change to the spec. */
      async dieAtCommit(name) {
        const { child, ended } = stage.start(`sync ${name}`);
        stage.cluster.intercept = ({ verb, resource, subresource, dryRun }) => {
          if (verb === 'patch' && resource.includes('catalog') && !subresource && !dryRun) child.kill('SIGKILL');
        };
        const { status, err } = await ended;
        stage.cluster.intercept = undefined;
        if (status !== null) throw new Error(`The poller never changed the spec of ${name}: ${err}`);
      },
      async snapshot(name) {
        stored[`snapshots/${name}`] = await takeSnapshot(stage, tags);
      },
    });
    return { steps, stored };
  } finally {
    await stage.stop();
  }
}

/** Locked catalogs with a history, a back-off, a rollback, a watch that is running, and pins. */
async function locks({ add, push, run, show, skip, snapshot }) {
  await add('rolled', { locked: false });
  for (const name of ['failed', 'rolled-back', 'watched', 'pinned', 'previous']) await add(name);
  await run('sync');
  await show('lock rolled --reason policy');
  await show('pin pinned --reason audit');

  for (const name of ['rolled', 'pinned', 'previous']) push(name, 'v2');
  push('rolled-back', 'crashing');
  await run('sync');
  await skip(5 * MINUTE);
  await show('sync rolled-back');

  await skip(15 * MINUTE);
  push('rolled', 'v3');
  await show('sync rolled');
  await show('pin previous --to previous --reason regression');

  await skip(15 * MINUTE);
  push('rolled', 'v4');
  push('watched', 'crashing');
  await run('sync');
  push('failed', 'broken');
  await show('sync failed');
  await snapshot('locks');

  await show('history rolled');
  await show('history --served');
  await show('unpin pinned');
  await show('unlock rolled');
}

/** An approval that has served, one that waits for a delay, one that no pass has seen, and an impact gate. */
async function approvals({ add, operator, push, run, show, skip, snapshot }) {
  await add('served', { gate: 'manual' });
  await add('delayed', { gate: 'manual', 'roll-after': '24h' });
  await add('unseen', { gate: 'manual' });
  await add('harmed', { gate: 'impact' });
  await operator('harmed');
  await run('sync');
  for (const name of ['served', 'delayed', 'unseen']) push(name, 'v2');
  push('harmed', 'harmful');
  await run('sync');
  await show(`approve served ${IMAGES.v2.digest} --reason reviewed`, 'approve served');
  await run(`approve delayed ${IMAGES.v2.digest} --reason scheduled`);
  await show('sync');

  await skip(15 * MINUTE);
  push('served', 'v3');
  await run('sync');
  await run(`approve unseen ${IMAGES.v2.digest} --reason late`);
  await snapshot('approvals');
}

/** A fix that the tag never held, first while it serves, and then after a later push has replaced it. */
async function emergency({ add, push, run, show, skip, snapshot }) {
  await add('gated', { gate: 'manual' });
  await add('delayed', { 'roll-after': '24h' });
  await add('plain');
  await run('sync');
  for (const name of ['gated', 'delayed']) push(name, 'v2');
  await run('sync');
  push('hotfix', 'fix');
  await show(`approve gated ${IMAGES.fix.digest} --now --reason CVE-1`, 'approve --now');
  // With no gate and no delay, 312d5f7 serves the fix and then goes straight back to the tag.
  for (const name of ['delayed', 'plain']) await run(`approve ${name} ${IMAGES.fix.digest} --now --reason CVE-1`);
  await run('sync');
  await snapshot('emergency-serving');
  await show('history gated --served');

  await skip(HOUR);
  for (const name of ['gated', 'delayed']) push(name, 'v3');
  await run('sync');
  await skip(25 * HOUR);
  await run(`approve gated ${IMAGES.v3.digest} --reason release`);
  await run('sync');
  await snapshot('emergency-over');
}

/** A hold on the whole cluster, over an adopted catalog and a locked catalog that has a hold of its own. */
async function holds({ add, push, run, show, snapshot }) {
  await add('adopted', { locked: false });
  await add('held');
  await run('sync');
  await show('adopt adopted');
  await show('hold held --reason freeze --for 48h');
  await show('hold --all --reason incident --for 48h');
  for (const name of ['adopted', 'held']) push(name, 'v2');
  await show('sync');
  await snapshot('holds');
}

/** Controls from a config file, with one digest that soaks on the upstream cluster and another that fails there. */
async function promotion({ clusters, add, operator, push, run, show, skip, snapshot }) {
  const { staging, production, audited } = clusters;
  for (const cluster of [staging, production]) {
    for (const name of ['soaking', 'failing']) {
      await add(name, {}, cluster);
      await operator(name, 'Succeeded', cluster);
    }
  }
  for (const name of ['observed', 'gated', 'windowed']) await add(name, {}, production);
  await add('capped', {}, audited);
  await skip(5 * MINUTE);
  await run('sync');

  for (const name of ['soaking', 'failing', 'observed', 'gated', 'windowed', 'capped']) push(name, 'v2');
  await run('sync');
  await skip(2 * MINUTE);
  await run('sync --cluster staging');
  await skip(HOUR);
  await operator('failing', 'Failed', staging);
  await show('sync --cluster staging');
  await run('sync');
  await show('status --cluster production');
  await show('operators');
  await snapshot('promotion');
}

/** A roll, a failed roll, a gate and a health failure, whose notifications the endpoint has refused. */
async function undelivered({ receiver, add, operator, push, run, show, skip, snapshot }) {
  for (const name of ['delivered', 'rolled', 'failed', 'unhealthy']) await add(name);
  await add('gated', { gate: 'manual' });
  await operator('unhealthy');
  await run('sync');
  push('delivered', 'v2');
  await show('sync delivered');

  receiver.status = 503;
  await skip(2 * MINUTE);
  for (const name of ['rolled', 'gated']) push(name, 'v2');
  push('failed', 'broken');
  await operator('unhealthy', 'Failed');
  await run('sync');
  await snapshot('undelivered');
}

/** ClusterCatalogs at rest: one that follows a tag, one that is locked, and one whose new digest did not unpack. */
async function clusterCatalogs({ addClusterCatalog, push, run, show, skip, snapshot }) {
  await addClusterCatalog('tagged', { locked: false, mode: 'roll' });
  await addClusterCatalog('locked', { locked: false });
  await addClusterCatalog('failed');
  await run('sync');
  await show('lock clustercatalog/locked --reason policy');
  for (const name of ['tagged', 'locked']) push(name, 'v2');
  await show('sync');
  await skip(15 * MINUTE);
  push('locked', 'v3');
  push('failed', 'broken');
  await run('sync');
  await snapshot('cluster-catalogs');
  await show('history clustercatalog/locked --served');
}

/** Rolls that are frozen part-way. There are two snapshots, because a cluster has at most three rolls at a time. */
async function inFlight({ cluster, add, addClusterCatalog, push, run, show, dieAtCommit, snapshot }) {
  await addClusterCatalog('asked', { locked: false, mode: 'roll' });
  for (const name of ['unpacking', 'written']) await addClusterCatalog(name);
  await run('sync');
  cluster.paused.add('catalogd');
  for (const name of ['asked', 'unpacking', 'written']) push(name, 'v2');
  for (const name of ['asked', 'unpacking']) await show(`sync ${name} --timeout 2s`);
  await dieAtCommit('written');
  await snapshot('cluster-catalogs-in-flight');

  for (const object of cluster.list('clustercatalogs')) {
    await cluster.request('DELETE', pathOf('clustercatalogs', object));
  }
  for (const { metadata } of cluster.list('configmaps', 'catalog-poller')) {
    await cluster.request('DELETE', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`);
  }

  for (const name of ['starting', 'committed']) await add(name);
  await add('swapping', { locked: false, strategy: 'olm' });
  await run('sync');
  for (const name of ['starting', 'committed', 'swapping']) push(name, 'v2');
  cluster.paused.add('olm');
  await dieAtCommit('committed');
  cluster.paused.add('kubelet');
  for (const name of ['starting', 'swapping']) await show(`sync ${name} --timeout 2s`);
  await snapshot('in-flight');
}
