import { expect, onTestFinished, test } from 'vitest';
import { servedName } from '../../../lib/adapters/kube/served-store.ts';
import { startEmbedded } from '../../../lib/demo/embedded.ts';
import { codesOf, condition, HASH, healthy, ownedPod, unpackJob, unresolved } from '../../domain/diagnosis/objects.ts';
import { BAD, GOOD, stuckUpgrade } from '../../domain/diagnosis/upgrade.ts';
import { command, temporaryFile } from '../../support/command.ts';

const UPDATE = { 'olm.catalogSource': '', 'catalogsource.operators.coreos.com/update': 'main' };

/** A failed unpack Job and a leftover update pod. No controller runs, so only the command changes anything. */
async function stuck(change) {
  const { cluster, ...rest } = await startEmbedded();
  onTestFinished(rest.stop);
  const world = healthy();
  unresolved(world, condition('BundleUnpackFailed', 'BundleUnpackFailed'));
  world.catalog.spec.updateStrategy = undefined;
  world.catalog.metadata.annotations = { 'catalog-poller/mode': 'roll' };
  world.job = unpackJob('DeadlineExceeded');
  world.update = ownedPod(world.catalog, {}, UPDATE);
  change?.(world);
  let catalogUid = '';
  for (const { status, ...object } of Object.values(world).filter(Boolean)) {
    const plural = `${object.kind.toLowerCase()}s`;
    for (const owner of object.metadata.ownerReferences ?? []) owner.uid = catalogUid;
    const { metadata } = cluster.create(plural, { spec: { containers: [{ name: 'a', image: 'a' }] }, ...object });
    catalogUid ||= metadata.uid;
    const root = object.apiVersion === 'v1' ? '/api' : '/apis';
    const path = `${root}/${object.apiVersion}/namespaces/${metadata.namespace}/${plural}/${metadata.name}/status`;
    await cluster.request('PATCH', path, { status });
  }
  return {
    ...rest,
    cluster,
    doctor: (...args) =>
      command(['doctor', '--kubeconfig', rest.kubeconfigPath, '--skip-content', '-o', 'json', ...args]),
    writes: () =>
      cluster.requests
        .filter(({ method, dryRun, status }) => method !== 'GET' && !dryRun && status < 300)
        .map(({ method, resource, name }) => `${method} ${resource}/${name}`),
  };
}

test("it reads a namespace's copies only if a Subscription there has no CSV of its own", async () => {
  const installed = (metadata) => (world) => {
    const { subscription, csv } = healthy();
    Object.assign(csv.metadata, metadata);
    Object.assign(world, { subscription, csv, job: null, update: null });
  };
  const asksForCopies = ({ cluster }) =>
    cluster.requests.some(({ path }) => path.includes('labelSelector=olm.copiedFrom'));

  const own = await stuck(installed({}));
  const copied = await stuck(installed({ labels: { 'olm.copiedFrom': 'global' } }));

  expect(await own.doctor('-n', 'ops')).toMatchObject({ status: 0, items: [] });
  expect(await copied.doctor('-n', 'ops')).toMatchObject({ status: 1, items: [{ code: 'subscription-on-copy' }] });
  expect([own, copied].map(asksForCopies)).toEqual([false, true]);
});

test('without --fix, and with --dry-run, nothing is written', async () => {
  const { doctor, writes } = await stuck();

  const plain = await doctor();
  const dry = await doctor('--fix', '--dry-run');

  expect({ status: plain.status, codes: codesOf(plain.items) }).toEqual({
    status: 1,
    codes: ['unpack-deadline', 'update-pod-stuck'],
  });
  expect(dry.err).toMatch(
    /^Would delete Job .*\nWould annotate Subscription ops\/demo.*\nWould delete Pod olm\/main-2.*\n$/,
  );
  expect(writes()).toEqual([]);
});

test('--fix clears the Job, wakes OLM and removes the update pod', async () => {
  const { doctor, writes } = await stuck();

  const { err } = await doctor('--fix');

  expect(err.match(/^Will now /gm)).toHaveLength(3);
  expect(writes()).toEqual([`DELETE jobs/${HASH}`, 'PATCH subscriptions/demo', 'DELETE pods/main-2']);
});

