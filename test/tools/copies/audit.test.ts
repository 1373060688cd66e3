import { describe, expect, test } from 'vitest';
import { copyOf, original } from './objects.ts';
import { copiedWorld, MINUTE, NAME } from './world.ts';

test('healthy copies give no finding, and only one of them is read in full', async () => {
  const world = await copiedWorld({ teams: 250 });
  const audit = await world.audit();
  expect(audit).toMatchObject({ items: [], notes: [], unchecked: [], readInFull: 1 });
  const reads = world.cluster.requests.filter(({ resource }) => resource === 'clusterserviceversions');
  expect(reads.map(({ verb }) => verb)).toEqual(['list', 'list', 'get', 'get']);
});

test('the cost is estimated from a sample, and exact with --deep', async () => {
  const world = await copiedWorld();
  const bytes = world.cluster
    .list('clusterserviceversions', undefined, 'olm.copiedFrom')
    .reduce((sum, copy) => sum + JSON.stringify(copy).length, 0);
  const [quick, deep] = [(await world.audit()).cost, (await world.audit({ deep: true })).cost];
  expect(deep).toMatchObject({ copies: 4, estimated: false, operators: [{ namespace: 'ops', name: NAME, copies: 4 }] });
  expect(quick.estimated).toBe(true);
  for (const cost of [quick, deep]) expect(cost.bytes / bytes).toBeCloseTo(1, 2);
});

