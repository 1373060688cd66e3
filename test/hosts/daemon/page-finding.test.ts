import { expect, test } from 'vitest';
import { Board } from '../../../lib/hosts/daemon/board.ts';
import { renderCatalog } from '../../../lib/hosts/daemon/page/catalog.ts';
import { renderOverview } from '../../../lib/hosts/daemon/page/overview.ts';
import { estateOf } from '../../reconcile/promotion/estate.ts';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';
import { pageOn, pagesOf, parsed, short } from './page-reader.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const refuse = ({ worlds }, on) => Object.assign(worlds[on].cluster, { intercept: () => ({ status: 403 }) });

test('changes within five minutes share a line that is dated by the first, and a later one has its own', async () => {
  const world = await fleetOf({ a: {}, b: {}, c: {} });
  world.push('2');
  for (const [on, minutes] of Object.entries({ a: 3, b: 30, c: 1 })) {
    await world.sync(on);
    await world.advance(minutes * MINUTE);
  }
  const [{ text }] = await pagesOf(world, '/');
  expect(text).toMatch(
    /Recent changes 2030-01-01 00:33:\d\d UTC \(.*?\) olm\/main on c rolled.*2030-01-01 00:00:\d\d UTC \(.*?\) 2 catalogs rolled/,
  );
});

test('history that has not been read since a restart is not shown as none', async () => {
  const world = await fleetOf({ prod: {} });
  const [board, now] = [new Board('prod'), world.clock.now()];
  const overview = async () => parsed(await renderOverview([board.view()], now)).text;
  const own = () => renderCatalog([board.view()], now, { cluster: 'prod', namespace: 'olm', name: 'main' });
  expect(await overview()).toContain('The history of prod has not been read');
  expect((await own()).status).toBe(503);

  board.note(1, await world.sync('prod'), now);
  for (const text of [await overview(), parsed((await own()).page).text]) {
    expect(text).toContain('has not been read');
    expect(text).not.toContain('no earlier drift');
  }
});

test('a whole name comes before a worse match, and repository@digest finds the catalog', async () => {
  const world = await fleetOf({ prod: {} }, { unlocked: ['prod'] });
  world.worlds.prod.addCatalog({ namespace: 'olm', name: 'main-2', image: `${world.registry.host}/missing:latest` });
  await world.advance(MINUTE);
  const repository = `${world.registry.host}/index`;
  const queries = [
    'mai',
    'MAIN',
    `${repository}@${world.first}`,
    `index@${short(world.first)}`,
    `other@${world.first}`,
  ];
  const pages = await pagesOf(world, ...queries.map((q) => `/?q=${encodeURIComponent(q)}`));
  expect(pages.map(({ catalogs }) => catalogs.flatMap((row) => /^[A-Za-z ]+ olm\/(\S+)/.exec(row)?.[1] ?? []))).toEqual(
    [['main-2', 'main'], ['main', 'main-2'], ['main'], ['main'], []],
  );
});

test('a wrong address answers 404 with a way back', async () => {
  const world = await fleetOf({ prod: {} });
  const paths = ['/nothing', '/catalogs/prod', '/catalogs/prod/olm/x', '/catalogs/x/olm/main', '/operators/x'];
  for (const { status, markup } of await pagesOf(world, ...paths, '/operators/%E0%A4%A'))
    expect([status, /<main>.*href="\/(operators)?".*<\/main>/s.test(markup)]).toEqual([404, true]);
});

test('/operators has each version, its health, what is pending and the soak that is left', async () => {
  const runs = ['widget', { name: 'widget', namespace: 'second' }, 'a-widget'];
  const estate = await estateOf(
    { staging: {}, prod: { runs, after: ['staging'], soak: '1h' } },
    { widget: ['1.0.0'], 'a-widget': ['1.0.0'] },
  );
  estate.release(NEXT);
  await estate.run(20, { every: 4 });
  const paths = [
    '/operators',
    '/operators?q=widget',
    '/operators/widget',
    '/operators?q=second',
    '/',
    '/catalogs/prod/olm/main',
  ];
  const pages = await pagesOf(estate, ...paths);
  const [all, named, own, second] = pages;

  expect(all.headline).toBe('Every operator is healthy');
  expect(all.tableRows[0]).toMatch(/^a-widget not installed 1.0.0 healthy/);
  const pending = '1.0.0 healthy → 1.1.0 Waiting 4\\dm\\S* of soak left upstream';
  expect(all.tableRows[1]).toMatch(new RegExp(`^widget 1.1.0 healthy 4\\dm\\S* of soak left( in \\w+ ${pending}){2}$`));
  expect(named.tableRows.map((row) => row.split(' ')[0])).toEqual(['widget', 'a-widget']);
  expect(second.tableRows).toEqual([expect.stringMatching(new RegExp(`^widget ${pending}$`))]);
  expect(own.cards[0].rows.map((row) => /in (\w+)/.exec(row)[1]).sort()).toEqual(['second', 'widget']);
  for (const { text } of pages) expect(text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC/g, '')).not.toMatch(/2030-/);
});

test('a removed operator leaves the table, and keeps its history', async () => {
  const estate = await estateOf({ prod: { runs: ['widget', 'gear'] } }, { widget: ['1.0.0'], gear: ['1.0.0'] });
  const page = await pageOn(estate);
  await estate.uninstall('prod', 'gear');
  await page.minutes(6);
  expect((await page.read('/operators')).tableRows).toEqual([expect.stringMatching(/^widget/)]);
  expect((await page.read('/operators/gear')).text).toMatch(/History.*1.0.0 on prod in gear, until/);
});

test("a cluster that can't be read any more is named, and its operators are stale", async () => {
  const estate = await estateOf({ staging: {}, prod: { runs: [] }, edge: {} });
  const page = await pageOn(estate);
  for (const on of ['prod', 'edge']) refuse(estate, on);
  await page.minutes(1);
  const { headline, tableRows, text } = await page.read('/operators');
  expect(headline).toBe('The operators of 2 clusters are not known');
  expect(text).toContain('Cluster edge');
  expect(tableRows).toEqual(['widget 1.0.0 healthy not known 1.0.0 stale']);
  expect((await page.read('/operators/widget?cluster=edge')).tableRows).toEqual([expect.stringContaining('stale')]);
});

test("an operator is not said to be unknown while a cluster's operators have never been read", async () => {
  const estate = await estateOf({ prod: {} });
  estate.worlds.prod.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? { status: 403 } : undefined);
  const [all, own] = await pagesOf(estate, '/operators', '/operators/widget');
  expect(all.text).toContain("Subscriptions can't be read");
  expect([own.status, own.headline]).toEqual([503, 'Not known yet']);
});
