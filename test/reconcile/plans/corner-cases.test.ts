import { expect, test } from 'vitest';
import { commandOn } from '../../support/command.ts';
import { callerWith } from '../promotion/caller.ts';
import { AUTO, manual, stagingAndProd, vendorEstate } from './vendors.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const FIXED = { widget: ['1.0.0', '1.1.0', { version: '1.1.1', skips: ['1.0.0'] }] };
const SATURDAY = '0 22 * * 6; 1h; UTC';
const OPTED_IN = manual('widget', { annotations: { 'catalog-poller/upgrade': 'auto' } });
const noConfig = (estate, ...args) =>
  commandOn(estate, ['sync', '--kubeconfig', estate.worlds.prod.kubeconfigPath, ...args], {});
const stateWrites = ({ worlds }) =>
  worlds.prod.cluster.requests.filter(({ method, path }) => method !== 'GET' && path.includes('/plans.'));

/** Kubernetes collects a Subscription's plans with it. */
async function removeWidget(estate, on) {
  await estate.uninstall(on, 'widget');
  const plans = '/apis/operators.coreos.com/v1alpha1/namespaces/widget/installplans';
  for (const { metadata } of estate.plans(on))
    await estate.worlds[on].cluster.request('DELETE', `${plans}/${metadata.name}`);
}

test('an emergency approval of a fix does not install the crashing version that the fix skips', async () => {
  const estate = await stagingAndProd();
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(30, { every: 5 });
  await estate.offer(FIXED);
  await estate.command('approve', 'operator/widget', '1.1.1', '--cluster', 'prod', '--now', '--reason', 'CVE');
  await estate.run(10);
  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.1.1']);
});

test("a caller with no config file obeys the file's hold on a new dependency", async () => {
  const estate = await vendorEstate({ prod: { runs: [OPTED_IN], operators: [{ package: 'bolt', hold: 'audit' }] } });
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', requires: ['bolt'] }], bolt: ['3.0.0'] });
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'hold' });
  await noConfig(estate);
  expect(estate.pending('prod')).toHaveLength(1);
});

test("sync -n with an old file obeys the catalog's recorded after, as sync without -n does", async () => {
  const estate = await stagingAndProd({ runs: [] });
  estate.subscribe('prod', manual('widget'));
  await estate.pass(1);
  const old = await callerWith(estate, { prod: { operators: AUTO } });
  expect((await old('sync', '--dry-run')).out).toContain('which this config file lacks');
  await old('sync', '-n', 'widget');
  expect(estate.pending('prod')).toEqual(['widget.v1.0.0']);
});

test("the file's upTo outlasts the time in which the namespace's only Subscription is gone", async () => {
  const operators = [{ package: 'widget', upTo: '1.0.0' }];
  const estate = await vendorEstate({ prod: { runs: [OPTED_IN], operators } });
  await estate.offer(NEXT);
  await estate.run(2);
  await removeWidget(estate, 'prod');
  await estate.command('sync', '--replace-controls');
  estate.subscribe('prod', OPTED_IN);
  await estate.pass(1);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
  await noConfig(estate);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test.each([
  ['namespaces', { namespaces: ['widget'] }],
  ['excludeNames', { excludeNames: ['main'] }],
])('an annotation opts in although %s leaves no catalog in scope', async (_, scope) => {
  const estate = await vendorEstate({ prod: { runs: [OPTED_IN], ...scope } });
  await estate.offer(NEXT);
  await estate.run(10);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('sync -n approves the plan of an annotated operator in that namespace', async () => {
  const estate = await vendorEstate({ prod: { runs: [OPTED_IN] } });
  await estate.offer(NEXT);
  await estate.command('sync', '-n', 'widget');
  expect(estate.pending('prod')).toEqual([]);
});

test('a cluster that answers one request every 1.5s still gets its approval', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  const { clock, worlds } = estate;
  const now = clock.now.bind(clock);
  let delay = 0;
  clock.now = () => now() + delay;
  worlds.prod.cluster.intercept = () => {
    delay += 1500;
  };
  await estate.command('sync');
  expect(estate.pending('prod')).toEqual([]);
});

test('a poller that lacks the right to approve does not write its state at every pass', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  const { cluster } = estate.worlds.prod;
  cluster.intercept = ({ resource, method }) =>
    resource === 'installplans' && method === 'PATCH' ? { status: 403 } : undefined;
  await estate.run(10, { every: 5 });
  cluster.requests.length = 0;
  await estate.run(20, { every: 5 });
  expect(stateWrites(estate).length).toBe(0);
});

test('a waiting plan costs no write although its catalog is left out by excludeNames', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO, window: SATURDAY, excludeNames: ['main'] } });
  await estate.offer(NEXT);
  await estate.run(10, { every: 5 });
  estate.worlds.prod.cluster.requests.length = 0;
  await estate.run(60, { every: 5 });
  expect(stateWrites(estate).length).toBe(0);
});