describe.each([false, true])('with deep %s', (deep) => {
  const edit = (body) => (world) => world.patch('team-1', body);
  test.each([
    ['deleted', (world) => world.remove('team-1'), 'missing', 'targets all namespaces'],
    ['given another spec', edit({ spec: { displayName: 'secret' } }), 'edited', /^spec differs .*: displayName$/],
    ['relieved of a field', edit({ spec: { icon: null } }), 'edited', ': icon'],
    [
      'labelled with no manager on record',
      edit({ metadata: { labels: { a: 'secret' } } }),
      'stale',
      'labels differ: a',
    ],
    ['unlabelled', edit({ metadata: { labels: { 'olm.copiedFrom': null } } }), 'unlabelled', 'no olm.copiedFrom'],
    ['cut off', edit({ metadata: { annotations: { 'olm.operatorNamespace': null } } }), 'orphaned', 'annotation'],
    ['pointed nowhere', edit({ metadata: { annotations: { 'olm.operatorNamespace': '..' } } }), 'orphaned', 'no orig'],
    [
      'annotated by hand',
      (world) => world.patch('team-1', { metadata: { annotations: { a: 'secret' }, ...world.writtenNow('kubectl') } }),
      'edited',
      'annotations differ: a',
    ],
    [
      'held by a finalizer',
      (world) => world.patch('team-1', { metadata: { finalizers: ['a/b'] } }).then(() => world.remove('team-1')),
      'terminating',
      'a/b',
    ],
  ])('a copy that was %s is found', async (_, damage, kind, evidence) => {
    const world = await copiedWorld();
    await damage(world);
    await world.advance(3 * MINUTE);
    const { found, items } = await world.audit({ deep });
    expect(found).toEqual([`copy-${kind} team-1`]);
    expect(items[0].evidence[0]).toMatch(evidence);
    expect(JSON.stringify(items)).not.toContain('secret');
    expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test.each([
    ['spec', (world) => world.patch('ops', { spec: { version: '1.0.1' } }), 'version'],
    ['status', (world) => world.patchStatus('ops', { phase: 'Failed' }), 'phase'],
  ])("copies that all lack a change to the original's %s are all stale", async (part, change, field) => {
    const world = await copiedWorld();
    await change(world);
    const { items } = await world.audit({ deep });
    const evidence = [expect.stringMatching(`^${part} differs .*: ${field}$`)];
    expect(items).toMatchObject(Array(4).fill({ code: 'copy-stale', evidence }));
  });
});

test('a copy is not called edited for being younger than the last dated change to its original', async () => {
  const world = await copiedWorld({ targets: 'team-0', without: ['team-0'] });
  await world.add(copyOf(world.source, 'team-0'));
  await world.patch('ops', { spec: { icon: null } });
  await world.advance(3 * MINUTE);
  expect((await world.audit()).found).toEqual(['copy-stale team-0']);
});

test('hundreds of suspects are listed, not fetched one by one', async () => {
  const world = await copiedWorld({ teams: 510 });
  await world.patch('ops', { spec: { version: '1.0.1' } });
  expect((await world.audit()).items).toHaveLength(511);
  expect(world.cluster.requests.length).toBeLessThan(40);
});

test('the one copy that an update passed over is found', async () => {
  const world = await copiedWorld();
  for (const namespace of ['ops', 'default', 'team-0', 'team-2'])
    await world.patchStatus(namespace, { phase: 'Failed' });
  expect((await world.audit()).found).toEqual(['copy-stale team-1']);
});

test('only --deep finds a change that left no trace in the metadata', async () => {
  const world = await copiedWorld();
  await world.patchStatus('team-1', { requirementStatus: null });
  expect((await world.audit()).found).toEqual([]);
  expect((await world.audit({ deep: true })).found).toEqual(['copy-stale team-1']);
});

test("what Go's types drop or respell is no difference", async () => {
  const world = await copiedWorld();
  const { install } = structuredClone(world.source.spec);
  install.spec.deployments[0].spec.template.spec.containers[0].resources.requests.cpu = 0.5;
  await world.patch('ops', { spec: { install, keywords: [], provider: { name: '' }, cleanup: { enabled: false } } });
  expect((await world.audit({ deep: true })).found).toEqual([]);
});

test.each([
  ['is gone', (world) => world.remove('ops'), ['team-0', 'team-1']],
  [
    'no longer targets them',
    (world) => world.patch('ops', { metadata: { annotations: { 'olm.targetNamespaces': 'team-0,unmade' } } }),
    ['team-1'],
  ],
  [
    'lost its APIs to another',
    (world) => world.patchStatus('ops', { phase: 'Failed', reason: 'InterOperatorGroupOwnerConflict' }),
    ['team-0', 'team-1'],
  ],
])('copies whose original %s are orphans', async (_, change, namespaces) => {
  const world = await copiedWorld({ targets: 'team-0,team-1' });
  await change(world);
  const { found, items } = await world.audit();
  expect(found).toEqual(namespaces.map((namespace) => `copy-orphaned ${namespace}`));
  expect(items[0].remedy).toContain('-l olm.copiedFrom');
});

test('an original that was given the label is never to be deleted', async () => {
  const world = await copiedWorld({ targets: 'ops', without: ['ops'] });
  await world.patch('ops', { metadata: { labels: { 'olm.copiedFrom': 'x' } } });
  const { items } = await world.audit();
  expect(items).toMatchObject([{ code: 'copy-mislabelled', remedy: expect.stringContaining("Don't delete the CSV") }]);
});

test.each([
  ['an install of the same name', (world) => world.add(original('team-1', NAME, { targets: 'team-1' }))],
  [
    'a namespace that is being deleted',
    async ({ cluster }) => {
      await cluster.request('PATCH', '/api/v1/namespaces/team-1', { metadata: { finalizers: ['a/b'] } });
      await cluster.request('DELETE', '/api/v1/namespaces/team-1');
    },
  ],
])('no copy is due beside %s', async (_, arrange) => {
  const world = await copiedWorld({ without: ['team-1'] });
  await arrange(world);
  await world.advance(3 * MINUTE);
  expect((await world.audit()).found).toEqual([]);
});

test('two installs of one name that target one namespace clash', async () => {
  const world = await copiedWorld({ targets: 'team-0' });
  await world.add(original('team-2', NAME, { targets: 'team-0' }));
  await world.advance(3 * MINUTE);
  expect((await world.audit()).found).toEqual(['copy-clash team-0']);
});

describe('recent changes', () => {
  test.each([
    ['a new namespace', (world) => world.addNamespace('new'), 'copy-missing'],
    [
      'a copy with no status yet',
      (world) => world.remove('team-1').then(() => world.add({ ...copyOf(world.source, 'team-1'), status: null })),
      'copy-stale',
    ],
    [
      'a changed original',
      (world) => world.patch('ops', { metadata: world.writtenNow('catalog'), spec: { version: '2.0.0' } }),
      'copy-stale',
    ],
  ])('%s is a fault only after the grace period', async (_, change, code) => {
    const world = await copiedWorld();
    await change(world);
    expect((await world.audit({ deep: true })).found).toEqual(['copies-settling ops']);
    await world.advance(3 * MINUTE);
    expect((await world.audit({ deep: true })).items[0].code).toBe(code);
  });

  test('orphans that OLM is busy deleting are no fault', async () => {
    const world = await copiedWorld();
    await world.remove('ops');
    expect((await world.audit({ onSleep: () => world.remove('team-0') })).found).toEqual(['copies-settling ops']);
  });

  test('a copy that never stops changing is contested, and hides no other fault', async () => {
    const world = await copiedWorld({ without: ['team-2'] });
    let round = 0;
    const meddle = () =>
      world.patch('team-1', { metadata: { labels: { n: `${round++}` }, ...world.writtenNow('rival') } });
    await meddle();
    const { found, items } = await world.audit({ onSleep: meddle });
    expect(found).toEqual(['copy-missing team-2', 'copy-contested team-1']);
    expect(items[1].evidence).toContain('written by rival');
  });

  test('an original that keeps failing is named', async () => {
    const world = await copiedWorld();
    const at = (minutes) => new Date(world.clock.now() - minutes * MINUTE).toISOString();
    const conditions = [2, 1, 0].map((ago) => ({ phase: 'Failed', lastTransitionTime: at(ago) }));
    await world.patchStatus('ops', { phase: 'Pending', lastUpdateTime: at(0), conditions });
    expect((await world.audit()).found).toEqual(['original-flapping ops', 'copies-settling ops']);
  });
});

describe('disableCopiedCSVs', () => {
  async function disabled(options) {
    const world = await copiedWorld(options);
    world.cluster.create('olmconfigs', {
      metadata: { name: 'cluster' },
      spec: { features: { disableCopiedCSVs: true } },
    });
    return world;
  }

  test('leaves copies due only in protected namespaces', async () => {
    const world = await disabled({ without: ['default', 'team-0'] });
    await world.addOlm({ args: ['--protectedCopiedCSVNamespaces', 'team-0,team-1'] });
    expect((await world.audit()).found).toEqual(['copies-settling ops']);
    await world.advance(3 * MINUTE);
    expect((await world.audit()).found).toEqual(['copy-missing team-0', 'copy-leftover team-2']);
  });

  test('has no effect on an operator with named targets', async () => {
    const world = await disabled({ targets: 'team-0,team-1', without: ['team-1'] });
    expect((await world.audit()).found).toEqual(['copy-missing team-1']);
  });
});

describe("why OLM hasn't repaired it", () => {
  const count = { 'count/clusterserviceversions.operators.coreos.com': '0' };
  const quota = { metadata: { namespace: 'team-1', name: 'small' }, status: { hard: count, used: count } };
  test.each([
    [(world) => world.addOlm({ available: 0 }), 'ops/olm-operator has no available pod'],
    [(world) => world.addOlm(), 'olm-operator is running'],
    [(world) => world.addWithStatus('resourcequotas', '/api/v1', quota), 'ResourceQuota small'],
    [
      ({ cluster }) => cluster.request('DELETE', '/apis/operators.coreos.com/v1/namespaces/ops/operatorgroups/group'),
      "OperatorGroup ops/group doesn't exist",
    ],
  ])('cause %#', async (arrange, why) => {
    const world = await copiedWorld({ without: ['team-1'] });
    await arrange(world);
    expect((await world.audit()).items).toMatchObject([
      { code: 'copy-missing', message: expect.stringContaining(why) },
    ]);
  });

  test("an original that OLM won't copy is due no copies, and explains those it has", async () => {
    const world = await copiedWorld({ targets: 'team-0,team-1', without: ['team-1'] });
    await world.patchStatus('ops', { phase: 'Failed', reason: 'TooManyOperatorGroups' });
    const message = expect.stringContaining('has the reason TooManyOperatorGroups');
    expect((await world.audit()).items).toMatchObject([{ code: 'copy-stale', message }]);
  });
});

test('a sample that the namespaces of a config file rule out is unchecked', async () => {
  const audit = await (await copiedWorld()).audit({ namespaces: ['team-0'], sampleMs: 6 * MINUTE });
  expect(audit.unchecked).toEqual([expect.stringContaining('hot loop')]);
});

test.each([
  ['that lost its annotation', 'team-0', { annotations: { 'olm.operatorNamespace': null } }],
  ['of a mislabelled original', 'ops', { labels: { 'olm.copiedFrom': 'ops' } }],
])("deleting a copy %s is not advised, since it owns a running operator's Roles", async (_, namespace, metadata) => {
  const world = await copiedWorld({ targets: 'team-0' });
  await world.patch(namespace, { metadata });
  const { items } = await world.audit();
  expect(items.map(({ object }) => object.namespace)).toEqual([namespace]);
  expect(items[0].remedy).not.toContain('kubectl delete');
});

async function crowdedWorld() {
  const world = await copiedWorld({ teams: 40, without: ['team-7'] });
  for (const name of ['a.v1', 'b.v1', 'c.v1', 'd.v1', 'e.v1']) {
    const source = original('ops', name, { targets: '' });
    await world.add(source);
    for (const { metadata } of world.cluster.list('namespaces'))
      if (metadata.name !== 'ops') await world.add(copyOf(source, metadata.name));
  }
  await world.patch('team-39', { spec: { displayName: 'edited' } });
  await world.clock.sleep(10 * MINUTE);
  world.cluster.requests.length = 0;
  return world;
}

const isCached = ({ path }) => path.includes('resourceVersion=0');

test.each([false, true])(
  'many operators in many namespaces are listed by namespace, with the same findings (deep: %s)',
  async (deep) => {
    const world = await crowdedWorld();
    expect((await world.audit({ deep })).found.sort()).toEqual(['copy-edited team-39', 'copy-missing team-7']);
    const lists = world.cluster.requests.filter(({ path }) => /clusterserviceversions(\?|$)/.test(path));
    expect(lists.filter(({ path }) => path.includes('/namespaces/'))).toHaveLength(42);
    expect(lists.filter(({ path }) => !path.includes('/namespaces/'))).toHaveLength(1);
    expect(world.cluster.requests.filter(isCached)).toHaveLength(deep ? 0 : 42);
  },
);

test("copies that the server's cache has not yet seen are not called missing", async () => {
  const world = await crowdedWorld();
  world.cluster.intercept = (request) =>
    isCached(request) && request.namespace === 'team-3' ? { status: 200, body: { items: [] } } : undefined;
  const { found } = await world.audit();
  expect(found).not.toContain('copy-missing team-3');
  expect(found.join()).toContain('settling');
});
