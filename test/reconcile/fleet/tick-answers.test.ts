import { expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { MINUTE } from '../../../lib/base/time.ts';
import { startEmbedded } from '../../../lib/demo/embedded.ts';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';

const NAMES = ['a', 'b', 'c'];
const [V1, V2, V3] = ['1', '2', '3'].map((version) => buildImage({ version }));
const DELAYED = { 'catalog-poller/roll-after': '30m' };

/** Three clusters that run V1 from one tag, and a poller that has checked each. Its passes run one after another. */
async function startClusters({ locked = false, annotations = {}, users = undefined } = {}) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const sites = {};
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
      for (const { cluster } of Object.values(sites)) await cluster.tick();
    },
  };
  for (const name of NAMES) sites[name] = await startEmbedded({ clock, registries: sites.a ? [sites.a.registry] : [] });
  onTestFinished(() => Promise.all(Object.values(sites).map((site) => site.stop())));
  const { registry } = sites.a;
  const push = (image) => registry.put('index', 'latest', image);
  const tag = push(V1);
  if (users) registry.settings.auth = { scheme: 'basic', users: Object.fromEntries(users.map((one) => [one, 'pw'])) };
  for (const [index, { cluster, addCatalog }] of Object.values(sites).entries()) {
    if (users) {
      const auths = { [registry.host]: { auth: btoa(`${users[index]}:pw`) } };
      const data = { '.dockerconfigjson': btoa(JSON.stringify({ auths })) };
      const metadata = { namespace: 'olm', name: 'pull' };
      cluster.create('secrets', { metadata, type: 'kubernetes.io/dockerconfigjson', data });
    }
    addCatalog({
      ...{ namespace: 'olm', name: 'main', secrets: users && ['pull'] },
      image: locked ? `${registry.host}/index@${V1.digest}` : tag,
      annotations: { 'catalog-poller/mode': 'roll', ...annotations, ...(locked && { 'catalog-poller/follow': tag }) },
    });
    await cluster.settle();
  }
  const clusters = NAMES.map((name) => ({ name, kubeconfig: sites[name].kubeconfigPath, mode: 'roll' }));
  const newPoller = () => new Fleet(parseConfig(JSON.stringify({ clusters }), 'config'), {}, clock);
  const poller = newPoller();
  const check = async (cluster, job, fleet = poller) =>
    (await fleet.run({ ...job, cluster }, { report() {}, waitUntil: now + 5 * MINUTE })).records[0];
  /** The requests that a pass on each cluster makes for manifests. */
  const costOf = async (job) => {
    registry.requests.length = 0;
    for (const name of NAMES) expect((await check(name, job)).verdict).not.toBe('error');
    return registry.requests.filter(({ status }) => status === 200);
  };
  const hints = [{ registry: null, repository: 'index', tag: 'latest' }];
  return {
    ...{ sites, registry, push, check, costOf, newPoller },
    first: await costOf({ kind: 'all', trigger: 'start' }),
    hook: { kind: 'push', trigger: 'webhook:generic', hints, notBefore: 0 },
    /** Moves time on to a tick at which every catalog is due. */
    nextTick(ms = 10 * MINUTE) {
      now += ms;
      return { kind: 'tick', scheduledAt: now, periodMs: 24 * 60 * MINUTE };
    },
  };
}

const methods = (requests) => requests.map(({ method }) => method);

test("a daemon's first passes ask once for the tag, and once for what it holds", async () => {
  expect(methods((await startClusters()).first)).toEqual(['HEAD', 'GET']);
});

test.each([false, true])('each tick asks once for an image that clusters share (locked: %s)', async (locked) => {
  const { costOf, nextTick } = await startClusters({ locked });
  for (const _ of [1, 2]) expect(methods(await costOf(nextTick()))).toEqual(['HEAD']);
});

test.each([
  [false, ['HEAD']],
  [true, ['HEAD', 'HEAD']],
])('clusters that wait ask once for the tag, and once for a locked digest (locked: %s)', async (locked, cost) => {
  const { push, costOf, nextTick } = await startClusters({ locked, annotations: DELAYED });
  push(V2);
  await costOf(nextTick());
  expect(methods(await costOf(nextTick()))).toEqual(cost);
});

