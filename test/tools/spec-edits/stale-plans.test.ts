import { expect, test } from 'vitest';
import { subscribed } from '../../reconcile/impact/world.ts';
import { commandOn } from '../../support/command.ts';

const HOME = '/apis/operators.coreos.com/v1alpha1/namespaces/ops';
const DELETE = /kubectl .*-n ops delete installplan\/install-2$/m;

/** The catalog has rolled from app 1.0.0 to 2.0.0, whose plan awaits approval. */
async function pending(source = 'main') {
  const world = await subscribed();
  const { cluster } = world;
  const run = (...args) => commandOn(world, args, { KUBECONFIG: world.kubeconfigPath });
  world.push({ app: { stable: ['1.0.0', '2.0.0'] } });
  await world.pass();
  await world.advance(6000);
  const spec = { approved: false, generation: 2, clusterServiceVersionNames: ['app.v2.0.0'] };
  cluster.create('installplans', { metadata: { namespace: 'ops', name: 'install-2' }, spec });
  const bundleLookups = [{ identifier: 'app.v2.0.0', catalogSourceRef: { namespace: 'olm', name: source } }];
  await cluster.request('PATCH', `${HOME}/installplans/install-2/status`, {
    status: { phase: 'RequiresApproval', bundleLookups },
  });
  await cluster.request('PATCH', `${HOME}/subscriptions/app/status`, {
    status: { state: 'UpgradePending', currentCSV: 'app.v2.0.0', installPlanRef: { name: 'install-2' } },
  });
  const image = () => cluster.get('catalogsources', 'olm', 'main').spec.image;
  return { ...world, run, image, rollBack: (...args) => run('pin', 'main', '--to', 'previous', ...args) };
}

test('pin and doctor name the plan that a rollback leaves behind', async () => {
  const world = await pending();
  const advice = async (...args) =>
    (await world.run('doctor', 'app', '-o', 'json', ...args)).items.filter(
      ({ object }) => object.kind !== 'CatalogSource',
    );
  expect(await advice()).toMatchObject([{ code: 'needs-approval', remedy: expect.stringMatching(/^To approve/) }]);

  for (const flags of [['--dry-run'], [], []]) {
    const { status, err } = await world.rollBack(...flags);
    expect(status).toBe(0);
    expect(err).toContain('ops/install-2 would still install app.v2.0.0');
    expect(err).toMatch(DELETE);
  }
  expect(world.cluster.get('installplans', 'ops', 'install-2').spec.approved).toBe(false);
  expect(await advice()).toMatchObject([{ code: 'stale-plan', remedy: expect.stringMatching(DELETE) }]);
  expect(await advice('--skip-content')).toMatchObject([{ remedy: expect.stringMatching(/^doctor can't tell/) }]);
});

test('pin is silent about a plan that it still offers, or that is from another catalog', async () => {
  for (const result of [await (await pending()).run('pin', 'main'), await (await pending('other')).rollBack()])
    expect(result).toMatchObject({ status: 0, err: expect.not.stringContaining('InstallPlan') });
});

test('pin works where it may not list plans, and asks for them only after its write', async () => {
  const world = await pending();
  const images = [];
  world.cluster.intercept = ({ path }) => {
    if (!path.startsWith('/apis/operators.coreos.com/v1alpha1/installplans')) return undefined;
    images.push(world.image());
    return { status: 403 };
  };
  expect(await world.rollBack()).toMatchObject({
    status: 0,
    err: expect.stringMatching(/Could not check whether a pending InstallPlan .*run catalog-poller doctor/),
  });
  expect(images).toEqual([expect.stringContaining('@sha256:')]);
});

test("pin works where it can't read the content, and names the plans that it could not check", async () => {
  const world = await pending();
  world.cluster.intercept = ({ path }) => {
    if (path.startsWith('/apis/operators.coreos.com/v1alpha1/installplans'))
      world.registry.intercept = () => ({ status: 403 });
  };
  expect(await world.rollBack()).toMatchObject({
    status: 0,
    err: expect.stringMatching(/Could not check whether the pending InstallPlans \(ops\/install-2\).*403/),
  });
  expect(world.image()).toContain('@sha256:');
});
