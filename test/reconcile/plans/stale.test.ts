import { expect, test } from 'vitest';
import { AUTO, manual, vendorEstate } from './vendors.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const SKIPPING = { widget: ['1.0.0', '1.1.0', { version: '1.2.0', skips: ['1.0.0'] }] };
const BOTH = { widget: ['1.0.0'], gear: ['1.0.0'] };
const shared = (operators = AUTO) => ({
  prod: { operators, runs: ['widget', 'gear'].map((name) => manual(name, { namespace: 'shared' })) },
});

test('a plan that OLM has not renewed is approved, and the next one follows', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  await estate.offer(SKIPPING);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
  await estate.run(10);
  expect(estate.versionOn('prod')).toBe('1.2.0');
  expect(estate.deletions('prod')).toBe(0);
});

test('of two plans only the newest is approved, and the other is deleted afterwards', async () => {
  const estate = await vendorEstate(shared(), BOTH);
  await estate.offer(NEXT);
  await estate.offer(SKIPPING);
  expect(estate.pending('prod', 'shared')).toEqual(['widget.v1.1.0', 'widget.v1.2.0']);
  await estate.run(20);
  expect(estate.versionOn('prod')).toBe('1.2.0');
  expect(estate.installed.prod).not.toContain('widget.v1.1.0');
  expect([estate.pending('prod', 'shared'), estate.deletions('prod')]).toEqual([[], 1]);
});

test("a neighbour's upgrade makes a second plan, and the first is deleted once the second has carried it out", async () => {
  const estate = await vendorEstate(shared(), BOTH);
  await estate.offer(NEXT);
  await estate.offer({ gear: ['1.0.0', '1.1.0'] });
  await estate.run(20);
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'gear')]).toEqual(['1.1.0', '1.1.0']);
  expect([estate.pending('prod', 'shared'), estate.deletions('prod')]).toEqual([[], 1]);
  expect(estate.about('prod', 'plan-deleted')).toMatchObject([
    { message: expect.stringMatching(/already installed widget.v1.1.0/) },
  ]);
});

test('after a rollback the plan is deleted, even though an earlier check had found it on offer', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO, window: '30 0 * * *; 1h; UTC' } });
  await estate.offer(NEXT);
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'timing' });
  estate.rollBack(1);
  await estate.pass(40);
  await estate.run(20);
  expect([estate.versionOn('prod'), estate.pending('prod'), estate.deletions('prod')]).toEqual(['1.0.0', [], 1]);
  expect(estate.news('plan')).toMatchObject([
    { event: 'plan-deleted', message: expect.stringMatching(/no longer offers widget 1.1.0/) },
  ]);
});

test('after a rollback not even an emergency approves the plan, and without an opt-in it is only named', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  estate.rollBack(1);
  await estate.pass(2);
  const { out } = await estate.command('approve', 'operator/widget', '1.1.0', '--now', '--reason', 'test');
  await estate.run(6);
  expect(out).toContain(`kubectl -n widget delete installplan ${estate.plans('prod').at(-1).metadata.name}`);
  expect([estate.pending('prod'), estate.deletions('prod')]).toEqual([['widget.v1.1.0'], 0]);
});

test('once someone has approved a superseded plan, the newest is not approved on top of it', async () => {
  const estate = await vendorEstate(shared(), BOTH);
  await estate.offer(NEXT);
  await estate.offer(SKIPPING);
  await estate.approveByHand('prod', 'shared', estate.plans('prod', 'shared').at(-2).metadata.name);
  await estate.pass(3);
  await estate.run(10);
  expect([estate.pending('prod', 'shared'), estate.deletions('prod')]).toEqual([['widget.v1.2.0'], 0]);
  expect((await estate.check('prod')).waitingFor).toContain('made before widget.v1.1.0 was installed');
});

test('a plan that OLM keeps making is deleted twice at most, and then a person is told', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  // The image lacks the version that OLM goes on offering, as when OLM's cache is stale.
  await estate.offer(NEXT);
  estate.push('2');
  for (const { metadata } of estate.worlds.prod.cluster.list('pods', 'olm'))
    await estate.worlds.prod.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`, {
      gracePeriodSeconds: 0,
    });
  await estate.pass(2);
  await estate.run(90, { every: 3 });
  expect([estate.pending('prod'), estate.deletions('prod')]).toEqual([['widget.v1.1.0'], 2]);
  expect(estate.about('prod', 'plan-waiting')).toMatchObject([
    { message: expect.stringMatching(/OLM made the same plan again/) },
  ]);
});

test('a plan above up-to is kept while the plan that would replace it is above up-to as well', async () => {
  const estate = await vendorEstate({ prod: { operators: [{ package: 'widget', upTo: '1.0.0' }] } });
  await estate.offer(NEXT);
  await estate.offer(SKIPPING);
  await estate.run(6);
  expect([estate.pending('prod'), estate.deletions('prod')]).toEqual([['widget.v1.1.0'], 0]);
});

test('while the catalog image cannot be read, nothing is approved or deleted', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  estate.registry.intercept = ({ path }) => (path.includes('/blobs/') ? { status: 403 } : undefined);
  expect(await estate.check('prod')).toMatchObject({ action: 'waiting', unchecked: 'content' });
  expect([estate.pending('prod'), estate.deletions('prod')]).toEqual([['widget.v1.1.0'], 0]);
});
