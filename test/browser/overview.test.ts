import { expect, test } from 'vitest';
import { expectAccessible, expectRefreshed, SOON, screenshot, withBrowser } from './visit.ts';
import { embedded } from './worlds.ts';

const visit = withBrowser();

test('text from the cluster and the address stays text, however long', async () => {
  const { add, push, cluster, serve } = await embedded();
  const markup = `"></p><img src=x onerror=alert(1)><script>alert(1)</script>&amp;${'w'.repeat(90)}`;
  add('held', { pollInterval: '1h', annotations: { 'catalog-poller/hold': markup } });
  add('odd', { image: '<b>not an image</b>' });
  await cluster.settle();
  push('held', '2');
  const { url } = await serve();
  const typed = encodeURIComponent(markup);

  for (const [path, shown] of [
    ['/', markup],
    ['/', '<b>not an image</b>'],
    ['/catalogs/embedded/olm/held', markup],
    [`/catalogs/embedded/olm/${typed}`, markup],
    [`/?q=${typed}&cluster=${typed}&state=${typed}`, markup],
  ]) {
    const { page } = await visit(url + path);
    expect(await page.locator('main').textContent()).toContain(shown);
    expect(await page.locator('img, main script').count()).toBe(0);
    await expectAccessible(page);
  }
});

test('a lock, a control that is not enforced and a lost digest each show', async () => {
  const { registry, cluster, add, push, serve } = await embedded();
  const annotations = { 'catalog-poller/follow': 'latest', 'catalog-poller/hold': 'freeze' };
  const digestOf = (name) => registry.content.manifest(name, 'latest').digest;
  for (const name of ['locked', 'lost'])
    add(name, { image: push(name, '1').replace(/:latest$/, `@${digestOf(name)}`), annotations });
  add('open', { annotations: { 'catalog-poller/gate': 'manual' } });
  await cluster.settle();
  registry.content.delete('lost', digestOf('lost'));
  push('lost', '2');

  const { texts } = await visit((await serve()).url);

  expect(await texts('h1')).toEqual(['1 catalog needs attention']);
  expect(await texts('#catalogs .row .badge')).toEqual(['Digest missing', 'In sync', 'In sync']);
  const [, locked, open] = await texts('.facts');
  expect(locked).toContain('locked');
  expect(locked).not.toContain('not enforced');
  expect(open).toContain('not enforced');
});

test("a registry's outage is said once, below the catalogs that are down", async () => {
  const { registry, cluster, add, push, serve } = await embedded();
  for (let n = 0; n < 40; n++) add(`team-${n}`);
  for (const name of ['zeta', 'yota', 'xi']) add(name, { image: push(`${name}-broken`, '1', { behaviour: 'crash' }) });
  await cluster.settle();
  registry.intercept = () => ({ status: 503 });

  const { page, texts } = await visit((await serve()).url);

  expect(await texts('.row > a')).toEqual(['olm/xi', 'olm/yota', 'olm/zeta']);
  expect(await texts('#catalogs .row .badge')).toEqual(Array(3).fill('Not serving'));
  expect(await texts('#catalogs summary')).toEqual([expect.stringMatching(/Check failed\s+40 catalogs.*503/s)]);
  expect((await page.locator('#catalogs').textContent()).match(/\b503\b/g)).toHaveLength(1);
  expect(await texts('#preflight')).toEqual([
    expect.stringMatching(/^Preflight at .* UTC \(\S+ ago\): 1 check would fail$/),
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(1000);
  await screenshot(page, 'outage');
  await expectAccessible(page);
  expect(await texts('.row > a')).toHaveLength(43);
});

test('the filter is kept in the address, and works by keyboard, by touch and without JavaScript', async () => {
  const { add, push, cluster, serve } = await embedded();
  for (const name of ['red', 'green', 'blue']) add(name);
  await cluster.settle();
  push('blue', '2');
  const { url } = await serve();

  const { page, texts } = await visit(url);
  for (let presses = 0; presses < 9 && !(await page.locator('#q:focus').count()); presses++)
    await page.keyboard.press('Tab');
  await page.keyboard.type('GRE');
  await expect.poll(() => texts('.row > a'), SOON).toEqual(['olm/green']);
  expect(page.url()).toBe(`${url}/?q=GRE`);
  expect(await texts('h1')).toEqual(['1 catalog needs attention']);
  await page.reload();
  expect([await page.inputValue('#q'), await texts('.row > a')]).toEqual(['GRE', ['olm/green']]);
  await page.focus('#state');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.waitForURL(`${url}/catalogs/embedded/olm/green`);

  const phone = await visit(url, { hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } });
  await phone.page.getByRole('link', { name: '1 behind' }).tap();
  await phone.page.waitForURL(`${url}/?state=behind`);
  await phone.page.locator('.row > a').tap();
  await phone.page.waitForURL(`${url}/catalogs/embedded/olm/blue`);

  const plain = await visit(url, { javaScriptEnabled: false });
  expect(await plain.texts('.row > a')).toHaveLength(3);
  await plain.page.selectOption('#state', 'in-sync');
  await plain.page.fill('#q', 'red');
  await plain.page.getByRole('button', { name: 'Filter' }).click();
  await plain.page.waitForURL(`${url}/?q=red&state=in-sync`);
  expect(await plain.texts('.row > a')).toEqual(['olm/red']);
});

test('a cluster with no catalogs says what to check', async () => {
  const { page, texts } = await visit((await (await embedded()).serve()).url);

  expect(await texts('h1')).toEqual(['No catalogs']);
  expect(await page.locator('main').innerText()).toContain('No catalog is in scope');
});

test('a wrong address has a way back', async () => {
  const { add, serve } = await embedded();
  add('main');
  const { url } = await serve();

  for (const [path, title, link, target] of [
    ['/operator/widget', 'No such page', 'the overview', '/'],
    ['/catalogs/embedded/typo/main', 'No such catalog', 'Search for that name', '/?q=main'],
    ['/operators/widget', 'No such operator', 'see all operators', '/operators'],
  ]) {
    const { page, texts, status } = await visit(url + path);
    expect([status, await texts('h1')]).toEqual([404, [title]]);
    await screenshot(page, title.toLowerCase().replaceAll(' ', '-'));
    await expectAccessible(page);
    await expectRefreshed(page);
    await page.getByRole('link', { name: link }).click();
    await page.waitForURL(url + target);
  }
});
