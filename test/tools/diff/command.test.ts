import { expect, test } from 'vitest';
import { pathOrImage } from '../../../lib/hosts/cli/selection.ts';
import { catalogOf, entry, fileOf } from '../../domain/catalog/small-catalog.ts';
import { command, commandOn, temporaryFile } from '../../support/command.ts';
import { deleteManifest } from '../../support/push.ts';
import { diff, directoryOf, imageOf, NEW, OLD, servingOld } from './world.ts';

const outcomes = ({ subscriptions }) => Object.fromEntries(subscriptions.map((item) => [item.namespace, item.outcome]));
const ALL = { olm: 'upgrades', a: 'channel-removed', b: 'needs-approval' };

test('two directories are compared with no cluster', async () => {
  const result = await diff([await directoryOf(OLD), await directoryOf(NEW)]);
  expect(result).toMatchObject({
    status: 1,
    packages: { added: [], removed: [], changed: [] },
    channels: { removed: [{ name: 'beta' }], changed: [{ name: 'stable' }] },
    bundles: { added: [{ name: 'demo.v2.0.0' }], changed: [] },
    heads: [{ channel: 'stable', from: 'demo.v1.0.0', to: 'demo.v2.0.0' }],
  });
  expect(result).not.toHaveProperty('subscriptions');
});

test('order is no difference, an overwritten bundle is one, and invalid content fails even if unchanged', async () => {
  const from = await directoryOf(NEW);
  const copy = structuredClone(NEW);
  copy.bundles.reverse();
  copy.channels[0].entries.reverse();
  expect((await diff([from, await directoryOf(copy)])).status).toBe(0);
  copy.bundles[0].relatedImages = [{ name: 'x', image: 'registry.example.com/x:1' }];
  expect(await diff([from, await directoryOf(copy)])).toMatchObject({
    status: 1,
    bundles: { changed: [{ name: 'demo.v2.0.0' }] },
  });
  const invalid = await directoryOf(catalogOf({ stable: [entry('1.0.0'), entry('2.0.0')] }));
  expect(await diff([invalid, invalid])).toMatchObject({ status: 1, problems: [{ code: 'several-heads' }] });
});

test("a catalog's text stays text", async () => {
  const message = '`` <b>@team</b>\n# Title \u001b[31m|';
  const to = { ...OLD, deprecations: [{ package: 'demo', entries: [{ schema: 'olm.package', name: '', message }] }] };
  const args = ['diff', await directoryOf(OLD), await directoryOf(to)];
  const flat = 'olm.package: `` <b>@team</b> # Title [31m|';
  expect((await command([...args, '-o', 'markdown'])).out).toContain(`- **added** \`demo\`: \`\`\` ${flat} \`\`\`\n`);
  expect(await command(args)).toMatchObject({ status: 1, out: expect.stringContaining(`${flat}\n`) });
});

test.each(['catalgo', 'catalogs/new', './a.b/c', 'index.db', 'index:v1'])('%s is not taken for an image', (typo) => {
  expect(() => pathOrImage(typo)).toThrow('There is no file or directory');
});

test("an image is read through the config file's mirror", async () => {
  const { registry, image } = await servingOld();
  const mirrors = [{ source: `${registry.host}/absent`, mirrors: [`${registry.host}/index`] }];
  const config = await temporaryFile(
    'c.json',
    JSON.stringify({ clusters: [{ name: 'a', mode: 'observe' }], registries: { mirrors } }),
  );
  const args = [`${registry.host}/absent:latest`, `${image}@${imageOf(OLD).digest}`];
  expect(await diff([...args, '--config', config])).toMatchObject({ status: 0, compared: true });
  expect((await diff(args)).status).toBe(2);
});

