import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { connect } from '../../../lib/hosts/cli/connect.ts';
import { Board } from '../../../lib/hosts/daemon/board.ts';
import { createApp } from '../../../lib/hosts/daemon/routes.ts';
import { estateOf } from '../../reconcile/promotion/estate.ts';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';
import { KEY, trusting } from '../../reconcile/signatures/signed-team.ts';
import { rule } from '../../support/bundles.ts';
import { commandOn, temporaryFile } from '../../support/command.ts';
import { signaturesIn } from '../../support/signatures.ts';
import { pageOn, pagesOf, parsed, runPrinted, short } from './page-reader.ts';

const PROD = '/catalogs/prod/olm/main';
const AFTER = { staging: {}, prod: { after: ['staging'], soak: '10m' } };
const GATE = { gate: 'manual' };

function annotate({ worlds }, on, settings, v1 = false) {
  const path = v1
    ? '/apis/olm.operatorframework.io/v1/clustercatalogs/main'
    : '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main';
  const annotations = Object.fromEntries(Object.entries(settings).map(([key, one]) => [`catalog-poller/${key}`, one]));
  return worlds[on].cluster.request('PATCH', path, { metadata: { annotations } });
}

test('a card lists all eight operators, harm first, with their evidence and new rights', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'y-jumps', 'z-removed'];
  const each = (channel) => Object.fromEntries(names.map((name) => [name, channel]));
  const estate = await estateOf(
    { staging: { runs: names.slice(0, 7) }, prod: { ...AFTER.prod, runs: names } },
    each(['1.0.0']),
  );
  await annotate(estate, 'prod', GATE);
  const next = { ...each(['1.0.0', '1.1.0']), 'y-jumps': ['1.0.0', '9.0.0'] };
  next.f = ['1.0.0', { version: '1.1.0', clusterRules: [rule('list', 'nodes')] }];
  estate.release(next);
  delete next['z-removed'];
  const digest = estate.push('2', catalogOf(next));
  await estate.run(20, { every: 4 });

  const [{ cards, headline }] = await pagesOf(estate, '/');
  expect(headline).toBe('1 release waits for a person');
  const [{ rows, text, commands }] = cards;
  expect(rows.map((row) => row.split(' ')[0])).toEqual(['z-removed', 'y-jumps', 'f', 'a', 'b', 'c', 'd', 'e']);
  expect(rows[1]).toMatch(/1.0.0 → 9.0.0 Major version/);
  expect(rows[2]).toContain('list nodes');
  for (const row of rows.slice(1)) expect(row).toMatch(/Proven Ran healthy for \S+ on staging/);
  expect(text).toMatch(/Harm to 1 of 8.*No signature rule covers this catalog/);
  expect(commands).toEqual([`catalog-poller approve olm/main ${digest} --cluster prod`]);
});

test("a ClusterCatalog's card lists its extension's change", async () => {
  const world = await fleetOf({ prod: {} }, { v1: true });
  await annotate(world, 'prod', GATE, true);
  world.push('2', catalogOf({ widget: ['1.0.0', '9.0.0'] }));
  for (const { cards } of await pagesOf(world, '/', '/catalogs/prod/-/main', '/operators/widget'))
    expect(cards).toMatchObject([{ rows: [expect.stringMatching(/^widget.*1.0.0 → 9.0.0 Major version/)] }]);
});

test('a card names the signer of its digest, and an unsigned digest is no decision', async () => {
  const world = await fleetOf({ prod: trusting(KEY) }, { checked: false });
  await annotate(world, 'prod', GATE);
  const { sign } = signaturesIn(world.registry);
  sign(KEY, world.first);
  const digest = world.push('2');
  const [overview, own] = await pagesOf(world, '/', PROD);
  expect([overview.headline, overview.cards]).toEqual(['1 catalog needs attention', []]);
  expect(own.cards[0].text).toContain('No valid signature is known');

  sign(KEY, digest);
  await world.advance(20 * MINUTE);
  expect((await pagesOf(world, '/'))[0].cards[0].text).toMatch(new RegExp(`to ${short(digest)}. Signed by \\S+`));
});

