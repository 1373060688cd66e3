import { expect, test } from 'vitest';
import { MINUTE } from '../../lib/base/time.ts';
import { backoffFor, withFailure } from '../../lib/domain/state/backoff.ts';
import { CONTENTS_KEPT, pruned } from '../../lib/domain/state/bounds.ts';
import { contentsOf, withContents } from '../../lib/domain/state/digests.ts';
import { withLook } from '../../lib/domain/state/episodes.ts';
import { episodesOf, withEvents } from '../../lib/domain/state/events.ts';

const failure = (name, attempt, code = 'crashed') => ({
  digest: `index-${name}`,
  content: `config-${name}`,
  attempt,
  code,
  cause: 'it crashed',
});

test('back-off starts at 5 minutes, and doubles up to 4 hours', () => {
  const minutes = [1, 2, 3, 4, 5, 6, 7, 8, 2000].map(
    (attempt) =>
      Date.parse(backoffFor(withFailure([], failure('a', attempt), 0), { digest: 'index-a' }).retryAt) / MINUTE,
  );
  expect(minutes).toEqual([5, 10, 20, 40, 80, 160, 240, 240, 240]);
});

test('a failure that two pollers see counts once', () => {
  const once = withFailure([], failure('a', 1), 0);
  expect(withFailure(once, failure('a', 1), MINUTE)).toEqual(once);
});

const content = (n) => ({
  digest: `index-${n}`,
  images: [{ platform: 'linux/amd64', manifest: `manifest-${n}`, config: `config-${n}` }],
});

test.each(['index-0', 'manifest-0', 'config-0'])(
  'a full table forgets its oldest images, but not the running %s',
  (running) => {
    let digests = [];
    for (let push = 0; push < 100; push++)
      digests = pruned(withContents(digests, [content(push)]), [`index-${push}`, running]);
    const newest = Array.from({ length: CONTENTS_KEPT - 1 }, (_, back) => content(99 - back)).reverse();
    expect(contentsOf(digests)).toEqual([content(0), ...newest]);
  },
);

test('no number of later failures makes the table forget a rollback', () => {
  let digests = withFailure(withContents([], [content('bad')]), failure('bad', 1, 'rolled-back'), 0);
  for (let push = 0; push < 500; push++)
    digests = pruned(withFailure(withContents(digests, [content(push)]), failure(push, 1), 0), []);
  expect(backoffFor(digests, { digest: 'another', configs: ['config-bad', 'arm'] })).toMatchObject({
    code: 'rolled-back',
  });
  expect(digests.length).toBeLessThan(50);
});

const NONE = { open: undefined, closed: [] };
const sighting = (verdict, reason, rest = {}) => ({
  judgement: { verdict, reason, comparison: { target: 'content', runningConfigs: [] } },
  contents: [],
  runningImageID: 'a',
  registryDigest: 'b',
  instance: 'old',
  ours: false,
  trigger: 'test',
  ...rest,
});
const DRIFTED = sighting('drifted', 'new-content');

test.each([
  ['rolled', sighting('in-sync', 'same-digest', { runningImageID: 'b', instance: 'new', ours: true })],
  ['rolled-externally', sighting('in-sync', 'same-digest', { runningImageID: 'b', instance: 'new' })],
  ['reverted', sighting('in-sync', 'same-digest', { registryDigest: 'a' })],
  ['node-agrees', sighting('unverified', 'node-agrees')],
  ['same-content', sighting('in-sync', 'same-content')],
])('an episode closes as %s, and seeing the same again changes nothing', (outcome, last) => {
  const open = withLook(NONE, DRIFTED, [], 0);
  expect(withLook(open, DRIFTED, [], 500)).toEqual(open);
  const { closed } = withLook(open, last, [], 1000);
  expect(closed).toMatchObject([{ outcome, closedAt: '1970-01-01T00:00:01.000Z' }]);
  expect(withLook(NONE, last, closed, 2000)).toEqual(NONE);
});

test('the latest 50 episodes are kept', () => {
  let events = [];
  for (let push = 0; push < 70; push++) {
    const episode = { outcome: 'rolled', registryDigest: `${push}` };
    events = withEvents(events, [{ type: 'rolled', key: `${push}`, at: new Date(push).toISOString(), episode }], push);
  }
  expect(episodesOf({ events }).map((episode) => Number(episode.registryDigest))).toEqual(
    [...Array(70).keys()].slice(20),
  );
});
