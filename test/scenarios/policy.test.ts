import { expect } from 'vitest';
import { expectOnePod, expectUntouched, POD_FORMS, scenario } from './world/scenario.ts';

const podWrites = async (stage) => (await stage.writes()).filter(({ path }) => path.includes('/pods'));

for (const { form, extractContent } of POD_FORMS) {
  scenario(`the olm strategy has OLM swap ${form}, and writes no pod itself`, async (stage) => {
    await stage.serveV1({ extractContent, annotations: { 'catalog-poller/strategy': 'olm' } });
    await stage.push(stage.image('v2'));

    const sync = await stage.sync();

    expect(sync.of('main')).toMatchObject({ verdict: 'in-sync', action: 'rolled' });
    expect(sync.code).toBe(0);
    expect(await podWrites(stage)).toEqual([]);
    await stage.untilAnswer('v2');
    await expectOnePod(stage);
    expect(await stage.history()).toMatchObject([{ outcome: 'rolled' }]);
  });
}

scenario('the recreate strategy deletes the pod and waits for its replacement', async (stage) => {
  await stage.serveV1({ annotations: { 'catalog-poller/strategy': 'recreate' } });
  await stage.push(stage.image('v2'));

  const sync = await stage.sync();

  const { metadata } = await expectOnePod(stage);
  expect(sync.of('main')).toMatchObject({ verdict: 'in-sync', action: 'rolled', pod: metadata.name });
  expect(sync.code).toBe(0);
  expect(await podWrites(stage)).toMatchObject([{ method: 'DELETE' }]);
  await stage.untilAnswer('v2');
  expect(await stage.history()).toMatchObject([{ outcome: 'rolled' }]);
});

scenario('only catalogs in roll mode are rolled, and observed ones still get history', async (stage) => {
  const mode = (value) => ({ 'catalog-poller/mode': value });
  const unpolled = { updateStrategy: undefined };
  await stage.push(stage.image('v1'));
  const [, ...spared] = await Promise.all([
    stage.serve({ name: 'opted-in', annotations: mode('roll'), spec: unpolled }),
    stage.serve({ name: 'observed', annotations: mode('observe') }),
    stage.serve({ name: 'ignored', annotations: mode('ignore') }),
    stage.serve({ name: 'unpolled', spec: unpolled }),
  ]);
  await stage.push(stage.image('v2'));

  const sync = await stage.sync();

  const observed = { mode: 'observe', verdict: 'drifted', action: 'none', driftSince: expect.any(String) };
  expect(sync.of('observed')).toMatchObject(observed);
  expect(sync.of('unpolled')).toMatchObject(observed);
  expect(sync.of('ignored')).toMatchObject({ mode: 'ignore', verdict: 'skipped', reason: 'ignored', action: 'none' });
  expect(sync.of('opted-in')).toMatchObject({ mode: 'roll', action: 'rolled' });
  expect(sync.code).toBe(1);
  expect(await stage.podsStarted()).toBe(1);
  for (const pod of spared) await expectUntouched(stage, pod);
  const episodes = (await stage.history()).map(({ name, outcome }) => `${name} ${outcome}`).sort();
  expect(episodes).toEqual(['observed open', 'opted-in rolled', 'unpolled open']);
});

scenario('a catalog pinned by digest is skipped', async (stage) => {
  const { digest } = await stage.push(stage.image('v1'));
  await stage.serve({ image: stage.reference().replace(/:latest$/, `@${digest}`) });
  await stage.push(stage.image('v2'));

  const sync = await stage.sync();

  expect(sync.of('main')).toMatchObject({ verdict: 'skipped', reason: 'pinned', action: 'none' });
  expect(sync.code).toBe(0);
  expect(await podWrites(stage)).toEqual([]);
});

scenario('a hold keeps the pod until it is lifted', async (stage) => {
  const { pod } = await stage.serveV1({ annotations: { 'catalog-poller/hold': 'audit week' } });
  await stage.push(stage.image('v2'));

  const held = await stage.sync();
  const message = expect.stringContaining('audit week');
  expect(held.of('main')).toMatchObject({ verdict: 'drifted', action: 'held', message });
  expect(held.code).toBe(1);
  expect(await podWrites(stage)).toEqual([]);
  await expectUntouched(stage, pod);

  await stage.annotate({ 'catalog-poller/hold': null });
  expect((await stage.sync()).of('main').action).toBe('rolled');
});
