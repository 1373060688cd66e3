import { expect, test } from 'vitest';
import { joinParts, partsOf } from '../../../lib/domain/record/message.ts';
import { Board } from '../../../lib/hosts/daemon/board.ts';
import { renderCatalog } from '../../../lib/hosts/daemon/page/catalog.ts';
import { renderOverview } from '../../../lib/hosts/daemon/page/overview.ts';
import { fleetReleases } from '../../../lib/hosts/daemon/page/releases.ts';
import { entriesOf, matching, rowsOf } from '../../../lib/hosts/daemon/page/rows.ts';
import { createApp } from '../../../lib/hosts/daemon/routes.ts';

const WELL = {
  verdict: 'in-sync',
  serving: true,
  action: 'none',
  health: 'healthy',
  failedOperators: [],
  alsoWaitsFor: [],
};

function clusterOf(cluster, catalogs) {
  const board = new Board(cluster);
  const records = catalogs.map(({ clauses, ...fields }) => ({
    ...{ event: 'catalog.checked', cluster, kind: 'CatalogSource', namespace: 'olm', name: 'main', ...WELL },
    ...(clauses && { message: joinParts(partsOf(clauses)) }),
    ...fields,
  }));
  for (const [at, { clauses }] of catalogs.entries())
    if (clauses) board.describe(1, records[at], { message: partsOf(clauses) });
  for (const record of records) board.note(1, record, 0);
  const listed = records.map((record) => ({ ...record, episodes: [] }));
  board.passFinished(1, { cluster: { ok: true, unlisted: [] }, catalogs: listed }, 0);
  return board.view();
}
const several = (count, fields) => Array.from({ length: count }, (_, n) => fields(n));
const textOf = (page) => page.replace(/<(style|script)>.*?<\/\1>/gs, '').replace(/<[^>]*>/g, '');

test('causes fold across names and digests, but not across hosts or status codes', () => {
  const failing = (host, status) =>
    several(5, (n) => ({
      name: `${host}-${status}-${n}`,
      image: `${host}.example/team/index-${n}:v${n}`,
      verdict: 'error',
      message: `${host}.example answered ${status} for team/index-${n}:v${n}@sha256:${`${n}`.repeat(64)}; wait.`,
    }));
  const alone = { name: 'z', verdict: 'error', message: 'Its image is no reference.' };

  const rows = rowsOf([clusterOf('c', [...failing('a', 503), ...failing('b', 503), ...failing('a', 401), alone])], 0);

  expect(entriesOf(rows).map(({ rows, exact }) => [rows[0].name, rows.length, exact])).toEqual([
    ['z', 1, true],
    ['a-401-0', 5, false],
    ['a-503-0', 5, false],
    ['b-503-0', 5, false],
  ]);
});

test('holds fold only if their whole reasons agree', () => {
  const held = several(8, (n) => ({ name: `c${n}`, hold: `it is on hold (freeze; ask ${n % 2 ? 'ops' : 'dev'})` }));

  expect(entriesOf(rowsOf([clusterOf('c', held)], 0)).map(({ cause }) => cause[1])).toEqual([
    'it is on hold (freeze; ask dev).',
    'it is on hold (freeze; ask ops).',
  ]);
});

test('a fold says what all share, and each row what sets it apart', async () => {
  const catalogs = several(5, (n) => ({
    ...{ name: `c${n}`, verdict: 'drifted' },
    clauses: ['It is only observed', n === 3 ? 'its mirror lags' : null, 'the tag has moved'],
  }));

  const text = textOf(await renderOverview([clusterOf('c', catalogs)], 0));

  expect(text.match(/olm\/c\d\n|(Cause: .*?\. |Also: ).*?\./g).map((one) => one.trim())).toEqual([
    'Cause: It is only observed. The tag has moved.',
    ...['olm/c0', 'olm/c1', 'olm/c2', 'olm/c3', 'Also: its mirror lags.', 'olm/c4'],
  ]);
});

