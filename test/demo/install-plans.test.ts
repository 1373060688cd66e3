import { expect, test } from 'vitest';
import { operatorPlan } from '../../lib/domain/approval/plan.ts';
import { estateOf } from '../reconcile/promotion/estate.ts';

const ant = { name: 'ant', namespace: 'shared', manual: true };
const bee = { name: 'bee', namespace: 'shared' };
const SKIPPING = ['1.0.0', '1.1.0', { version: '1.2.0', skips: ['1.0.0', '1.1.0'] }];

/** A cluster where the plan for ant 1.1.0 waits. */
async function pending(...runs) {
  const estate = await estateOf({ lab: { runs } }, { ant: ['1.0.0'], bee: ['1.0.0'] }, { vendor: ['lab'] });
  const plans = () => estate.plans('lab', 'shared');
  const lab = {
    ...{ estate, plans, cluster: estate.worlds.lab.cluster },
    waiting: () => plans().flatMap(({ spec }) => (spec.approved ? [] : spec.clusterServiceVersionNames.join())),
    status: (name) => estate.subscriptionOf('lab', name).status,
    conditions: (name) => lab.status(name).conditions.map(({ type }) => type),
    async release(changes) {
      estate.release(changes);
      await estate.pass(2);
    },
    async approve(plan) {
      await estate.approveByHand('lab', 'shared', plan?.metadata.name);
      await estate.pass(2);
    },
  };
  await lab.release({ ant: ['1.0.0', '1.1.0'] });
  return lab;
}

test('an upgrade waits in a plan until it is approved', async () => {
  const { estate, plans, status, conditions, approve } = await pending(ant, bee);
  const plan = plans()[1];
  expect(operatorPlan.parse(plan)).toMatchObject({
    ...{ generation: 2, phase: 'RequiresApproval', manual: true, approved: false },
    bundles: [{ name: 'ant.v1.1.0', package: 'ant', version: '1.1.0', replaces: 'ant.v1.0.0' }],
  });
  expect(plan.metadata.ownerReferences.map(({ name }) => name)).toEqual(['ant', 'bee']);
  expect(status('ant')).toMatchObject({
    ...{ state: 'UpgradePending', currentCSV: 'ant.v1.1.0', installedCSV: 'ant.v1.0.0' },
    installPlanRef: { name: plan.metadata.name },
    conditions: [{ type: 'InstallPlanPending', reason: 'RequiresApproval' }],
  });
  await approve();
  expect(plans()[1].status).toMatchObject({ phase: 'Complete', startTime: expect.any(String) });
  expect([estate.versionOn('lab', 'ant'), conditions('ant')]).toEqual(['1.1.0', []]);
});

test('a namespace that is all pending is resolved again only when its plan is deleted', async () => {
  const { estate, cluster, plans, waiting, release } = await pending(ant);
  await release({ ant: SKIPPING });
  expect(waiting()).toEqual(['ant.v1.1.0']);
  const path = `/apis/operators.coreos.com/v1alpha1/namespaces/shared/installplans/${plans()[1].metadata.name}`;
  await cluster.request('DELETE', path);
  await estate.pass(1);
  expect(waiting()).toEqual(['ant.v1.2.0']);
});

test('a superseded plan stays, and approving it breaks resolution', async () => {
  const { cluster, plans, waiting, release, approve, conditions } = await pending(ant, bee);
  await release({ ant: SKIPPING });
  expect(waiting()).toEqual(['ant.v1.1.0', 'ant.v1.2.0']);
  await approve(plans()[1]);
  expect(cluster.get('clusterserviceversions', 'shared', 'ant.v1.1.0').status.phase).toBe('Succeeded');
  expect(conditions('bee')).toEqual(['ResolutionFailed']);
});

test("a neighbour's upgrade makes a second plan, and leaves the first reference behind", async () => {
  const { estate, plans, waiting, release, approve, status, conditions } = await pending(ant, bee);
  await release({ bee: ['1.0.0', '1.1.0'] });
  expect(waiting()).toEqual(['ant.v1.1.0', 'ant.v1.1.0,bee.v1.1.0']);
  await approve();
  expect(['ant', 'bee'].map((name) => estate.versionOn('lab', name))).toEqual(['1.1.0', '1.1.0']);
  expect(status('ant').installPlanRef.name).toBe(plans()[1].metadata.name);
  expect(conditions('ant')).toEqual(['InstallPlanPending']);
});

test('a withdrawn version installs if its plan is approved', async () => {
  const { estate, waiting, approve } = await pending(ant, bee);
  expect(estate.rollBack(1)).toBe(estate.first);
  await estate.pass(2);
  expect([estate.served('lab'), waiting()]).toEqual(['1', ['ant.v1.1.0']]);
  await approve();
  expect(estate.versionOn('lab', 'ant')).toBe('1.1.0');
});

test('a plan brings in a new dependency, with an Automatic Subscription', async () => {
  const { estate, cluster, waiting, release, approve } = await pending(ant);
  await approve();
  await release({ ant: ['1.0.0', '1.1.0', { version: '1.2.0', requires: ['bee'] }] });
  expect(waiting()).toEqual(['ant.v1.2.0,bee.v1.0.0']);
  await approve();
  expect(estate.subscriptionOf('lab', 'bee')).toMatchObject({
    spec: { installPlanApproval: 'Automatic' },
    status: { installedCSV: 'bee.v1.0.0' },
  });
  expect(cluster.get('clusterserviceversions', 'shared', 'bee.v1.0.0').status.phase).toBe('Succeeded');
});

test('a starting version is no pin, and five plans are kept', async () => {
  const widget = ['1.0.0', '1.1.0', '1.2.0', '1.3.0', '1.4.0', '1.5.0', '1.6.0'];
  const runs = [{ name: 'widget', manual: true, startingVersion: '1.0.0' }];
  const estate = await estateOf({ lab: { runs } }, { widget }, { approveFirst: false });
  expect(estate.versionOn('lab')).toBeUndefined();
  for (const version of widget) {
    await estate.approveByHand('lab');
    await estate.pass(1);
    expect(estate.versionOn('lab')).toBe(version);
  }
  expect(estate.plans('lab').map(({ spec }) => spec.generation)).toEqual([3, 4, 5, 6, 7]);
});

test('plans begin when a Subscription becomes Manual, and a paused cluster sees no push', async () => {
  const estate = await estateOf({ lab: {} }, undefined, { vendor: ['lab'] });
  await estate.patchSubscription('lab', 'widget', { spec: { installPlanApproval: 'Manual' } });
  estate.pickUpPaused.add('lab');
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(2);
  expect([estate.served('lab'), estate.plans('lab')]).toEqual(['1', []]);
  estate.pickUpPaused.clear();
  await estate.pass(1);
  expect([estate.versionOn('lab'), estate.plans('lab').length]).toEqual(['1.0.0', 1]);
});
