import { expect, test } from 'vitest';
import { shortDigest } from '../../../lib/domain/image/digest.ts';
import { fleetOf } from '../../reconcile/promotion/fleet.ts';
import { daemonOn } from './on-fleet.ts';

/** Production went from version 1 to 2, and was pinned back to 1 while version 3 waited for staging. */
async function pinnedBack() {
  const world = await fleetOf({ staging: {}, prod: { after: ['staging'], soak: '1m' } });
  const second = world.push('2');
  await world.minutes(15);
  expect(world.served('prod')).toBe('2');
  const broken = world.push('3');
  await world.sync('prod');
  expect((await world.command('pin', 'olm/main', '--cluster', 'prod', '--to', 'previous')).status).toBe(0);
  expect(world.served('prod')).toBe('1');
  return { world, digests: [world.first, second, broken].map(shortDigest) };
}

test('the page says that production was pinned to the previous digest, and not to the one that waited', async () => {
  const { world, digests } = await pinnedBack();
  const [first, second, broken] = digests;
  const { url } = await daemonOn(world);
  const timelineOf = async (path) => {
    const [, list] = /<ol class="panel timeline">(.*?)<\/ol>/s.exec(await (await fetch(new URL(path, url))).text());
    return list.split('</li>').map((item) => item.replace(/<[^>]*>/g, ''));
  };

  const changes = await timelineOf('/');
  const history = await timelineOf('/catalogs/prod/olm/main');

  const having = (items, text) => items.filter((item) => item.includes(text));
  expect(having(changes, 'pinned')).toEqual([expect.stringContaining(`on prod pinned · ${first}`)]);
  expect(having(having(changes, 'on prod'), broken)).toEqual([
    expect.stringContaining(`drift ended by a pin · the tag was at ${broken}`),
  ]);
  expect(having(history, 'pinned')).toEqual([expect.stringContaining(`${second} → ${first}`)]);
  expect(having(history, broken)).toEqual([expect.stringContaining(`${second} served, and the tag was at ${broken}`)]);
  expect(having(history, 'found by pin')).toEqual([]);
});

test('the table of history says the same', async () => {
  const { world, digests } = await pinnedBack();
  const [first, second, broken] = digests;

  const { out } = await world.command('history', '--cluster', 'prod');

  const [headings, ...rows] = out
    .trim()
    .split('\n')
    .map((line) => line.split(/ {2,}/));
  const cells = rows.map((row) => ['FROM', 'TO', 'OUTCOME'].map((heading) => row[headings.indexOf(heading)]));
  expect(cells).toEqual([
    [first, second, 'rolled'],
    [second, '-', `ended by a pin (tag at ${broken})`],
    [second, first, 'pinned'],
  ]);
});