test('two crashes stay apart, though their logs have semicolons and parentheses', () => {
  const down = several(8, (n) => ({
    ...{ name: `c${n}`, serving: false },
    clauses: [`It exited (can't load; ${n % 2 ? 'disk full' : 'bad JSON'} (fatal))`, 'push again'],
  }));

  expect(entriesOf(rowsOf([clusterOf('c', down)], 0)).map(({ cause }) => cause[1])).toEqual([
    "It exited (can't load; bad JSON (fatal)). Push again.",
    "It exited (can't load; disk full (fatal)). Push again.",
  ]);
});

test('two crashes stay apart, though their logs close a parenthesis that they never opened', () => {
  const down = several(8, (n) => ({
    ...{ name: `c${n}`, serving: false },
    clauses: [`It exited (step 1) failed; ${n % 2 ? 'disk full' : 'bad JSON'})`],
  }));

  expect(entriesOf(rowsOf([clusterOf('c', down)], 0)).map(({ rows }) => rows.length)).toEqual([4, 4]);
});

test("an operator that crashes on every cluster is one cause, whatever its pods' names", () => {
  const clusters = several(8, (n) => {
    const evidence = `Pod operators/widget-7d9f8c6b5-x2k4${n}: container main: ${n % 2 ? 'no config' : 'no licence'}`;
    const message = `operators/widget failed: its pod crashes (${evidence}).`;
    return clusterOf(`c${n}`, [{ health: 'failed', failedOperators: [{ name: 'widget', message }] }]);
  });

  expect(entriesOf(rowsOf(clusters, 0)).map(({ rows }) => rows.length)).toEqual([4, 4]);
});

test('a row names each operator that failed', async () => {
  const failedOperators = ['widget', 'gadget', 'gizmo'].map((name) => ({ name, message: `${name} failed.` }));

  const page = await renderOverview([clusterOf('c', [{ health: 'failed', failedOperators }])], 0);

  expect(textOf(page)).toContain('Cause: widget failed.Also failed: gadget, gizmo');
});

test("a catalog that is down doesn't blame its operators", async () => {
  const down = { serving: false, health: 'failed', healthReason: "the catalog doesn't serve" };

  const { page } = await renderCatalog([clusterOf('c', [down])], 0, { cluster: 'c', namespace: 'olm', name: 'main' });

  expect(textOf(page)).toContain('Health failed the catalog doesn&#39;t serve');
});

test('a cluster that was never read has not lost its catalogs, and is named in a release', async () => {
  const image = 'hub.example/index:v1';
  const clusters = [clusterOf('a', [{ image }]), clusterOf('b', [{ image }]), new Board('new').view()];
  const app = createApp({ page: () => ({ clusters, now: 0 }) }, false);

  const [unread, known] = await Promise.all(['new', 'a'].map((name) => app.request(`/catalogs/${name}/olm/main`)));

  expect(unread.status).toBe(503);
  expect(textOf(await unread.text())).toMatch(/olm\/main is not known yet.*Cluster new/s);
  expect(textOf(await known.text())).toContain('nothing is known of new');
});

test("a release's box is not green where the roll has failed", async () => {
  const clusters = several(5, (n) =>
    clusterOf(`c${n}`, [{ image: 'hub.example/index:v1', ...(n === 0 && { verdict: 'drifted', action: 'backoff' }) }]),
  );

  const { page } = await renderCatalog(clusters, 0, { cluster: 'c0', namespace: 'olm', name: 'main' });

  const boxes = [...page.matchAll(/class="box (\w+)"><p class="names">(.*?)<\/p>/g)];
  expect(boxes.map(([, tone, names]) => `${tone} ${textOf(names).trim()}`)).toEqual(['bad c0', 'good c1 c2 c3 c4']);
});

