import { expect, test } from 'vitest';
import { catalogOf } from '../../lib/demo/operator-catalog.ts';
import { daemonOn } from '../hosts/daemon/on-fleet.ts';
import { fleetOf } from '../reconcile/promotion/fleet.ts';
import { expectAccessible, expectRefreshed, SOON, screenshot, withBrowser } from './visit.ts';

const visit = withBrowser();
const flat = (texts) => texts.map((text) => text.replace(/\s+/g, ' ').trim());

/** Staging has run widget 2.0.0 for 18 minutes of an hour's soak. big-widget runs on staging, and has failed on prod-1. */
async function soaking(productions) {
  const names = Array.from({ length: productions }, (_, n) => `prod-${n + 1}`);
  const others = { 'big-widget': ['1.0.0'] };
  const world = await fleetOf(
    { staging: {}, ...Object.fromEntries(names.map((name) => [name, { after: ['staging'], soak: '1h' }])) },
    { packages: { widget: ['1.0.0'], ...others } },
  );
  await world.operator('staging', 'big-widget');
  await world.fail('prod-1', 'big-widget', '1.0.0');
  world.push('2', catalogOf({ widget: ['1.0.0', '2.0.0'], ...others }));
  await world.minutes(6);
  await world.operator('staging', 'widget', { version: '2.0.0' });
  await world.minutes(18);
  return (await daemonOn(world)).url;
}

test('up to six clusters have a column each, and the filter puts an exact name first', async () => {
  const url = await soaking(5);
  const { page, texts, problems } = await visit(url);

  await page.getByRole('link', { name: 'Operators', exact: true }).click();
  await page.waitForURL(`${url}/operators`);

  expect(await texts('h1')).toEqual(['1 operator has failed']);
  expect(await texts('thead th')).toEqual(['Operator', 'staging', 'prod-1', 'prod-2', 'prod-3', 'prod-4', 'prod-5']);
  expect(await texts('tbody th')).toEqual(['big-widget', 'widget']);
  expect(flat(await texts('tbody tr:first-child td')).slice(1, 3)).toEqual(['1.0.0 failed', 'not installed']);
  const [staging, , production] = flat(await texts('tbody tr:last-child td'));
  expect(staging).toMatch(/^2\.0\.0 healthy 4\dm\S* of soak left$/);
  expect(production).toMatch(/^1\.0\.0 healthy → 2\.0\.0 .* 4\dm\S* of soak left upstream$/);
  await screenshot(page, 'operators');
  await expectAccessible(page);

  await page.fill('#q', 'widget');
  await expect.poll(() => texts('tbody th'), SOON).toEqual(['widget', 'big-widget']);
  await page.selectOption('#state', 'failed');
  await expect.poll(() => texts('.matrix th'), SOON).toEqual(['Operator', 'prod-1', 'big-widget']);
  expect(page.url()).toBe(`${url}/operators?q=widget&state=failed`);
  await expectRefreshed(page);
  await page.fill('#q', 'nothing');
  await expect.poll(() => texts('.empty'), SOON).toEqual(['No operator matches. Show all']);
  expect(problems).toEqual([]);
});

test("more clusters share boxes, and an operator's page has its history", async () => {
  const url = await soaking(7);

  const { page, texts, problems } = await visit(`${url}/operators`);

  expect(await texts('.operator h3')).toEqual(['big-widget', 'widget']);
  const boxes = flat(await texts('.box'));
  expect(boxes[0]).toBe('prod-1 1.0.0 failed');
  expect(boxes).toContainEqual(expect.stringMatching(/^staging 2\.0\.0 healthy 4\dm\S* of soak left$/));
  expect(boxes).toContainEqual(expect.stringMatching(/^\d clusters .*1\.0\.0 healthy → 2\.0\.0 .*soak left upstream$/));
  await screenshot(page, 'operators-boxes');
  await page.locator('.box summary').click();
  await expectRefreshed(page);
  expect(await texts('.box details p')).toEqual([
    expect.stringMatching(/prod-2, prod-3, prod-4, prod-5, prod-6, prod-7$/),
  ]);
  await expectAccessible(page);

  await page.selectOption('#cluster', 'prod-7');
  await expect.poll(() => texts('.matrix th'), SOON).toEqual(['Operator', 'prod-7', 'widget']);
  await page.selectOption('#cluster', '');
  await expect.poll(() => texts('.operator h3'), SOON).toEqual(['big-widget', 'widget']);

  await page.getByRole('link', { name: 'widget', exact: true }).click();
  await page.waitForURL(`${url}/operators/widget`);
  expect(await texts('#installs tbody tr')).toHaveLength(8);
  await screenshot(page, 'operator');
  await expectAccessible(page);
  await page.selectOption('#cluster', 'staging');
  await expect
    .poll(async () => flat(await texts('#history li')), SOON)
    .toEqual([
      expect.stringMatching(/^2030-01-01 00:0\d:\d\d UTC \(1\dm\S* ago\) 2\.0\.0 on staging .*still in place/),
      expect.stringMatching(/ 1\.0\.0 on staging in operators, until 2030-01-01 00:0\d:\d\d UTC/),
    ]);
  expect(problems).toEqual([]);
});