/** The same clusters as contexts of one kubeconfig, with no config file. */
async function byContexts(world) {
  const merged = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [],
    users: [],
    contexts: [],
    'current-context': 'other',
  };
  for (const [name, { kubeconfigText }] of Object.entries(world.worlds)) {
    const { clusters, users } = load(kubeconfigText);
    merged.clusters.push({ ...clusters[0], name });
    merged.users.push({ ...users[0], name });
    merged.contexts.push({ name, context: { cluster: name, user: name } });
  }
  const env = { KUBECONFIG: await temporaryFile('kubeconfig', JSON.stringify(merged)) };
  const fleet = connect({ context: Object.keys(world.worlds) }, env, world.clock);
  return { ...world, fleet, command: (...args) => commandOn(world, args, env) };
}

test.each(
  [
    ['a locked catalog', {}],
    ['an unlocked catalog', { unlocked: ['other', 'prod'] }],
    ['a ClusterCatalog', { v1: true }],
  ].flatMap(([what, options]) => ['--cluster', '--context'].map((flag) => [what, flag, options])),
)('the command for %s, with %s, releases it there at the next tick', async (_, flag, options) => {
  const fleet = await fleetOf({ other: {}, prod: {} }, { ...options, checked: false });
  for (const on of ['other', 'prod']) await annotate(fleet, on, { ...GATE, mode: 'roll', interval: '24h' }, options.v1);
  const world = flag === '--context' ? await byContexts(fleet) : fleet;
  world.push('2');
  const page = await pageOn(world);
  const [{ commands }, ...more] = (await page.read()).cards;
  expect([commands.length, more]).toEqual([2, []]);
  const { text } = await page.read(options.v1 ? '/catalogs/prod/-/main' : PROD);
  const aims = [...text.matchAll(/catalog-poller approve \S+ [\w:]+( --\w+ \w+)?/g)].map(([, aim]) => aim);
  expect(new Set(aims)).toEqual(new Set([` ${flag} prod`]));

  await runPrinted(
    commands.find((one) => one.endsWith(`${flag} prod`)),
    world.command,
  );
  await page.minutes(2);
  expect([world.served('other'), world.served('prod')]).toEqual(['1', '2']);
  expect((await page.read()).cards).toMatchObject([{ commands: [expect.stringMatching(/ other$/)] }]);
});

test.each([
  ['locked', {}, 0],
  ['unlocked', { unlocked: ['prod'] }, 0],
  ['unlocked, and dated a day ahead', { unlocked: ['prod'] }, 1440],
])('an approval that still has to wait does not keep the catalog due (%s)', async (_, options, ahead) => {
  const world = await fleetOf({ prod: {} }, options);
  await annotate(world, 'prod', { ...GATE, interval: '24h', window: '0 12 * * *; 1h; UTC' });
  const digest = world.push('2');
  await world.sync('prod');
  const at = new Date(world.clock.now() + ahead * MINUTE).toISOString();
  await annotate(world, 'prod', { approved: digest, approval: JSON.stringify({ digest, at, by: 'kim' }) });
  await world.minutes(3);
  world.registry.requests.length = 0;
  await world.minutes(5);
  expect(world.registry.requests).toEqual([]);
});

const WINDOW = '0 1 * * *; 1h; UTC';
const ONE = '2030-01-01T01:00:00.000Z';

