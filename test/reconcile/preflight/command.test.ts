import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { connect } from '../../../lib/hosts/cli/connect.ts';
import { runPreflight } from '../../../lib/reconcile/preflight/run.ts';
import { command } from '../../support/command.ts';
import { shippedRules } from '../../support/roles.ts';
import { installed, LOCK, POLLER, ROLL } from './world.ts';

const REVIEWS = ['selfsubjectreviews', 'selfsubjectaccessreviews'];

test('it only reads, reviews and makes dry runs, even as an administrator with no state namespace', async () => {
  const world = await installed();
  for (const name of ['surge', 'olm', 'recreate'])
    world.add(name, { annotations: { 'catalog-poller/strategy': name } });
  world.addLocked('locked');
  await world.advance();
  const revision = async () => (await world.cluster.request('GET', '/api/v1/namespaces')).body.metadata.resourceVersion;
  const before = await revision();

  const { status } = await world.run(['--state-namespace', 'absent']);

  const writes = world.cluster.requests.filter(
    ({ method, resource }) => method !== 'GET' && !REVIEWS.includes(resource),
  );
  expect(status).toBe(0);
  expect(new Set(writes.map(({ verb, resource, subresource }) => `${verb} ${resource} ${subresource}`.trim()))).toEqual(
    new Set([
      ...['create pods', 'patch pods', 'delete pods'],
      ...['patch catalogsources', 'patch catalogsources status', 'create configmaps'],
    ]),
  );
  expect(writes.filter(({ dryRun }) => !dryRun)).toEqual([]);
  expect(await revision()).toBe(before);
  expect(world.registry.requests.filter(({ method }) => method !== 'HEAD' && method !== 'GET')).toEqual([]);
});

test('1,000 catalogs in 20 namespaces cost the requests of 20, but for the pages of the lists', async () => {
  const costOf = async (count) => {
    const world = await installed();
    for (let n = 0; n < count; n++) world.add(`c${n}`, { namespace: `team-${n % 20}` });
    for (let n = 0; n < 20; n++) world.bind(`team-${n}`, ROLL, LOCK);
    expect(await world.check({})).toMatchObject({ status: 0, summary: [] });
    const firstPages = world.cluster.requests.filter(({ path }) => !path.includes('continue='));
    return [firstPages.length, world.registry.requests.length];
  };
  const few = await costOf(20);
  expect(await costOf(1000)).toEqual(few);
  expect(few[0]).toBeLessThan(450);
}, 120_000);

test('a cluster that hangs is unknown at the timeout', async () => {
  const world = await installed();
  world.cluster.intercept = () => 'hang';
  const { status, unmet } = await world.check({}, '--timeout', '1s');
  expect([status, unmet]).toMatchObject([2, [{ check: 'connection', result: 'unknown' }]]);
});

test('a registry that hangs is unknown once time is up', async () => {
  const world = await installed();
  world.add('a');
  const timeUp = new AbortController();
  world.registry.intercept = () => {
    timeUp.abort();
    return 'hang';
  };
  const { clock, kubeconfigPath: KUBECONFIG } = world;
  const options = { clock, timeoutMs: 600_000, signal: timeUp.signal, aim: () => ({ kubectl: [], poller: [] }) };
  expect(await runPreflight(connect({}, { KUBECONFIG }, clock), 'embedded', options)).toContainEqual(
    expect.objectContaining({ check: 'registry', result: 'unknown' }),
  );
});

test("a cluster that can't be checked hides no failure of another, in the items or the exit status", async () => {
  const [well, broken] = await Promise.all([installed(), installed()]);
  well.add('a');
  broken.cluster.intercept = () => ({ status: 401, body: {} });

  const { status, unmet } = await well.check([{ name: 'broken', kubeconfig: broken.kubeconfigPath }, {}]);

  expect(status).toBe(1);
  expect(unmet.map(({ cluster, check, result }) => `${cluster} ${check} ${result}`)).toEqual([
    'broken connection unknown',
    'here rights fail',
    'here rights warn',
  ]);
});

test('reviews that fail are unknown, and one cause is said once', async () => {
  const world = await installed();
  for (const namespace of ['a', 'b', 'c']) world.add('a', { namespace });
  world.cluster.intercept = ({ resource }) => (resource === REVIEWS[1] ? { status: 201, body: {} } : undefined);
  const { status, unmet } = await world.check();
  expect(status).toBe(2);
  expect(unmet.map(({ check, result }) => `${check} ${result}`)).toEqual(
    ['rights', 'admission', 'state'].map((check) => `${check} unknown`),
  );
});

test('a service account that does not exist is named, and so is a caller who may not impersonate', async () => {
  const world = await installed();
  const typo = await world.run(['--as', 'system:serviceaccount:catalog-poller:typo', '-o', 'json']);
  expect(typo.status).toBe(1);
  expect(typo.items[0]).toMatchObject({ result: 'fail', message: expect.stringContaining('no service account typo') });

  const KUBECONFIG = await world.writeKubeconfig(world.cluster.addUser('ann', shippedRules('')));
  expect(await world.run(['--as', POLLER, '-o', 'json'], { KUBECONFIG })).toMatchObject({
    status: 2,
    items: [{ result: 'unknown', message: expect.stringContaining(`ann may not impersonate ${POLLER}`) }],
  });
});

test("--as-group brings the group's rights, and remedies name the poller's group or else the user", async () => {
  const world = await installed();
  world.add('a');
  await world.advance();
  for (const group of ['catalog-poller', 'staff']) world.cluster.addUser(`group:${group}`, shippedRules(''));
  const remedy = async (group) => (await world.run(['--as', "o'k", '--as-group', group, '-o', 'json'])).unmet[0].remedy;
  expect(await remedy('catalog-poller')).toMatch(/--clusterrole=catalog-poller-roll --group=catalog-poller$/);
  expect(await remedy('staff')).toMatch(/--clusterrole=catalog-poller-roll '--user=o'\\''k'$/);
});

test.each([
  [['--as', ''], "can't be impersonated"],
  [['--as', 'a\nb'], "can't be impersonated"],
  [['--as-group', 'staff'], 'needs --as'],
  [['--as', 'system:serviceaccount:catalog-poller'], 'NAMESPACE:NAME'],
])('%j is refused before any request', async (args, advice) => {
  const world = await installed();
  expect(await world.run(args)).toMatchObject({ status: 2, out: '', err: expect.stringContaining(advice) });
  expect(world.cluster.requests).toEqual([]);
});

test('a mistyped namespace is a warning, not a bare pass', async () => {
  const world = await installed();
  const { items } = load((await world.run(['-n', 'typo', '-o', 'yaml'])).out);
  expect(items).toContainEqual(expect.objectContaining({ result: 'warn', subject: 'namespace typo' }));
});

test('the table ends with the failure, its remedy at the margin, and a dry run of sync points to it', async () => {
  const world = await installed();
  world.add('a');
  await world.advance();
  expect((await world.run(['--as', POLLER])).out).toMatch(
    /^RESULT +CHECK +SUBJECT\n.*this machine.*\nfail: rights: roll in namespace olm\n.*\nkubectl [^\n]*\n\n1 check failed, with 1 warning\. Nothing was written\.\n$/s,
  );
  const sync = await command(['sync', '--dry-run'], { KUBECONFIG: world.kubeconfigPath });
  expect(sync).toMatchObject({ status: 0, err: expect.stringContaining('The command `preflight` tests both') });
});
