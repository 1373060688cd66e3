import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { until } from '../scenarios/world/until.ts';
import { expectRefreshed, withBrowser } from './visit.ts';
import { embedded } from './worlds.ts';

const visit = withBrowser();

test('the last catalogs of a shared roll join the others, and the page stays live', async () => {
  const { add, push, registry, cluster, serve } = await embedded();
  const image = push('shared', '1');
  const late = ['team-0', 'team-1'];
  for (let n = 0; n < 8; n++) {
    const hold = late.includes(`team-${n}`) && { 'catalog-poller/hold': 'freeze' };
    add(`team-${n}`, { image, annotations: { 'catalog-poller/mode': 'roll', ...hold } });
  }
  add('fixed', { image: image.replace(/:latest$/, `@${registry.content.manifest('shared', 'latest').digest}`) });
  await cluster.settle();
  push('shared', '2');
  const { url, hook } = await serve();
  const untilTally = (text) => until(text, async () => (await (await fetch(url)).text()).includes(`>${text}</a>`));
  await untilTally('6 in sync');
  const { page, texts, problems } = await visit(url);
  expect(await texts('.tally a')).toEqual(['2 held', '6 in sync', '1 skipped']);
  await page.getByRole('link', { name: 'olm/team-1', exact: true }).focus();
  // The page must see the roll end in one step, as it does when the last catalogs are quick.
  await page.route('**/*', (route) => route.abort());

  for (const name of late)
    await cluster.request('PATCH', `/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/${name}`, {
      metadata: { annotations: { 'catalog-poller/hold': null } },
    });
  await hook(image);
  await untilTally('8 in sync');
  await page.unroute('**/*');

  await expectRefreshed(page);
  expect(problems.filter((one) => !one.includes('ERR_FAILED'))).toEqual([]);
  expect(await texts('.tally a')).toEqual(['8 in sync', '1 skipped']);
  expect([await texts('.banner'), await texts(':focus')]).toEqual([[], ['olm/team-1']]);
});

/** A blank page with the function `show`, which updates it to some markup. */
async function blank() {
  const entry = fileURLToPath(new URL('../../lib/hosts/daemon/page/browser/update.ts', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'script' });
  const { page, texts } = await visit('about:blank');
  await page.setContent('<div id="content"></div>');
  await page.addScriptTag({
    content: `${outputFiles[0].text}
      const parse = (markup) => new DOMParser().parseFromString('<div id="content">' + markup + '</div>', 'text/html');
      const show = (markup) => script.update(parse(markup));`,
  });
  return { page, texts, show: (markup) => page.evaluate((one) => show(one), markup) };
}

test('any page becomes any other, even if ids move, nest the other way or repeat', async () => {
  const { page } = await blank();
  const { nodes } = fc.letrec((tie) => ({
    nodes: fc.array(tie('node'), { maxLength: 5 }).map((all) => all.join('')),
    node: fc.oneof({ maxDepth: 4 }, fc.constantFrom('x', 'y'), tie('element'), tie('element')),
    element: fc
      .tuple(
        fc.constantFrom('div', 'section'),
        fc.constantFrom('', '', ...[...'abcdefgh'].map((id) => `id="${id}"`)),
        fc.constantFrom('', 'class="good"', 'class="bad" hidden'),
        tie('nodes'),
      )
      .map(([tag, id, attributes, children]) => `<${tag} ${id} ${attributes}>${children}</${tag}>`),
  }));

  const wrong = await page.evaluate(
    (all) =>
      all.filter((markup) => {
        show(markup);
        return !document.getElementById('content').isEqualNode(parse(markup).getElementById('content'));
      }),
    fc.sample(nodes, { numRuns: 1000, seed: 1 }),
  );

  expect(wrong).toEqual([]);
});

test("the focus stays with its own command when another cluster's goes", async () => {
  const { page, texts, show } = await blank();
  const commands = (...names) => names.map((name) => `<p><code>${name}</code><button>Copy</button></p>`).join('');
  await show(commands('eu', 'us', 'apac'));
  await page.locator('button').nth(1).focus();

  await show(commands('us', 'apac'));

  expect(await texts('p:focus-within code')).toEqual(['us']);
});

test("the filter gains the daemon's new choices, and keeps what was typed and chosen", async () => {
  const { page, show } = await blank();
  const form = (q, options) => `<form id="filter"><input id="q" value="${q}"><select>${options}</select></form>`;
  await show(form('', '<option>eu</option><option>us</option>'));
  await page.selectOption('select', 'us');
  await page.locator('#q').pressSequentially('widet');
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);

  await show(form('wi', '<option selected>apac</option><option>eu</option><option>us</option>'));
  await page.keyboard.type('g');

  expect([await page.inputValue('#q'), await page.inputValue('select')]).toEqual(['widget', 'us']);
  expect(await page.locator('option').count()).toBe(3);
});