test.each([
  ['a soak', AFTER, {}, { soak: true, rolls: 'soak', waits: /soak left/ }],
  ['a soak and a gate', AFTER, GATE, { soak: true, rolls: null, also: /approval/, waits: /soak left.*approval/ }],
  [
    'a soak and a window that is shut by its end',
    AFTER,
    { window: '0 * * * *; 8m; UTC' },
    { soak: true, rolls: ONE, also: /window \(0 \* \* \* \*; 8m; UTC\)/, waits: /soak left.*window/ },
  ],
  [
    'a delay and a window',
    { prod: {} },
    { 'roll-after': '20m', window: WINDOW },
    { rolls: ONE, waits: /delay.*window/ },
  ],
  [
    'a gate and a window',
    { prod: {} },
    { ...GATE, window: WINDOW },
    { rolls: null, also: /window \(0 1 \* \* \*; 1h; UTC\)/, waits: /approval.*window/ },
  ],
])('a release that waits for %s names each wait, and a time only if it is true', async (_, clusters, own, wanted) => {
  const world = await fleetOf(clusters);
  await annotate(world, 'prod', own);
  world.push('2');
  if (clusters.staging) await world.settle('staging');
  const record = await world.sync('prod');
  const rollsAt = wanted.rolls === 'soak' ? record.soakEndsAt : wanted.rolls;
  expect(record).toMatchObject({
    rollsAt,
    soakEndsAt: wanted.soak ? expect.any(String) : null,
    alsoWaitsFor: wanted.also ? [expect.stringMatching(wanted.also)] : [],
  });

  const [{ cards, text }] = await pagesOf(world, PROD);
  expect(cards[0].text).toMatch(wanted.waits);
  expect(/rolls at the first check from (\S+ \S+) UTC/.exec(text)?.[1]).toBe(rollsAt?.slice(0, 19).replace('T', ' '));
  if (!rollsAt) expect(text).not.toMatch(/rolls at/i);
  expect(text).not.toMatch(/\dT\d\d:/);
  const { out } = await world.command('status', '--cluster', 'prod');
  if (own.window) expect(out).toContain(`(${own.window})`);

  const end = Date.parse(rollsAt ?? ONE);
  // Ticks are slow to run, so the quiet middle of a long wait is skipped.
  await world.minutes(5);
  if (end - world.clock.now() > 10 * MINUTE) {
    await world.minutes(6);
    await world.advance(end - world.clock.now() - 2 * MINUTE);
  }
  while (world.clock.now() + MINUTE < end) await world.minutes(1);
  expect(world.served('prod')).toBe('1');
  await world.minutes(2);
  expect(world.served('prod')).toBe(rollsAt ? '2' : '1');
});

test('when the tag has moved on, the impact is given with the digest that awaits approval', async () => {
  const estate = await estateOf(AFTER);
  await annotate(estate, 'prod', GATE);
  const second = estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(20, { every: 4 });
  const third = estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });

  const pages = await pagesOf(estate, '/', PROD, '/operators/widget?cluster=prod');
  for (const { cards } of pages) {
    expect(cards[0].text).toContain(`to ${short(second)}.`);
    expect(cards[0].text).toContain(`moved to ${short(third)}. All that follows is about ${short(second)}`);
    expect(cards[0].rows).toEqual([expect.stringContaining('1.0.0 → 1.1.0')]);
  }
  expect(pages[0].catalogs.find((row) => row.includes('on prod'))).toContain(`→ ${short(second)}`);
  for (const [said] of pages[1].text.matchAll(/Impact.{16}/g)) expect(said).toContain(`of ${short(second)}`);
  for (const named of [[], ['olm/main']]) {
    const { out } = await estate.command('status', ...named, '--cluster', 'prod');
    const lines = out.split('\n').filter((line) => /impact/i.test(line));
    expect(lines).not.toEqual([]);
    for (const line of lines) expect(line).toContain(short(second));
  }
  await runPrinted(pages[0].cards[0].commands[0], estate.command);
  await estate.sync('prod');
  expect(estate.served('prod')).toBe('2');
});

/** The page between any two passes, which the daemon's own schedule doesn't let a test choose. */
function steppedPage({ fleet, clock }) {
  const boards = new Map(fleet.config.clusters.map(({ name }) => [name, new Board(name)]));
  const page = () => ({ clusters: [...boards.values()].map((board) => board.view()), now: clock.now() });
  const app = createApp({ page, faults: () => [], ready: () => true, failed: expect.unreachable }, false);
  let passes = 0;
  return {
    read: async (path) => parsed(await (await app.request(path)).text()),
    async check(cluster) {
      const [board, pass] = [boards.get(cluster), ++passes];
      const result = await fleet.run(
        { kind: 'all', cluster, trigger: 'test' },
        {
          ...{ survey: true, waitUntil: clock.now() + MINUTE, describe: board.describe.bind(board, pass) },
          report: (record) => board.note(pass, record, clock.now()),
        },
      );
      board.passFinished(pass, result, clock.now());
    },
  };
}