test('--fix leaves a running Job, a young update pod and a last Ready pod alone', async () => {
  const young = await stuck((world) => {
    world.job = unpackJob();
    world.catalog.spec.updateStrategy = { registryPoll: { interval: '10m' } };
  });
  const last = await stuck((world) => {
    world.job = null;
    world.update.status = world.catalogPod.status;
    world.catalogPod = null;
  });
  for (const { doctor, writes } of [young, last]) {
    expect((await doctor('--fix')).err).toContain('nothing that --fix can safely repair');
    expect(writes()).toEqual([]);
  }
});

test('an update pod that OLM promotes meanwhile is not deleted', async () => {
  const { doctor, cluster } = await stuck();
  cluster.intercept = ({ method, resource }) => {
    if (method !== 'DELETE' || resource !== 'pods') return;
    cluster.request('PATCH', '/api/v1/namespaces/olm/pods/main-2', {
      metadata: { labels: { 'olm.catalogSource': 'main' } },
    });
  };

  expect(await doctor('--fix')).toMatchObject({ status: 2, err: expect.stringContaining('left alone') });
  expect(cluster.get('pods', 'olm', 'main-2').metadata.deletionTimestamp).toBeUndefined();
});

/** Runs doctor on a cluster that follows another, with these annotations on its catalog and no poll. */
async function catalogFindings(annotations, settings = '') {
  const { doctor } = await stuck((world) => {
    Object.assign(world, { job: null, update: null, subscription: healthy().subscription });
    world.catalog.metadata.annotations = annotations;
  });
  const clusters = `[{name: staging, mode: roll, context: other}, {name: prod, mode: roll, after: staging, soak: 2h, ${settings}}]`;
  const config = await temporaryFile('config.yaml', `clusters: ${clusters}`);
  const { items, err } = await doctor('olm/main', '--config', config, '--cluster', 'prod');
  expect(err).toBe('');
  return items.filter(({ object }) => object.kind === 'CatalogSource').map(({ code, remedy }) => `${code}: ${remedy}`);
}

test("the config's after and soak are not reported as the catalog's annotations", async () => {
  expect(await catalogFindings({ 'catalog-poller/mode': 'roll' })).toEqual([]);
});

test("the config's after does not hide a mistake in the catalog's own annotations", async () => {
  const mode = { 'catalog-poller/mode': 'roll' };

  expect(await catalogFindings({ ...mode, 'catalog-poller/window': 'never' })).toEqual([
    expect.stringMatching(/^invalid-annotation: Correct the annotation catalog-poller\/window/),
  ]);
  expect(await catalogFindings({ ...mode, 'catalog-poller/soak': '1h' })).toEqual([
    expect.stringMatching(/^invalid-annotation: Remove the annotation catalog-poller\/soak/),
  ]);
});

test('a catalog that the config rolls is not reported as never refreshed', async () => {
  expect(await catalogFindings({})).toEqual([expect.stringMatching(/^never-refreshed/)]);
  expect(await catalogFindings({}, 'catalogs: [{name: main, mode: roll}]')).toEqual([]);
});

test('a cluster that the config only observes is not repaired', async () => {
  const { doctor, writes } = await stuck();
  const config = await temporaryFile('config.yaml', 'clusters: [{name: a, mode: observe}]');

  expect(await doctor('--fix', '--config', config)).toMatchObject({
    status: 2,
    err: expect.stringContaining('mode observe'),
  });
  expect(writes()).toEqual([]);
});

test("with -n it follows a Subscription into its catalog's namespace, and lists nothing cluster-wide", async () => {
  const { doctor, cluster } = await stuck();

  expect((await doctor('-n', 'ops')).items).toMatchObject([{ object: { kind: 'Job', namespace: 'olm' } }]);
  const wide = cluster.requests.filter(({ namespace }) => !namespace);
  expect(wide.map(({ path }) => path)).toEqual(['/apis/olm.operatorframework.io']);
});

