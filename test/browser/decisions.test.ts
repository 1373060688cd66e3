import { expect, test } from 'vitest';
import { catalogOf } from '../../lib/demo/operator-catalog.ts';
import { subscribe } from '../../lib/demo/operator-stand-in.ts';
import { daemonOn } from '../hosts/daemon/on-fleet.ts';
import { fleetOf } from '../reconcile/promotion/fleet.ts';
import { CLIPBOARD, copied, expectAccessible, expectRefreshed, paste, SOON, screenshot, withBrowser } from './visit.ts';
import { demoFleet } from './worlds.ts';

const visit = withBrowser();
/** The demo's daemon looks at a catalog's operators once a minute. */
const NEXT_CHECK = { ...SOON, timeout: 120_000 };
const DEMO_LIMIT_MS = 300_000;
const flat = (texts) => texts.map((text) => text.replace(/\s+/g, ' ').trim());

test(
  'demo --serve puts its releases first, and each page can be read and touched, with nothing from outside',
  async () => {
    const { url, stop } = await demoFleet();

    const { page, texts, requests, problems, headers } = await visit(`${url}/`);

    expect(await texts('h1')).toEqual(['2 releases wait for a person']);
    expect((await texts('h2'))[0]).toBe('Waiting for a person 2');
    expect(flat(await texts('.decision summary'))).toEqual([
      expect.stringMatching(/^Awaiting approval Catalog olm\/platform on prod-eu, prod-us Harm to 1 of 3/),
      expect.stringMatching(/^Awaiting approval InstallPlan for gateway 1\.5\.0 in gateway on prod-eu/),
    ]);
    expect(flat(await texts('.changes tbody tr'))).toEqual([
      expect.stringMatching(/^reports .*stays at 0\.9\.0 Package removed/),
      expect.stringMatching(
        /^database .*2\.3\.0 → 3\.0\.0 Major version [Pp]roven Ran healthy for 2h\S* on staging\. None$/,
      ),
      expect.stringMatching(/^widget .*1\.0\.0 → 1\.1\.0 [Pp]roven .*get, list, watch configmaps/),
      expect.stringMatching(/^gateway .*1\.4\.0 → 1\.5\.0 Gains admin [Uu]ntested .*Admin: escalate clusterroles/),
    ]);
    expect(await page.locator('form').getAttribute('method')).toBe(null);
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'; style-src 'sha256-\S+; script-src 'sha256-/,
    );
    expect({ requests: [...new Set(requests)], problems }).toEqual({ requests: [`${url}/`], problems: [] });
    const end = await page.locator('#catalogs-heading').boundingBox();
    await screenshot(page, 'status-page', { clip: { x: 0, y: 0, width: 1120, height: end.y - 4 } });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);

    const touch = await visit(url, { hasTouch: true });
    const sides = [];
    for (const path of ['/', '/operators', '/operators/widget', '/catalogs/prod-eu/olm/platform']) {
      await touch.page.goto(url + path);
      await screenshot(touch.page, `demo${path.replaceAll('/', '-')}`);
      await expectAccessible(touch.page);
      expect(await touch.page.locator('#content').innerText()).not.toMatch(/\dT\d\d:\d\d/);
      for (const button of await touch.page.getByRole('button', { name: /^Copy/ }).all()) {
        const { width, height } = await button.boundingBox();
        sides.push(width, height);
      }
    }
    expect(sides.length).toBeGreaterThan(20);
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
    expect(await stop('SIGINT')).toBe(0);
  },
  DEMO_LIMIT_MS,
);

test(
  'the copied commands approve a catalog and a plan, and the page says who approved them',
  async () => {
    const { url, env } = await demoFleet();
    const { page, texts, problems } = await visit(url, CLIPBOARD);

    await paste(await copied(page, 'approve the plan in gateway on prod-eu'), env);
    await paste(await copied(page, 'approve olm/platform on prod-eu'), env);

    const origins = async () => flat(await texts('.row:has(.origin)'));
    await expect
      .poll(origins, NEXT_CHECK)
      .toEqual([expect.stringMatching(/olm\/platform on prod-eu .*Approved by \S+ at .* UTC \(\S+ ago\)\.$/)]);
    await expect
      .poll(() => texts('.decision .command code'), NEXT_CHECK)
      .toEqual([expect.stringMatching(/^catalog-poller approve olm\/platform sha256:\w{64} --cluster prod-us$/)]);
    await paste(`${await copied(page, 'approve olm/platform on prod-us')} --reason 'ticket 4711'`, env);
    await expect.poll(origins, NEXT_CHECK).toContainEqual(expect.stringMatching(/on prod-us .*: ticket 4711$/));
    await expectRefreshed(page);
    const [approver] = await texts('.origin b');
    await page.fill('#q', approver);
    await expect.poll(() => texts('.row > a'), SOON).toHaveLength(2);
    await page.fill('#q', 'ticket 4711');
    await expect.poll(() => texts('.row > a'), SOON).toEqual(['olm/platform on prod-us']);

    await page.goto(`${url}/operators/gateway`);
    await expect
      .poll(async () => flat(await texts('#history li > div')), NEXT_CHECK)
      .toEqual([
        expect.stringMatching(new RegExp(`^1\\.5\\.0 on prod-eu .*still in place Approved by ${approver}\\.`)),
        expect.stringMatching(/^1\.4\.0 on prod-eu .*until .* Approved without the poller\.$/),
      ]);
    await screenshot(page, 'approved');
    await expectAccessible(page);
    expect(problems).toEqual([]);
  },
  DEMO_LIMIT_MS,
);

test('a card hides none of many changes, and puts harm first', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'widget', 'y-jumps', 'z-removed'];
  const each = (channel) => Object.fromEntries(names.map((name) => [name, channel]));
  const world = await fleetOf({ prod: {} }, { packages: each(['1.0.0']) });
  for (const name of names.slice(0, -1)) await world.operator('prod', name);
  // In the others' namespace, a removed package would stop their upgrades too.
  const sweep = subscribe(world.worlds.prod.cluster, {
    ...{ namespace: 'apart', name: 'z-removed', catalog: { namespace: 'olm', name: 'main' } },
    ...{ offeredBy: () => ['1.0.0'], imageOf: () => null },
  });
  await sweep(world.clock.now());
  await world.edit('prod', { metadata: { annotations: { 'catalog-poller/gate': 'manual' } } });
  const { 'z-removed': _removed, ...kept } = each(['1.0.0', '1.1.0']);
  const digest = world.push('2', catalogOf({ ...kept, 'y-jumps': ['1.0.0', '9.0.0'] }));

  const { page, texts } = await visit((await daemonOn(world)).url);

  const operators = await texts('.changes tbody th a');
  expect([operators[0], operators.toSorted()]).toEqual(['z-removed', names]);
  expect(flat(await texts('.changes tbody tr'))).toContainEqual(
    expect.stringMatching(/^y-jumps .*1\.0\.0 → 9\.0\.0 Major version/),
  );
  expect(await texts('.decision .command code')).toEqual([expect.stringContaining(`approve olm/main ${digest}`)]);
  await expectAccessible(page);
});