test("a caller with no config file leaves the team's view of a soak as it is", async () => {
  const estate = await stagingAndProd({ runs: [OPTED_IN] });
  await estate.offer(NEXT);
  await estate.run(10);
  estate.worlds.prod.cluster.requests.length = 0;
  for (const _ of [1, 2, 3]) {
    await noConfig(estate);
    await estate.check('prod');
  }
  expect(stateWrites(estate).length).toBe(0);
});

test('the team is not notified that some caller had no config file', async () => {
  const estate = await stagingAndProd({ runs: [OPTED_IN] });
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(90, { every: 10 });
  await noConfig(estate);
  await estate.check('prod');
  expect(estate.about('prod', 'plan-waiting').map(({ message }) => message)).toEqual([
    expect.stringContaining('failed on staging'),
  ]);
});

test('the notified command names the cluster, although a caller with no config file saw the plan first', async () => {
  const estate = await vendorEstate({ staging: {}, prod: {} });
  await estate.offer(NEXT);
  await noConfig(estate);
  await estate.check('prod');
  expect(estate.about('prod', 'plan-waiting')[0].message).toContain('--cluster prod');
});

test('with no approvals in use, a caller that may not list a plan that the poller has seen gets 0 from sync', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  await estate.run(2);
  estate.worlds.prod.cluster.intercept = ({ resource }) => (resource === 'installplans' ? { status: 403 } : undefined);
  expect((await estate.command('sync')).status).toBe(0);
});

