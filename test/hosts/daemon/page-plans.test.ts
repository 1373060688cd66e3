import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { AUTO, manual, stagingAndProd, vendorEstate } from '../../reconcile/plans/vendors.ts';
import { EVERYTHING, rule } from '../../support/bundles.ts';
import { pageOn, pagesOf, runPrinted } from './page-reader.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const BOTH = { widget: ['1.0.0'], gear: ['1.0.0'] };
const admin = (version) => ({ version, clusterRules: [EVERYTHING] });
const shared = ['widget', 'gear'].map((name) => manual(name, { namespace: 'shared' }));
const blobReads = ({ registry }) => registry.requests.filter(({ path }) => path.includes('/blobs/')).length;

/** Runs the command that the overview's only card has for prod. */
async function approveOnProd(estate) {
  const [{ cards }] = await pagesOf(estate, '/');
  expect(cards).toHaveLength(1);
  const commands = cards[0].commands.filter((one) => one.endsWith('--cluster prod'));
  expect(commands).toHaveLength(1);
  await runPrinted(commands[0], estate.command);
  await estate.run(8);
  return cards[0];
}

test('clusters with the same plan share a card, and a command approves it on its own cluster only', async () => {
  const estate = await vendorEstate({ other: {}, prod: {} });
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', clusterRules: [rule('list', 'nodes')] }] });
  const card = await approveOnProd(estate);
  expect(card.commands).toHaveLength(2);
  expect(card.rows).toEqual([expect.stringMatching(/^widget in widget 1.0.0 → 1.1.0.*list nodes/)]);
  expect([estate.versionOn('other'), estate.versionOn('prod')]).toEqual(['1.0.0', '1.1.0']);
});

test.each([
  ['neither has opted in', []],
  ['the one with admin rights has opted in', [{ package: 'widget', upgrade: 'auto' }]],
  ['both have opted in', AUTO],
])('one command line approves a plan for two operators when %s', async (_, operators) => {
  const estate = await vendorEstate({ prod: { runs: shared, operators } }, BOTH);
  await estate.offer({ widget: ['1.0.0', admin('1.1.0')], gear: ['1.0.0', '2.0.0'] });
  const { rows } = await approveOnProd(estate);
  expect(rows).toEqual([expect.stringMatching(/^widget.*Gains admin.*Admin:/), expect.stringMatching(/^gear.*Major/)]);
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'gear')]).toEqual(['1.1.0', '2.0.0']);
});

test.each([
  ['has', AUTO],
  ['has not', []],
])('a dependency with admin rights is shown, and goes with an operator that %s opted in', async (_, operators) => {
  const estate = await vendorEstate({ prod: { operators } });
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', requires: ['base'] }], base: [admin('2.0.0')] });
  const { rows } = await approveOnProd(estate);
  expect(rows).toEqual([expect.stringMatching(/^base.*2.0.0.*Admin:/), expect.stringMatching(/^widget/)]);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('the command accepts a version that no upstream cluster runs', async () => {
  const estate = await stagingAndProd({ runs: [manual('gear')] }, {}, BOTH);
  await estate.offer({ gear: ['1.0.0', '1.1.0'] });
  expect((await approveOnProd(estate)).rows).toEqual([expect.stringMatching(/^gear.*Untested/)]);
  expect(estate.versionOn('prod', 'gear')).toBe('1.1.0');
});

test('for a route of several steps, the card and the command name its end', async () => {
  const estate = await stagingAndProd({ soak: '5m' });
  await estate.offer({ widget: ['1.0.0', '1.1.0', admin('1.2.0')] });
  await estate.command('approve', 'operator/widget', '1.2.0', '--cluster', 'staging');
  await estate.run(16, { every: 4 });
  const { rows } = await approveOnProd(estate);
  expect(rows).toEqual([expect.stringMatching(/1.0.0 → 1.2.0.*1.1.0, which is a step.*Proven.*Admin:/)]);
  expect(estate.versionOn('prod')).toBe('1.2.0');
});

test('a plan that the catalog has withdrawn gets a next step and no approve command, and is left alone', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  const page = await pageOn(estate);
  expect((await page.read()).text).toContain('catalog-poller approve');
  estate.rollBack(1);
  await page.minutes(3);
  for (const path of ['/', '/operators/widget', '/catalogs/prod/olm/main']) {
    const { text } = await page.read(path);
    expect(text).toMatch(/no longer offers widget 1.1.0.*Next step: .*kubectl -n widget delete installplan/);
    expect(text).not.toContain('catalog-poller approve');
  }
  expect([estate.pending('prod'), estate.deletions('prod')]).toEqual([['widget.v1.1.0'], 0]);
});

test("while the catalog's image can't be read, a plan that may be withdrawn gets no approve command", async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  estate.rollBack(1);
  await estate.pass(2);
  estate.registry.intercept = ({ path }) => (path.includes('/blobs/') ? { status: 403 } : undefined);
  const [{ cards, text }] = await pagesOf(estate, '/');
  expect(cards).toMatchObject([{ text: expect.stringMatching(/not known whether the catalog still offers.*403/) }]);
  expect(text).not.toContain('catalog-poller approve');
});