test('twice the clusters are twice the work, though each comes after half of them', () => {
  const work = (count) => {
    const clusters = several(count, (n) =>
      clusterOf(`${n % 2 ? 'prod' : 'staging'}-${n}`, [
        { follow: 'hub.example/index:v1', after: n % 2 ? ['stag*'] : null },
      ]),
    );
    let reads = 0;
    const get = (row, key) => {
      reads++;
      return row[key];
    };
    const rows = rowsOf(clusters, 0).map((row) => new Proxy(row, { get }));
    const [{ stages }] = fleetReleases(
      rows,
      clusters.map(({ name }) => name),
    );
    expect(stages.map((stage) => stage.flat().length)).toEqual([count / 2, count / 2]);
    return reads;
  };

  expect(work(200) / work(100)).toBeLessThan(2.2);
});

test('a pattern that matches its own cluster puts it after the others', () => {
  const names = ['last', 'a', 'b'];
  const clusters = names.map((name) => clusterOf(name, [{ follow: 'x/i:v1', after: name === 'last' ? ['*'] : null }]));

  const [{ stages }] = fleetReleases(rowsOf(clusters, 0), names);

  expect(stages.map((stage) => stage.flat().map(({ cluster }) => cluster))).toEqual([['a', 'b'], ['last']]);
});

test('every word of a query must match, as text and not as a pattern', () => {
  const clusters = ['east', 'west'].map((name) => clusterOf(name, [{ name: 'red' }, { name: 'blue', serving: false }]));
  const found = (filter) => matching(rowsOf(clusters, 0), filter).map(({ cluster, name }) => `${cluster} ${name}`);

  expect(found({ q: ' WEST  olm/red' })).toEqual(['west red']);
  expect(found({ q: '.*' })).toEqual([]);
  expect(found({ cluster: 'east', state: 'not-serving' })).toEqual(['east blue']);
});

test('a cluster that follows a mirror of the tag is part of the same release, by its name', () => {
  const clusters = [
    clusterOf('prod', [{ follow: 'mirror.example/index:v1', after: ['stag*'] }]),
    clusterOf('staging', [{ follow: 'hub.example/index:v1' }]),
    clusterOf('other', [{ follow: 'hub.example/index:v2' }]),
  ];

  const releases = fleetReleases(rowsOf(clusters, 0), ['prod', 'staging', 'other']);

  expect(releases.map(({ stages }) => stages.map((stage) => stage.flat().map(({ cluster }) => cluster)))).toEqual([
    [['staging'], ['prod']],
  ]);
});

test("each link leads to its catalog, whatever the cluster's name", async () => {
  const wide = { kind: 'ClusterCatalog', namespace: '' };
  const clusters = [clusterOf('arn:aws:eks:eu:1:cluster/a b%2F?#é', [{}, wide])];
  const app = createApp({ page: () => ({ clusters, now: 0 }) }, false);

  const links = [...(await (await app.request('/')).text()).matchAll(/href="(\/catalogs\/.*?)"/g)];

  const pages = await Promise.all(links.map(async ([, path]) => textOf(await (await app.request(path)).text())));
  expect(pages.map((page) => /(\w+) on arn:aws:eks:eu:1:cluster\/a b%2F\?#é\./.exec(page)?.[1])).toEqual([
    'ClusterCatalog',
    'CatalogSource',
  ]);
});

test('a preflight that failed keeps the headline from being green, and clusters share its remedy', async () => {
  const item = { check: 'rights', subject: 'olm', message: 'It may not create pods.', remedy: 'kubectl apply <x>' };
  const withResult = (result) =>
    ['a', 'b'].map((cluster) => ({
      ...clusterOf(cluster, [{}]),
      preflight: { at: 0, items: [{ ...item, cluster, result }] },
    }));

  const [failed, passed] = await Promise.all(['fail', 'pass'].map((one) => renderOverview(withResult(one), 5000)));

  expect(failed).toMatch(/<h1 class="warn">.*The preflight has failed/);
  expect(failed).toMatch(/<details id="preflight-items"[^>]* open>/);
  expect(textOf(failed).match(/rights: .*\s.*Copy/g)).toEqual([
    'rights: olm, on a, b\nIt may not create pods.kubectl apply &lt;x&gt;Copy',
  ]);
  expect(textOf(passed)).toMatch(/No catalog is behind.*Preflight at 1970-01-01 00:00:00 UTC \(5s ago\): passed/s);
});