test('a plan that OLM has made again is notified only after the second deletion', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  estate.push('2');
  const { cluster } = estate.worlds.prod;
  for (const { metadata } of cluster.list('pods', 'olm'))
    await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`, { gracePeriodSeconds: 0 });
  await estate.pass(2);
  await estate.run(8);
  expect([estate.deletions('prod'), estate.about('prod', 'plan-waiting').length]).toEqual([1, 0]);
});

test('a hold that is set during a slow save of the state stops the approval', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  const { clock, worlds } = estate;
  const now = clock.now.bind(clock);
  worlds.prod.cluster.intercept = ({ method, path }) => {
    if (method !== 'PUT' || !path.includes('/plans.')) return;
    worlds.prod.cluster.intercept = undefined;
    void estate.annotate('prod', 'widget', { 'catalog-poller/hold': 'stop' });
    clock.now = () => now() + 25_000;
  };
  await estate.check('prod');
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test('approvals add as many requests to an idle pass with six waiting plans as with two', async () => {
  const requestsWith = async (count) => {
    const names = Array.from({ length: count }, (_, index) => `op${index}`);
    const all = (versions) => Object.fromEntries(names.map((name) => [name, versions]));
    const runs = names.map((name) => manual(name));
    const estate = await vendorEstate({ prod: { operators: AUTO, window: SATURDAY, runs } }, all(['1.0.0']));
    await estate.offer(all(['1.0.0', '1.1.0']));
    await estate.run(40, { every: 10 });
    const { requests } = estate.worlds.prod.cluster;
    const requestsOf = async (options) => {
      requests.length = 0;
      await estate.check('prod', options);
      return requests.length;
    };
    // The catalog's health reads the pods and plans of an operator that waits, with or without approvals.
    return (await requestsOf({})) - (await requestsOf({ only: 'catalogs' }));
  };
  expect(await requestsWith(6)).toBe(await requestsWith(2));
});

test('a plain approval of a fix does not install the skipped version that has failed here once more', async () => {
  const estate = await vendorEstate({ prod: {} });
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.approveByHand('prod');
  await estate.run(20);
  await removeWidget(estate, 'prod');
  estate.subscribe('prod', manual('widget', { startingVersion: '1.0.0' }));
  await estate.pass(1);
  await estate.approveByHand('prod');
  await estate.run(10);
  await estate.offer(FIXED);
  expect([estate.versionOn('prod'), estate.pending('prod')]).toEqual(['1.0.0', ['widget.v1.1.0']]);
  estate.installed.prod.clear();
  await estate.command('approve', 'operator/widget', '1.1.1');
  await estate.run(10);
  expect([...estate.installed.prod]).not.toContain('widget.v1.1.0');
});

test('a crash on a staging with no catalog in scope is remembered after staging has gone back', async () => {
  const estate = await stagingAndProd({}, { namespaces: ['widget'] });
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(30, { every: 5 });
  await removeWidget(estate, 'staging');
  estate.subscribe('staging', manual('widget', { startingVersion: '1.0.0' }));
  await estate.run(16);
  expect(estate.versionOn('staging')).toBe('1.0.0');
});

test('a plan that only waits costs no list of its own, so lists do not grow with the number of namespaces', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  await estate.check('prod');
  const { requests } = estate.worlds.prod.cluster;
  requests.length = 0;

  expect(await estate.check('prod')).toMatchObject({ heldBy: 'consent' });
  expect(requests.map(({ path }) => path).filter((path) => path.includes('widget.v1.1.0'))).toEqual([]);
});

test('a plan that waits for hours has not failed, although OLM has left BundleUnpacking behind', async () => {
  const estate = await stagingAndProd({ operators: AUTO }, { operators: [{ package: 'widget', upTo: '1.0.0' }] });
  await estate.offer(NEXT);
  const { conditions } = estate.subscriptionOf('staging', 'widget').status;
  const status = {
    conditions: [...conditions, { type: 'BundleUnpacking', status: 'True', reason: 'UnpackingInProgress' }],
  };
  const path = '/apis/operators.coreos.com/v1alpha1/namespaces/widget/subscriptions/widget/status';
  await estate.worlds.staging.cluster.request('PATCH', path, { status });
  await estate.advance(2 * 3_600_000);
  expect(await estate.sync('staging')).toMatchObject({ health: 'settling', healthReason: 'widget awaits approval' });
  expect((await estate.check('prod')).waitingFor).toContain('which staging has not run');
});

test('the newest plan is not approved in the moment after someone has approved a superseded one', async () => {
  const runs = ['widget', 'gear'].map((name) => manual(name, { namespace: 'shared' }));
  const estate = await vendorEstate({ prod: { operators: AUTO, runs } }, { widget: ['1.0.0'], gear: ['1.0.0'] });
  await estate.offer(NEXT);
  await estate.offer(FIXED);
  await estate.approveByHand('prod', 'shared', estate.plans('prod', 'shared').at(-2).metadata.name);
  await estate.check('prod');
  expect(estate.pending('prod', 'shared')).toEqual(['widget.v1.1.1']);
});

test('operators does not advise approving a plan that the catalog has withdrawn, even with no opt-in', async () => {
  const estate = await vendorEstate({ prod: { namespaces: ['widget'] } });
  await estate.offer(NEXT);
  expect((await estate.command('operators')).out).toContain('approve operator/widget 1.1.0');
  estate.rollBack(1);
  await estate.pass(2);
  const { out } = await estate.command('operators');
  expect(out).toContain('the catalog no longer offers widget 1.1.0');
  expect(out).not.toContain('approve operator/');
});

test("an entry counts and announces only its own namespaces' plans, although it shares the state namespace", async () => {
  const estate = await vendorEstate({ prod: { namespaces: ['widget'] }, other: { runs: [] } });
  await estate.offer(NEXT);
  const { kubeconfigPath: kubeconfig } = estate.worlds.prod;
  const both = await callerWith(estate, {
    prod: { namespaces: ['widget'], operators: [{ package: 'widget', upTo: '1.0.0' }] },
    other: { kubeconfig, namespaces: ['elsewhere'] },
  });
  await both('sync');
  const { err } = await both('sync', '--log-format', 'json', '-o', 'json');
  const checked = err
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ event }) => event === 'cluster.checked');
  expect(Object.fromEntries(checked.map(({ cluster, pendingPlans }) => [cluster, pendingPlans]))).toEqual({
    prod: 1,
    other: 0,
  });
});