test('a plan without consent is read once, and then costs no download, write or further notification', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  const first = await pageOn(estate);
  await first.minutes(2);
  const { requests } = estate.worlds.prod.cluster;
  const before = [blobReads(estate), requests.length];
  await first.minutes(3);
  await first.stop();
  // Neither a command, which makes no outlook for such a plan, nor a restart loses the outlook.
  await estate.command('sync');
  const [{ cards }] = await pagesOf(estate, '/');

  expect(cards[0].commands).toHaveLength(1);
  expect(blobReads(estate)).toBe(before[0]);
  const writes = requests.slice(before[1]).filter(({ verb }) => !['get', 'list'].includes(verb));
  expect(writes.filter(({ resource, name }) => resource === 'installplans' || name?.startsWith('plans.'))).toEqual([]);
  expect([estate.pending('prod'), estate.news('plan').length]).toEqual([['widget.v1.1.0'], 1]);
});

test('the download for a plan without consent begins only after the rolls of its pass', async () => {
  const estate = await vendorEstate({ prod: {} });
  const { registry, worlds } = estate;
  const push = (version) => registry.put('second', 'latest', buildImage({ version }));
  const annotations = { 'catalog-poller/mode': 'roll' };
  worlds.prod.addCatalog({ namespace: 'olm', name: 'second', image: push('1'), annotations });
  await estate.offer(NEXT);
  await estate.check('prod');
  push('2');
  const servedAtDownload = new Set();
  registry.intercept = ({ path }) => {
    if (path.includes('/index/blobs/')) servedAtDownload.add(worlds.prod.cluster.probe('olm', 'second').join());
  };
  await pagesOf(estate, '/');
  expect([...servedAtDownload]).toEqual(['2']);
});

test('on a cluster in the mode observe, a plan costs no download and gets no approve command', async () => {
  const estate = await vendorEstate({ prod: { mode: 'observe' } });
  await estate.offer(NEXT);
  const before = blobReads(estate);
  const [{ cards }] = await pagesOf(estate, '/');
  expect(cards).toMatchObject([{ commands: [], text: expect.stringContaining('new rights were not checked') }]);
  expect(blobReads(estate)).toBe(before);
});

test.each(['subscriptions', 'installplans'])(
  "when %s can't be read any more, the page says why and marks the operator as stale",
  async (plural) => {
    const estate = await vendorEstate({ prod: {} });
    await estate.offer(NEXT);
    const page = await pageOn(estate);
    estate.worlds.prod.cluster.intercept = ({ resource }) => (resource === plural ? { status: 403 } : undefined);
    await page.minutes(2);
    const { text, headline, tableRows } = await page.read('/operators?state=stale');
    expect(text).toMatch(/prod: .*(can't be read|could not be checked)/);
    expect(headline).toBe('The operators of 1 cluster are not known');
    expect(tableRows).toEqual([expect.stringMatching(/^widget 1.0.0 stale/)]);
    for (const card of (await page.read()).cards) expect(card.text).toContain('may be out of date');
  },
);

test("an operator's page says who approved its version, when and why, and the filters find that", async () => {
  const estate = await vendorEstate({ prod: { runs: [manual('widget'), 'gear'] } }, BOTH);
  await estate.offer(NEXT);
  const { items } = await estate.command('approve', 'operator/widget', '1.1.0', '--reason', 'CHG-7', '-o', 'json');
  await estate.run(8);
  const [{ by }] = items;
  const [own, ...found] = await pagesOf(estate, '/operators/widget', '/operators?q=chg-7', `/operators?q=${by}`);
  expect(own.tableRows[0]).toContain(`Approved by ${by}: CHG-7 Approved at 2030-01-01 00:`);
  expect(own.text).toMatch(/History.*1.1.0 on prod.*still in place.*1.0.0 on prod.*until/);
  for (const { tableRows } of found) expect(tableRows).toEqual([expect.stringMatching(/^widget 1.1.0/)]);
});