test('what may not be read is said, and is not taken to be missing', async () => {
  const { doctor, cluster } = await stuck();
  const forbid = (test) => {
    const body = { kind: 'Status', message: 'User "tenant" cannot list resource' };
    cluster.intercept = (request) => (test(request) ? { status: 403, body } : undefined);
  };

  forbid(({ namespace }) => namespace === 'olm');
  const tenant = await doctor('-n', 'ops');
  forbid(({ resource }) => resource === 'operatorgroups');
  const blind = await doctor('-n', 'ops');

  expect(tenant).toMatchObject({ status: 1, items: [{ code: 'unpack-deadline', object: { kind: 'Subscription' } }] });
  expect(tenant.err).toContain('warning: tenant may not list jobs.batch in namespace olm');
  expect({ status: blind.status, codes: codesOf(blind.items) }).toEqual({ status: 2, codes: ['unpack-deadline'] });
});

test('a mistyped namespace is not healthy', async () => {
  const { doctor } = await stuck();
  expect(await doctor('-n', 'opz')).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining('namespace opz'),
  });
});

/** An upgrade that the catalog's last roll began, a moment ago. */
async function failedUpgrade() {
  const stage = await stuck((world) => {
    Object.assign(world, healthy(), { job: null, update: null, set: null });
    stuckUpgrade(world);
    world.pod = null;
    world.deployment.status.conditions = [condition('ReplicaFailure', 'FailedCreate', 'exceeded quota: q')];
  });
  const catalog = { kind: 'CatalogSource', namespace: 'olm', name: 'main' };
  const stretch = (digest, ago) => ({ digest, from: new Date(Date.now() - ago).toISOString(), cause: 'roll' });
  const stretches = [stretch(GOOD, 900_000), stretch(BAD, 300_000)].map((one) => ({ ...one, by: null, reason: null }));
  stage.cluster.create('configmaps', {
    metadata: { namespace: 'kept', name: servedName(catalog) },
    data: { 'served.json': JSON.stringify({ format: 1, catalog, stretches }) },
  });
  return stage;
}

test('the ways out of a failed upgrade name their cluster, and --fix takes neither', async () => {
  const { doctor, writes, kubeconfigPath } = await failedUpgrade();
  const config = await temporaryFile('my fleet.yaml', 'clusters: [{name: a, mode: roll, stateNamespace: kept}]');

  const { items } = await doctor('--fix', '--config', config);
  const { out } = await command(['doctor', '--kubeconfig', kubeconfigPath, '--state-namespace', 'kept']);

  const [back, forward] = items[0].recovery;
  expect([back.way, forward.way]).toEqual(['back', 'forward']);
  expect(back.commands[0]).toBe(
    `catalog-poller pin olm/main --to ${GOOD} --reason 'demo.v2 failed' --kubeconfig=${kubeconfigPath} '--config=${config}' --cluster=a`,
  );
  expect(out).toMatch(/ --context=\S+ --state-namespace=kept &&\n {6}kubectl --kubeconfig=\S+ --context=\S+ -n olm /);
  expect(writes()).toEqual([]);
});

test('without the right to read what served, it says so and still gives a way back', async () => {
  const { doctor, cluster } = await failedUpgrade();
  const body = { kind: 'Status', message: 'User "tenant" cannot get resource' };
  cluster.intercept = ({ resource }) => (resource === 'configmaps' ? { status: 403, body } : undefined);

  const { status, err, items } = await doctor('--state-namespace', 'kept');

  expect(status).toBe(1);
  expect(err).toContain("warning: doctor can't tell whether a roll caused the errors.");
  expect(items[0].recovery[0].commands[0]).toContain('"installPlanApproval":"Manual"');
});

test("-n finds a namespace that is being deleted and has lost OLM's objects", async () => {
  const { doctor, cluster } = await stuck();
  // The embedded cluster knows no finalizers, so no namespace lingers there.
  const metadata = { name: 'gone', deletionTimestamp: '2020-01-01T00:00:00Z' };
  const body = { metadata: {}, items: [{ apiVersion: 'v1', kind: 'Namespace', metadata }] };
  cluster.intercept = ({ resource }) => (resource === 'namespaces' ? { status: 200, body } : undefined);

  expect(await doctor('-n', 'gone')).toMatchObject({ status: 0, items: [{ object: { kind: 'Namespace' } }] });
  expect(await doctor('-n', 'mistyped')).toMatchObject({ status: 2 });
});