test('a tag that has another digest over the same content is asked for once', async () => {
  const { push, costOf, nextTick } = await startClusters();
  push(buildIndex([V1]));
  await costOf(nextTick());
  expect(methods(await costOf(nextTick()))).toEqual(['HEAD']);
});

test('only clusters with the same credentials share an answer', async () => {
  const { costOf, nextTick } = await startClusters({ users: ['ann', 'bob', 'ann'] });
  expect((await costOf(nextTick())).map(({ credential }) => credential)).toEqual(['ann', 'bob']);
});

test("a push that follows one tick's answer is found by the next tick", async () => {
  const { push, check, nextTick } = await startClusters();
  const tick = nextTick();
  await check('a', tick);
  push(V2);
  expect(await check('b', tick)).toMatchObject({ action: 'none', registryDigest: V1.digest });
  expect(await check('b', nextTick())).toMatchObject({ action: 'rolled', registryDigest: V2.digest });
});

test.each(['hook', 'cli', 'retry'])("a job from a %s never gets the tick's answer", async (cause) => {
  const { push, check, nextTick, hook } = await startClusters();
  await check('a', nextTick());
  push(V2);
  const job = cause === 'hook' ? hook : { kind: 'all', trigger: cause };
  expect(await check('b', job)).toMatchObject({ action: 'rolled', registryDigest: V2.digest });
});

test.each([false, true])('an answer from before a roll is not taken for a rollback (locked: %s)', async (locked) => {
  const { push, check, nextTick, hook, newPoller } = await startClusters({ locked });
  const tick = nextTick();
  await check('a', tick);
  push(V2);
  expect((await check('b', hook, newPoller())).action).toBe('rolled');
  expect(await check('b', tick)).toMatchObject({ verdict: 'in-sync', action: 'none', registryDigest: V2.digest });
});

test('an answer from before another poller saw a push does not withdraw that push', async () => {
  const { push, check, nextTick, hook, newPoller } = await startClusters({ locked: true, annotations: DELAYED });
  const tick = nextTick();
  await check('a', tick);
  push(V2);
  await check('b', hook, newPoller());
  expect(await check('b', tick)).toMatchObject({ action: 'held', registryDigest: V2.digest });
});

test('an answer from before a pod restarted on newer content is not taken for drift', async () => {
  const { sites, push, check, nextTick } = await startClusters({ annotations: DELAYED });
  const tick = nextTick();
  await check('a', tick);
  push(V2);
  const { cluster } = sites.b;
  const [pod] = cluster.list('pods', 'olm');
  await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${pod.metadata.name}?gracePeriodSeconds=0`);
  await cluster.settle();
  expect(await check('b', tick)).toMatchObject({ verdict: 'in-sync', registryDigest: V2.digest });
});

test.each([
  ['goes back', V1, 'none'],
  ['moves on', V3, 'held'],
])('a roll that falls due asks again, and so notices a tag that %s', async (_, image, action) => {
  const { sites, push, check, costOf, nextTick } = await startClusters({ locked: image === V1, annotations: DELAYED });
  push(V2);
  await costOf(nextTick());
  const tick = nextTick(60 * MINUTE);
  expect((await check('a', tick)).action).toBe('rolled');
  push(image);
  const { requests } = sites.b.cluster;
  requests.length = 0;
  expect(await check('b', tick)).toMatchObject({ action, registryDigest: image.digest });
  expect(requests.filter(({ method, resource }) => method !== 'GET' && !/configmaps|events/.test(resource))).toEqual(
    [],
  );
});

test('after a failure, each cluster asks for itself, and no earlier answer stands in', async () => {
  const { registry, check, nextTick, hook } = await startClusters();
  const tick = nextTick();
  await check('a', tick);
  registry.intercept = () => ({ status: 404 });
  expect((await check('a', hook)).verdict).toBe('error');
  expect((await check('b', tick)).verdict).toBe('error');
  registry.intercept = undefined;
  expect((await check('c', tick)).verdict).toBe('in-sync');
});
