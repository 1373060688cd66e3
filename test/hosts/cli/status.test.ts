import { expect, test } from 'vitest';
import { serving } from './locked.ts';

async function withFourMore(world) {
  for (const name of ['a', 'b', 'c', 'd.e']) world.add(name);
  await world.advance();
  return (await world.run('status')).out;
}

test('controls that are not enforced get a note, which many catalogs share', async () => {
  const world = await serving({ 'roll-after': '1h' }, { locked: false });
  expect(await world.run('status')).toMatchObject({ status: 0, out: expect.stringContaining('lock olm/main') });
  const out = await withFourMore(world);
  expect(out.match(/ in-sync .* no$/gm)).toHaveLength(5);
  expect(out.match(/not enforced/g)).toHaveLength(1);

  world.push('2.0.0');
  const behind = (await world.run('status')).out;
  expect(
    behind.match(/^olm\/\S+: The catalog is not rolled, because .*Z\. The tag has moved to \w+, [^.]* \w{12}\.$/gm),
  ).toHaveLength(5);
  expect(behind.match(/not enforced/g)).toHaveLength(1);
});

test('a lost digest gets one note, which names every catalog', async () => {
  const world = await serving({ hold: 'audit' });
  await withFourMore(world);
  await world.sync();
  world.push('2.0.0');
  world.registry.content.delete('index', world.first);
  const { out, status } = await world.run('status');
  expect(status).toBe(1);
  expect(out.match(/^.*no longer has/gm)).toEqual([expect.stringMatching(/^(olm\/\S+[,:] ){5}/)]);
});

test("a locked catalog's detail compares its spec with its tag", async () => {
  const world = await serving({ gate: 'manual' });
  const digest = world.push('2.0.0');
  const { out } = await world.run('status', 'main');
  expect(Object.fromEntries(out.split('\n').map((line) => line.split(/: {2,}/)))).toMatchObject({
    Follows: `${world.registry.host}/index:latest`,
    'Spec digest': world.first,
    'Spec config': expect.stringContaining('sha256:'),
    Comparison: expect.stringContaining("the spec's and the tag's digests differ"),
    Target: digest,
    'Waiting for': expect.stringContaining('manual gate'),
    Enforced: 'yes',
  });
});

test.each([
  [{ hold: 'freeze; ask ops' }, /is on hold \(freeze; ask ops\)$/m],
  [{ window: '0 22 * * 6; 4h; UTC' }, / {2}it waits for its window \(0 22 \* \* 6; 4h; UTC\), and rolls at \S+Z$/m],
  [{ gate: 'manual' }, / {2}its manual gate awaits an approval$/m],
])('with %j, the column WAITING FOR has the whole cause and no next step', async (controls, cell) => {
  const world = await serving(controls);
  world.push('2.0.0');
  const [, row] = (await world.run('status')).out.split('\n');
  expect(row).toMatch(cell);
});

test('a message names a hold once, whether or not a digest waits for it', async () => {
  const world = await serving({ hold: 'audit' });
  expect((await world.sync()).message.match(/on hold/g)).toHaveLength(1);
  world.push('2.0.0');
  expect((await world.sync()).message.match(/on hold/g)).toHaveLength(1);
});

test('a shared note advises no lock if one of its catalogs would refuse it', async () => {
  const world = await serving({ 'roll-after': '1h' }, { locked: false });
  const annotations = { 'olm.catalogImageTemplate': 'registry.example/index:v{kube_major_version}' };
  const path = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main';
  await world.cluster.request('PATCH', path, { metadata: { annotations } });
  const out = await withFourMore(world);
  expect(out).toContain('what to do about each catalog, run `catalog-poller status NAMESPACE/NAME`');
  expect(out).not.toContain('catalog-poller lock');
  expect((await world.run('status', 'olm/main')).out).toContain("This catalog can't be locked");
});
