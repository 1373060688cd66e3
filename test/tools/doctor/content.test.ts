import { expect, test } from 'vitest';
import { subscribed } from '../../reconcile/impact/world.ts';

const NEEDY = { app: { stable: ['1.0.0', ['2.0.0', 'needs lib >=1.0.0']] } };

test.each([
  ['an upgrade that needs what nothing provides', NEEDY, 1, 'silently-blocked', 'needs package lib >=1.0.0'],
  ['a channel that ends at an earlier version', { app: { stable: ['0.9.0'] } }, 0, 'stranded', 'OLM never downgrades'],
  ['a version that nothing replaces', { app: { stable: ['3.0.0'] } }, 0, 'stranded', 'gets no more upgrades'],
])('doctor finds %s', async (_, content, status, code, words) => {
  const world = await subscribed(content);
  for (const focus of [[], ['app'], ['main'], ['-n', 'ops']]) {
    expect(await world.run('doctor', ...focus, '-o', 'json')).toMatchObject({
      status,
      items: [{ code, object: { namespace: 'ops', name: 'app' }, message: expect.stringContaining(words) }],
    });
  }
});

test('an upgrade that an installed operator holds back is only a warning', async () => {
  const world = await subscribed({ app: { stable: ['1.0.0', '2.0.0'] }, user: { stable: ['1.0.0'] } });
  await world.install('ops', 'user', '1.0.0', ['needs app <2.0.0']);
  expect(await world.run('doctor', '-o', 'json')).toMatchObject({
    status: 0,
    items: [
      { code: 'silently-blocked', severity: 'warning', remedy: expect.stringContaining('Upgrade that other operator') },
    ],
  });
});

test('an operator at the head is no finding', async () => {
  const world = await subscribed();
  expect(await world.run('doctor')).toMatchObject({ status: 0, out: 'Nothing is wrong.\n', err: '' });
});

test("a catalog that can't be read is named, and nothing is claimed for it", async () => {
  const world = await subscribed(NEEDY);
  world.registry.intercept = () => ({ status: 403 });
  expect(await world.run('doctor')).toMatchObject({
    status: 0,
    out: 'Nothing is wrong with what could be read.\n',
    err: expect.stringMatching(/warning: .*olm.main is silently blocked.*403/),
  });
});

test('--skip-content asks no registry', async () => {
  const world = await subscribed(NEEDY);
  world.registry.requests.length = 0;
  expect((await world.run('doctor', '--skip-content')).status).toBe(0);
  expect(world.registry.requests).toEqual([]);
});

async function unresolved(content, spec, complaint) {
  const world = await subscribed(content);
  const path = '/apis/operators.coreos.com/v1alpha1/namespaces/ops/subscriptions/app';
  const message = `no operators found ${complaint} referenced by subscription app`;
  await world.cluster.request('PATCH', path, { spec });
  await world.cluster.request('PATCH', `${path}/status`, {
    status: { conditions: [{ type: 'ResolutionFailed', status: 'True', message }] },
  });
  return world;
}

test('a wrong channel lists the right ones, from the package server or else from the content', async () => {
  const world = await unresolved(
    { app: { stable: ['1.0.0'], fast: ['1.0.0'] } },
    { channel: 'beta' },
    'in channel beta',
  );
  const evidence = async () => (await world.run('doctor', '-o', 'json')).items[0].evidence.join('\n');
  expect(await evidence()).toContain('The content of olm/main: the channels of app are stable (the default), fast');

  const status = { catalogSource: 'main', catalogSourceNamespace: 'olm', channels: [{ name: 'listed' }] };
  const body = { items: [{ metadata: { name: 'app' }, status }] };
  world.cluster.intercept = ({ path }) => (path.includes('/packagemanifests') ? { status: 200, body } : undefined);
  world.registry.requests.length = 0;
  expect(await evidence()).toContain('The PackageManifests of olm/main: the channels of app are listed');
  expect(world.registry.requests).toEqual([]);
});

test('where neither can be read, it says so, and how to list them', async () => {
  const world = await unresolved(undefined, { channel: 'beta' }, 'in channel beta');
  world.registry.intercept = () => ({ status: 403 });
  expect(await world.run('doctor')).toMatchObject({
    status: 1,
    out: expect.stringContaining('get packagemanifests -l catalog=main'),
    err: expect.stringContaining("doctor can't list what olm/main offers"),
  });
});
