import { expect, test } from 'vitest';
import { serving } from './locked.ts';

const short = (digest) => digest.slice(7, 19);
const refused = (text) => ({ status: 2, out: '', err: expect.stringContaining(text) });
const NOW = ['--now', '--reason', 'CVE fix'];

test('each approval is one patch that says who, when and why', async () => {
  const world = await serving({ gate: 'manual' });
  const digest = world.push('2.0.0');
  await world.sync();

  const { items, err } = await world.run('approve', 'main', '--reason', 'reviewed', '-o', 'json');
  const first = JSON.parse(world.annotation('approval'));
  await world.advance(1000);
  await world.run('approve', 'main');

  expect(err).toBe('');
  expect(items).toMatchObject([{ cluster: 'embedded', namespace: 'olm', name: 'main', approved: digest }]);
  expect(items[0].message).toMatch(/may roll it\. Impact:/);
  expect(first).toEqual({ digest, at: expect.any(String), by: expect.any(String), reason: 'reviewed', now: false });
  expect(JSON.parse(world.annotation('approval')).at).not.toBe(first.at);
  expect(
    world.cluster.requests.filter(
      (one) => one.verb === 'patch' && one.body.metadata?.annotations?.['catalog-poller/approved'],
    ),
  ).toHaveLength(2);
  await world.sync();
  expect(world.served()).toBe('2.0.0');
});

test('it warns if the API server does not name the caller', async () => {
  const world = await serving();
  world.cluster.intercept = ({ path }) => (path.includes('selfsubjectreviews') ? { status: 403 } : undefined);
  expect(await world.run('approve', 'main')).toMatchObject({ status: 0, err: expect.stringContaining('names nobody') });
});

test.each([
  ['the one that was held', () => []],
  ['a short one', (digest) => [short(digest)]],
  ['a whole one', (digest) => [digest]],
])('a locked catalog takes a digest that the tag has left: %s', async (_, argumentsFor) => {
  const world = await serving({ gate: 'manual' });
  const reviewed = world.push('2.0.0');
  await world.sync();
  world.push('3.0.0');

  const { out } = await world.run('approve', 'main', ...argumentsFor(reviewed));

  expect(out).toMatch(/may roll it.*stays on it until you approve another digest, because its gate is manual/);
  await world.sync();
  expect(world.served()).toBe('2.0.0');
});

test('it works while the tag is gone', async () => {
  const world = await serving({ gate: 'manual' });
  const digest = world.push('2.0.0');
  world.registry.content.delete('index', 'latest');

  expect(await world.run('approve', 'main')).toMatchObject(refused('you named no digest'));
  expect((await world.run('approve', 'main', digest)).out).toContain('may roll it');
  await world.sync();
  expect(world.served()).toBe('2.0.0');
});

test('an absent, unknown or ambiguous digest is refused', async () => {
  const world = await serving();
  const twins = ['0', '1'].map((last) => `sha256:${'a'.repeat(63)}${last}`);
  const stretches = twins.map((digest) => ({
    digest,
    from: '2029-01-01T00:00:00Z',
    cause: 'roll',
    by: null,
    reason: null,
  }));
  const catalog = { kind: 'CatalogSource', namespace: 'olm', name: 'main' };
  await world.overwrite('served.catalogsource.olm.main', {
    'served.json': JSON.stringify({ format: 1, catalog, stretches }),
  });

  expect(await world.run('approve', 'main', twins[0])).toMatchObject(refused('The registry lacks'));
  expect(await world.run('approve', 'main', 'b'.repeat(12))).toMatchObject(refused('Give the whole digest'));
  expect(await world.run('approve', 'main', 'a'.repeat(12))).toMatchObject(refused(twins.join(' or ')));
  expect(world.annotation('approved')).toBeUndefined();
});

test("with a state that can't be read, the digest must be named", async () => {
  const world = await serving({ gate: 'manual' });
  const digest = world.push('2.0.0');
  await world.overwrite('catalogsource.olm.main', { 'state.json': '{' });
  expect(await world.run('approve', 'main')).toMatchObject(refused('name the digest'));
  expect((await world.run('approve', 'main', short(digest))).status).toBe(0);
});

test('an unlocked catalog is pointed to lock', async () => {
  const world = await serving({ gate: 'manual' }, { locked: false });
  world.push('2.0.0');
  expect(await world.run('approve', 'main', world.first)).toMatchObject(refused('run `catalog-poller lock olm/main`'));
  expect((await world.run('hold', 'main')).err).toContain('Locking the catalog stops both');
});

test.each([true, false])('--now passes a delay, but no hold (locked: %s)', async (locked) => {
  const world = await serving({ 'roll-after': '24h' }, { locked });
  world.push('2.0.0');
  await world.sync();

  expect(await world.run('approve', 'main', '--now', '--reason', ' ')).toMatchObject(refused('--reason'));
  expect((await world.run('approve', 'main')).out).toMatch(/--now.*rollAfter delay/);
  expect((await world.run('hold', 'main', '--reason', 'audit')).err === '').toBe(locked);
  expect((await world.run('approve', 'main', ...NOW)).out).toMatch(
    /does not roll yet\..* Why the roll waits: .*is on hold \(audit\)/,
  );
  await world.sync();
  expect(world.served()).toBe('1.0.0');

  await world.run('resume', 'main');
  await world.sync();
  expect(world.served()).toBe('2.0.0');
  expect((await world.run('history', '--served', '-o', 'json')).items.at(-1)).toMatchObject({
    cause: 'emergency',
    reason: 'CVE fix',
  });
});

test('it promises no roll in mode observe, under a pin, or to what serves', async () => {
  const world = await serving({ mode: 'observe' });
  const digest = world.push('2.0.0');
  expect((await world.run('approve', 'main')).out).toContain(
    `set spec.image to ${world.registry.host}/index@${digest}`,
  );
  expect((await world.run('approve', 'main', world.first)).out).toContain('locked on that digest already');
  const pinned = `${world.registry.host}/index@${world.first}`;
  await world.annotate({ mode: null, pinned: JSON.stringify({ original: pinned, pinned }) });
  expect((await world.run('approve', 'main', digest)).out).toContain('not rolled before unpin');
});

test('it replaces a damaged approval, and refuses a bad follow', async () => {
  const world = await serving({ gate: 'manual', approval: '{' });
  world.push('2.0.0');
  expect((await world.run('approve', 'main')).out).toContain('may roll it');
  await world.annotate({ follow: 'example.com/other:latest' });
  expect(await world.run('approve', 'main')).toMatchObject(refused('another repository'));
});