test.each([
  ['the last stage first', ['prod', 'staging', 'dev']],
  ['the first stage first', ['dev', 'staging', 'prod']],
])('a normal release never reads as trouble or contradicts itself, checking %s', async (_, order) => {
  const estate = await estateOf({
    dev: {},
    staging: { after: ['dev'], soak: '5m' },
    prod: { after: ['staging'], soak: '5m' },
  });
  const page = steppedPage(estate);
  for (const on of order) await page.check(on);
  const digest = short(estate.release({ widget: ['1.0.0', '1.1.0'] }));
  for (let minute = 0; minute < 25; minute++) {
    for (const on of order) {
      await page.check(on);
      const overview = await page.read('/');
      expect(overview.headline, overview.catalogs.join('\n')).not.toMatch(/attention|person/);
      const there = order.filter((one) => overview.catalogs.some((row) => row.includes(`on ${one} ${digest}`)));
      for (const path of ['/', PROD, '/catalogs/staging/olm/main', '/operators/widget']) {
        const { text } = await page.read(path);
        for (const one of there) expect(text).not.toMatch(new RegExp(`${one}(, which has yet)? to serve ${digest}`));
      }
    }
    await estate.pass(1);
  }
  expect([estate.versionOn('prod'), (await page.read('/')).headline]).toEqual(['1.1.0', 'No catalog is behind']);
});

test('an approval ahead of time is trouble only once an upstream cluster has skipped its digest', async () => {
  const world = await fleetOf(AFTER);
  await annotate(world, 'prod', { ...GATE, interval: '1m' });
  await annotate(world, 'staging', { window: WINDOW, interval: '1m' });
  world.push('2');
  const page = await pageOn(world);
  await runPrinted((await page.read(PROD)).cards[0].commands.at(-1), world.command);
  await page.minutes(1);
  expect((await page.read(PROD)).cards[0].text).toContain('Approved by');
  expect((await page.read()).headline).toBe('2 catalogs wait their turn');

  world.push('3');
  await page.minutes(1);
  expect((await page.read()).headline).toBe('1 catalog needs attention');
});

test.each([
  ['the version has failed upstream', (estate) => Object.assign(estate.pods, { 'widget 1.1.0': 'crash' }), /^Held/],
  ['OLM never installs it upstream', (estate) => estate.declined.push('widget 1.1.0 on staging'), /^Awaiting approval/],
  [
    'the upstream catalog is pinned',
    (estate) => estate.command('pin', 'olm/main', '--to', estate.first, '--reason', 'test', '--cluster', 'staging'),
    /^Held.*pinned/,
  ],
  [
    'the upstream catalog follows a tag that never gets it',
    (estate) => {
      estate.push('1', {}, 'old');
      return annotate(estate, 'staging', { follow: estate.tag.replace(/latest$/, 'old') });
    },
    /^Held.*index:old/,
  ],
])('a release does not pass for waiting when %s', async (_, arrange, state) => {
  const estate = await estateOf(AFTER);
  await arrange(estate);
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(80, { every: 20 });
  const [{ catalogs, headline }] = await pagesOf(estate, '/?cluster=prod');
  expect(catalogs).toEqual([expect.stringMatching(state)]);
  expect(headline).toMatch(/attention|person/);
});

test.each([
  ['locked', {}],
  ['unlocked', { unlocked: ['prod'] }],
])('who approved what serves outlasts restarts of the daemon and the pod (%s)', async (_, options) => {
  const world = await fleetOf({ other: {}, prod: {} }, options);
  await annotate(world, 'prod', GATE);
  const digest = world.push('2');
  await world.sync('prod');
  await world.advance(MINUTE);
  const at = new Date(world.clock.now()).toISOString().slice(0, 19).replace('T', ' ');
  const { items } = await world.command(
    'approve',
    'olm/main',
    digest,
    '--cluster',
    'prod',
    '--reason',
    'CHG-7',
    '-o',
    'json',
  );
  const [{ by }] = items;
  await world.settle('prod');
  const look = async (said) => {
    const [own, ...found] = await pagesOf(world, PROD, '/?q=chg-7', `/?q=${by}`);
    expect(own.text).toMatch(said);
    for (const { catalogs } of found) expect(catalogs).toEqual([expect.stringMatching(said)]);
  };
  const said = new RegExp(`Approved by ${by} at ${at} UTC .*?: CHG-7`);
  await look(said);

  const { cluster } = world.worlds.prod;
  for (const { metadata } of cluster.list('pods', 'olm'))
    await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`, { gracePeriodSeconds: 0 });
  for (const _ of [1, 2]) await world.advance(MINUTE);
  await look(said);
  if (options.unlocked) return;

  // The next approval replaces the annotation, while the earlier digest still serves.
  await annotate(world, 'prod', { window: '0 12 * * *; 1h; UTC' });
  await world.command('approve', 'olm/main', world.push('3'), '--cluster', 'prod', '--reason', 'CHG-8');
  await look(new RegExp(`Approved by ${by}.*?: CHG-7`));
});
