import { expect, test } from 'vitest';
import { catalogOf } from '../../lib/demo/operator-catalog.ts';
import { daemonOn } from '../hosts/daemon/on-fleet.ts';
import { fleetOf, MINUTE } from '../reconcile/promotion/fleet.ts';
import { until } from '../scenarios/world/until.ts';
import { CLIPBOARD, expectAccessible, SOON, screenshot, withBrowser } from './visit.ts';
import { embedded } from './worlds.ts';

const visit = withBrowser();
const AT_THE_END = /^2030-01-01 00:2\d:\d\d UTC\s\((3[7-9]|4\d)s ago\)$/;
const fact = (page, label) => page.locator('dl > div', { has: page.getByText(label, { exact: true }) }).locator('dd');

test("a catalog's page has whole digests to copy, its hold and gate, and its own history", async () => {
  const { add, push, registry, cluster, serve } = await embedded();
  add('main', {
    pollInterval: '1h',
    annotations: { 'catalog-poller/gate': 'manual', 'catalog-poller/hold': 'freeze' },
  });
  const shared = push('shared', '1');
  for (let n = 0; n < 25; n++) add(`other-${n}`, { image: shared });
  await cluster.settle();
  push('main', '2');
  const { url, hook, logged } = await serve();
  await hook(push('shared', '3'));
  await until('the push', () => logged('drift.detected').length === 26);

  const { page, texts } = await visit(`${url}/catalogs/embedded/olm/main`, CLIPBOARD);

  const { digest } = registry.content.manifest('main', 'latest');
  await page.getByRole('button', { name: 'Copy Tag digest' }).press('Enter');
  await expect.poll(() => texts('#said'), SOON).toEqual(['Copied.']);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(digest);
  expect(await fact(page, 'Hold').innerText()).toContain('freeze');
  expect(await fact(page, 'Gate').innerText()).toBe('manual');
  expect(await texts('#history .outcome')).toEqual(['fell behind']);
  await screenshot(page, 'catalog');
  await expectAccessible(page);
  expect((await texts('#history .copy code'))[1]).toBe(digest);

  const overview = await visit(url);
  await expect
    .poll(() => overview.texts('#changes li div'), SOON)
    .toEqual([expect.stringMatching(/^25 catalogs fell behind/), expect.stringMatching(/^olm\/main fell behind/)]);
  const missing = await visit(`${url}/catalogs/embedded/-/main`);
  expect([missing.status, await missing.texts('h1')]).toEqual([404, ['No such catalog']]);
});

test('a roll is dated by its end, and its earlier error is marked as past', async () => {
  const world = await fleetOf({ prod: {} });
  const { cluster } = world.worlds.prod;
  world.push('2');
  cluster.intercept = ({ method, resource }) =>
    method === 'POST' && resource === 'pods'
      ? { status: 403, body: { kind: 'Status', reason: 'Forbidden', message: 'exceeded quota: small' } }
      : undefined;
  await world.sync('prod');
  cluster.intercept = undefined;
  await world.advance(20 * MINUTE);
  expect((await world.sync('prod')).action).toBe('rolled');
  await world.advance(37_000);

  const { url } = await daemonOn(world);
  const { page, texts } = await visit(`${url}/catalogs/prod/olm/main`);

  expect(await texts('#history .when')).toEqual([expect.stringMatching(AT_THE_END)]);
  expect((await texts('#history li'))[0]).toMatch(/rolled.*after 20m\S* behind.*Past error: .*exceeded quota/s);
  expect(await fact(page, 'Last rolled').innerText()).toMatch(AT_THE_END);
  expect(await (await visit(url)).texts('#changes .when')).toEqual(await texts('#history .when'));
});

test('the picture shows which digest is where, its health, and the soak that is left', async () => {
  const afterStaging = { after: ['staging-*'], soak: '1h' };
  const world = await fleetOf({
    dev: {},
    'staging-eu': { after: ['dev'], soak: '10m' },
    'staging-us': { after: ['dev'], soak: '10m' },
    ...{ 'prod-eu': afterStaging, 'prod-us': afterStaging, 'prod-apac': afterStaging },
  });
  const pushed = world.push('2', catalogOf({ widget: ['1.0.0', '2.0.0'] }));
  const [first, second] = [world.first, pushed].map((digest) => digest.slice(7, 19));
  await world.edit('prod-apac', { metadata: { annotations: { 'catalog-poller/hold': 'year-end freeze' } } });
  for (const [minutes, clusters] of [
    [6, ['dev']],
    [12, ['staging-eu', 'staging-us']],
  ]) {
    await world.minutes(minutes);
    expect(clusters.map(world.served)).toEqual(clusters.map(() => '2'));
    for (const cluster of clusters) await world.operator(cluster, 'widget', { version: '2.0.0' });
  }
  await world.minutes(18);
  const { url } = await daemonOn(world);

  const { page, texts } = await visit(url);

  const stages = () => texts('.stages > li');
  const [dev, staging, prod] = await stages();
  expect(dev).toMatch(new RegExp(`^dev\\s+${second} newest\\s+healthy$`));
  expect(staging).toMatch(new RegExp(`^staging-eu staging-us\\s+${second} newest\\s+healthy$`));
  expect(prod).toMatch(
    new RegExp(`prod-eu prod-us\\s+${first}\\s+healthy\\s+4\\dm\\S* of soak left\\s+${second} waits for widget 2.0.0`),
  );
  expect(prod).toMatch(/prod-apac.*Held.*year-end freeze/s);
  expect(await page.locator('progress').evaluate(({ position }) => position)).toBeCloseTo(0.3, 1);
  expect(await texts('figcaption')).toEqual([expect.stringContaining('is on 3 of 6 clusters')]);
  await screenshot(page, 'promotion');
  await expectAccessible(page);
  await page.selectOption('#cluster', 'prod-us');
  await expect.poll(() => texts('.row > a'), SOON).toEqual(['olm/main on prod-us']);
  expect(page.url()).toBe(`${url}/?cluster=prod-us`);

  await world.fail('staging-us');
  await world.operator('staging-us', 'gadget');
  // Production reads what staging's poller has stored, and their first passes race.
  await world.sync('staging-us');
  await page.goto((await daemonOn(world)).url);
  expect((await texts('.row'))[0]).toMatch(/^Operator failed\s+olm\/main on staging-us/);
  expect((await stages())[1]).toMatch(/staging-eu.*healthy.*staging-us.*failed\s+widget failed/s);
  expect((await stages())[2]).toContain('waits for widget 2.0.0, which failed on staging-us');
  expect(await page.locator('progress').count()).toBe(0);
  await screenshot(page, 'incident');

  await page.locator('.box').getByRole('link', { name: 'staging-us' }).click();
  await page.waitForURL(/staging-us/);
  expect(await texts('#operators .row')).toEqual([
    expect.stringMatching(/^failed\s+operators\/widget\s+widget 2\.0\.0\s+operators\/widget failed/),
    expect.stringMatching(/^healthy\s+operators\/gadget\s+gadget 1\.0\.0$/),
  ]);
  expect(await stages()).toHaveLength(3);
  await screenshot(page, 'catalog-failed');
  await expectAccessible(page);
});
