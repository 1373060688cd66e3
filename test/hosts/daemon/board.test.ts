import { expect, test } from 'vitest';
import { Board } from '../../../lib/hosts/daemon/board.ts';
import { renderOverview } from '../../../lib/hosts/daemon/page/overview.ts';

const main = { cluster: 'c', kind: 'CatalogSource', namespace: 'olm', name: 'main' };
const checked = (verdict) => ({
  event: 'catalog.checked',
  ...main,
  verdict,
  serving: true,
  action: 'none',
  health: 'healthy',
  failedOperators: [],
  alsoWaitsFor: [],
});
const reached = (...catalogs) => ({
  cluster: { ok: true, unlisted: [] },
  catalogs: catalogs.map((c) => ({ ...c, episodes: [] })),
});
const headline = async (board, now = 0) => /<h1.*<\/span>(.*)<\/h1>/.exec(await renderOverview([board.view()], now))[1];

function inSync() {
  const board = new Board('c');
  board.note(2, checked('in-sync'), 0);
  board.passFinished(2, reached(main), 0);
  return board;
}

test('an older pass that ends late changes nothing', async () => {
  const board = inSync();

  board.note(1, checked('drifted'), 0);
  board.passFinished(1, reached(), 0);

  expect(await headline(board)).toBe('No catalog is behind');
});

test('a catalog stays through a pass for which it is not due, and goes when it is deleted', async () => {
  const board = inSync();
  board.passFinished(3, reached(main), 0);
  expect(await headline(board)).toBe('No catalog is behind');

  board.passFinished(4, reached(), 0);
  expect(await headline(board)).toBe('No catalogs');
});

test('good news goes stale when a pass is overdue, but not between the ticks of a rare schedule', async () => {
  const board = inSync();
  const day = 86_400_000;
  expect(await headline(board, day)).toBe('No catalog is behind');

  const page = await renderOverview([board.view(day)], day + 180_000);
  expect(page).toContain('Check overdue');
  expect(page).not.toContain('badge good');
});

test('catalogs of a kind that could not be listed stay, and only they are stale', async () => {
  const board = inSync();
  const wide = { ...main, kind: 'ClusterCatalog', namespace: '', name: 'wide' };
  board.note(2, { ...checked('in-sync'), ...wide }, 0);

  board.passFinished(3, { ...reached(main), cluster: { ok: true, unlisted: ['ClusterCatalog'] } }, 0);

  const page = await renderOverview([board.view()], 0);
  expect(await headline(board)).toBe('1 cluster can&#39;t be fully checked');
  expect(page).toContain('Catalogs of kind ClusterCatalog could not be listed');
  expect(page).toMatch(/>Stale<\/span>\s<a [^>]*>wide<.*>In sync<\/span>\s<a [^>]*>olm\/main</s);
});

test('nothing is called well before it was checked', async () => {
  const board = new Board('c');
  expect(await headline(board)).toBe('Waiting for a first check');

  board.passFinished(1, reached(main), 0);
  expect(await headline(board)).toBe('Waiting for a first check');
});

test('a failed operator comes first, though its catalog is in sync, and a soak needs no attention', async () => {
  const markup = '<img src=x>';
  const records = [
    { name: 'a', hold: `it is on hold (${markup})` },
    { name: 'b', verdict: 'drifted', action: 'held', mode: 'roll', soakEndsAt: 'soon' },
    { name: 'c', health: 'unknown', healthReason: `no right ${markup}` },
    { name: 'd', health: 'failed', failedOperators: [{ message: `widget failed: ${markup}`, excused: false }] },
  ].map((fields) => ({ ...checked('in-sync'), alsoWaitsFor: [], ...fields }));
  const release = { digest: 'sha256:0', changes: [], waits: [{ text: `${markup}, until`, endedBy: 'time' }] };
  const boardOf = (some) => {
    const board = new Board('c');
    for (const record of some) board.note(1, record, 0);
    board.describe(1, records[1], { release });
    board.passFinished(1, reached(...some), 0);
    return board;
  };

  const page = await renderOverview([boardOf(records).view()], 0);

  const texts = (pattern) => [...page.matchAll(pattern)].map(([, ...parts]) => parts.join(' '));
  expect(texts(/class="row" id="\w+"><span class="badge (\w+)">(.*?)</g)).toEqual([
    'bad Operator failed',
    'warn Health unknown',
    'busy Soaking',
    'good In sync',
  ]);
  expect(texts(/class="note"><b>(.*?)<\/b> (.*?)<\/span>/g)).toEqual([
    'Cause: widget failed: &lt;img src=x&gt;',
    'Health: no right &lt;img src=x&gt;',
    'Waiting for: &lt;img src=x&gt;, until',
    'Hold: it is on hold (&lt;img src=x&gt;)',
  ]);
  expect(await headline(boardOf(records))).toBe('2 catalogs need attention');
  expect(await headline(boardOf(records.slice(0, 2)))).toBe('1 catalog waits for a soak');
});