test('diff NAME gives the changes and the impact, and writes nothing', async () => {
  const world = await servingOld();
  expect((await diff(['main'], world.env)).status).toBe(0);
  world.push(NEW);
  const result = await diff(['main', '-n', 'olm'], world.env);
  expect(result).toMatchObject({
    status: 1,
    bundles: { added: [{ version: '2.0.0' }] },
    verdict: 'harmful',
  });
  expect(outcomes(result)).toEqual(ALL);
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test.each([
  ['a check saw it', true, 1],
  ['nothing is known of it', false, 2],
])('with the running image gone, the impact is still given: %s', async (_, seen, status) => {
  const world = await servingOld();
  if (seen) await world.pass();
  world.push(NEW);
  await deleteManifest(world.registry.url, 'index', imageOf(OLD).digest);
  const result = await diff(['main'], world.env);
  expect(result).toMatchObject({ status, compared: false });
  expect(result.notes[0]).toMatch(/no content diff.*is gone/);
  expect(await diff(['main', '--fail-on', 'harm'], world.env)).toMatchObject({ status: 2, complete: false });
  expect(outcomes(result)).toEqual(ALL);
});

test("a namespace's administrator is told what could not be seen", async () => {
  const world = await servingOld();
  world.push(NEW);
  const as = async (rule) => ({ KUBECONFIG: await world.writeKubeconfig(world.cluster.addUser('tenant', [rule])) });
  const partial = await diff(['main', '-n', 'olm'], await as({ namespaces: ['olm'] }));
  expect(outcomes(partial)).toEqual({ olm: 'upgrades' });
  expect(partial).toMatchObject({ status: 1, notes: expect.arrayContaining([expect.stringContaining('outside olm')]) });
  const gated = await diff(['main', '-n', 'olm', '--fail-on', 'harm'], await as({ namespaces: ['olm'] }));
  expect(gated).toMatchObject({ status: 2, verdict: 'unknown' });

  const blind = await diff(['main'], await as({ resources: ['catalogsources', 'pods', 'subscriptions'] }));
  expect(blind).toMatchObject({ status: 2, compared: true });
  expect(blind).not.toHaveProperty('subscriptions');
});

test('a pinned catalog is compared with the tag that it followed', async () => {
  const world = await servingOld();
  expect((await commandOn(world, ['pin', 'main'], world.env)).status).toBe(0);
  await world.advance(60_000);
  world.push(NEW);
  expect(await diff(['main'], world.env)).toMatchObject({
    status: 1,
    bundles: { added: [{ version: '2.0.0' }] },
    notes: expect.arrayContaining([expect.stringContaining('pinned')]),
  });
});

test('a side of which nothing can be read is not compared', async () => {
  const [good, broken] = [await directoryOf(NEW), await temporaryFile('index.db', 'SQLite format 3\0junk')];
  expect(await diff([broken, good])).toMatchObject({
    status: 2,
    compared: false,
    packages: { added: [] },
    notes: [expect.stringContaining('index.db')],
  });
  expect(await diff([good, broken])).toMatchObject({
    status: 1,
    compared: false,
    packages: { removed: [] },
    problems: [{ code: 'unparsable-file' }],
  });
});

test("a channel's properties are compared, and a bundle that OLM may no longer install is called deprecated", async () => {
  const text = fileOf(NEW)
    .replace('"entries":', '"properties":[{"type":"example.note","value":1}],"entries":')
    .replace('[{"type":"olm.package"', '[{"type":"olm.deprecated","value":{}},{"type":"olm.package"');
  expect(await diff([await directoryOf(NEW), await temporaryFile('catalog.json', text)])).toMatchObject({
    channels: { changed: [{ name: 'stable', changes: ['properties'] }] },
    bundles: { changed: [{ name: 'demo.v1.0.0', changes: [expect.stringMatching(/^deprecated/)] }] },
  });
});

test.each([
  [['main', '-f', 'x'], 'both the old and the new content'],
  [['main', '--catalog', 'x'], 'both the old and the new content'],
  [['./dir', '--to', '.'], "not a catalog's name"],
  [['main', '--to', 'catalgo'], 'no file or directory'],
  [['main', '--fail-on', 'change'], 'choices are harm'],
  [['.', '.', '--to', '.'], 'named twice'],
  [['.', '.', '-f', 'x'], '--catalog NAME'],
  [['.', '.', '--catalog', 'main'], 'Add -f'],
  [['.', '.', '--check-images'], 'Add -f'],
  [['.', '.', '-n', 'olm'], 'uses no cluster'],
  [['.', '.', '-f', 'x', '--catalog', 'main', '--context', 'a'], 'uses no cluster'],
  [['.', '.', '-f', 'x', '--catalog', 'a/main', '-n', 'b'], 'it must name the same namespace'],
])('diff %j is bad usage', async (args, message) => {
  expect(await command(['diff', ...args])).toMatchObject({ status: 2, out: '', err: expect.stringContaining(message) });
});
