// These tests restore what a release left in a cluster, and judge today's built CLI by what it prints and what serves.
// They never read the stored state, so they hold for every format of it.
import { readdirSync } from 'node:fs';
import { describe, test, vi } from 'vitest';
import { HOUR, MINUTE, startFleetStage } from './fleet-stage.ts';
import { recorded, releasesWith, TODAY } from './recorded.ts';
import { restoreSnapshot } from './snapshot.ts';

// A test is several commands and a roll or two, which a busy machine stretches.
vi.setConfig({ testTimeout: 180_000, maxConcurrency: 5 });

const byName = (items, describeItem) => Object.fromEntries(items.map((item) => [item.name, describeItem(item)]));

async function open(release, name, { expect, onTestFinished }) {
  const snapshot = recorded(release, `snapshots/${name}`);
  const images = recorded(release, 'snapshots/images');
  const stage = await startFleetStage(TODAY.cli, snapshot.settings);
  onTestFinished(() => stage.stop());
  const here = await restoreSnapshot(stage, snapshot, images);
  const items = async (line, options) => (await stage.run(line, options)).output.items;
  const versionOf = (digest) => images.find((image) => image.digest === digest)?.name;
  return {
    ...stage,
    items,
    printed: here(snapshot.printed),
    digestOf: (version) => images.find((image) => image.name === version).digest,
    /** Lets the clusters move and runs `sync`. Returns each catalog's action, and the version that it then serves. */
    async sync(args = '', options = {}) {
      for (const cluster of Object.values(stage.clusters)) cluster.paused.clear();
      const { output, log } = await stage.run(`sync ${args}`.trim(), options);
      // A pass with no config file may warn that it obeys kept controls.
      if (!options.withoutConfigOn) expect(log.filter(({ event }) => event === 'warning')).toEqual([]);
      await stage.settle();
      return byName(output.items, ({ cluster, namespace, name, action }) => {
        return `${action} ${stage.clusters[options.withoutConfigOn ?? cluster].probe(namespace, name)}`;
      });
    },
    /** What a catalog has served and why, oldest first, such as `v2 roll`. */
    async served(name) {
      return (await items(`history ${name} --served`)).map(({ digest, cause }) => `${versionOf(digest)} ${cause}`);
    },
  };
}

/** What differs on purpose, by snapshot and catalog. CHANGELOG.md has each change. */
const CHANGED = {
  // An emergency digest stays, so the tag's digest no longer waits at the gate.
  'emergency-serving gated': (item) => ({ heldBy: null, target: item.servingDigest }),
  // Staging never ran the version that the digest offers, so time alone won't bring it.
  'promotion soaking': () => ({ rollsAt: null }),
};

describe.concurrent.each(releasesWith('snapshots/images'))('after an upgrade from %s', (release) => {
  const snapshots = readdirSync(new URL(`${release}/snapshots`, import.meta.url))
    .map((file) => file.replace('.yaml', ''))
    .filter((name) => name !== 'images');
  /** Defines a test that gets the restored snapshot. A release that lacks the snapshot has no such test. */
  const restored = (name, title, check) => {
    if (!snapshots.includes(name)) return;
    test(`${name}: ${title}`, async (context) => check(await open(release, name, context), context.expect));
  };

  for (const name of snapshots) {
    restored(name, 'status and history agree with the release', async ({ run, printed }, expect) => {
      const facts = ({ status, output }) => ({
        status,
        items: output.items.map(({ cluster, name, mode, verdict, action, failure, heldBy, target, rollsAt }) => {
          return { cluster, name, mode, verdict, action, failure, heldBy, target, rollsAt };
        }),
      });
      const items = printed.status.output.items.map((item) => ({
        ...item,
        ...CHANGED[`${name} ${item.name}`]?.(item),
      }));
      expect(facts(await run('status'))).toEqual(facts({ ...printed.status, output: { items } }));
      for (const line of ['history', 'history --served']) expect(await run(line)).toMatchObject(printed[line]);
    });
  }

  restored('locks', 'a pass keeps the history, the back-off, the rollback and the pins', async (world, expect) => {
    const expected = {
      failed: 'backoff v1',
      pinned: 'none v1',
      previous: 'none v1',
      rolled: 'none v4',
      'rolled-back': 'backoff v1',
      watched: 'none crashing',
    };
    // The second pass reads the state that the first pass wrote.
    for (const _ of [1, 2]) expect(await world.sync()).toEqual(expected);
    expect(await world.run('history')).toMatchObject(world.printed.history);
    const stretches = world.printed['history --served'].output.items.map(({ health, ...stretch }) => stretch);
    expect(await world.items('history --served')).toMatchObject(stretches);
    expect(world.receiver.delivered).toEqual([]);
  });

  restored('locks', 'a failed digest is retried later, and a rolled-back digest is not', async (world, expect) => {
    await world.skip(48 * HOUR);
    expect(await world.sync('failed')).toEqual({ failed: 'failed v1' });
    expect(await world.items('history failed')).toMatchObject([{ outcome: 'open', attempts: 2 }]);
    expect(await world.sync('rolled-back')).toEqual({ 'rolled-back': 'backoff v1' });
  });

  restored('locks', 'a digest that crashes during its watch is rolled back', async (world, expect) => {
    world.cluster.paused.clear();
    await world.skip(5 * MINUTE);
    expect(await world.sync('watched')).toEqual({ watched: 'backoff v1' });
    expect(await world.served('watched')).toEqual(['v1 first-seen', 'crashing roll', 'v1 rollback']);
  });

  restored('locks', 'pin finds the previous digest, and unpin follows the tag again', async (world, expect) => {
    world.cluster.paused.clear();
    expect((await world.run('pin rolled --to previous')).status).toBe(0);
    expect((await world.run('unpin pinned')).status).toBe(0);
    await world.sync('pinned');
    expect(['rolled', 'pinned'].flatMap((name) => world.cluster.probe('olm', name))).toEqual(['v3', 'v2']);
  });

  restored('approvals', 'each approval lets its own digest through, and no other', async (world, expect) => {
    expect(await world.sync()).toEqual({
      delayed: 'held v1',
      harmed: 'held v1',
      served: 'held v2',
      unseen: 'rolled v2',
    });
    // The delay counts from when the release first saw the digest, a quarter of an hour before the snapshot.
    await world.skip(24 * HOUR - 10 * MINUTE);
    expect(await world.sync('delayed')).toEqual({ delayed: 'rolled v2' });
    const approved = (await world.items('history --served')).filter(({ cause }) => cause === 'approval');
    expect(byName(approved, ({ by, reason }) => `${by}: ${reason}`)).toEqual({
      delayed: 'admin: scheduled',
      served: 'admin: reviewed',
      unseen: 'admin: late',
    });
  });

  restored('emergency-serving', 'the fix goes on serving', async (world, expect) => {
    await world.skip(HOUR);
    expect(await world.sync()).toMatchObject({
      delayed: expect.stringMatching(/ fix$/),
      gated: expect.stringMatching(/ fix$/),
    });
    expect((await world.items('history gated --served')).at(-1)).toMatchObject({
      digest: world.digestOf('fix'),
      cause: 'emergency',
      by: 'admin',
      reason: 'CVE-1',
      until: null,
    });
  });

  restored('emergency-over', 'a fix that was replaced does not come back', async (world, expect) => {
    expect(await world.sync()).toEqual({ delayed: 'none v3', gated: 'none v3', plain: 'none v1' });
    expect(await world.served('delayed')).toEqual(['v1 first-seen', 'fix emergency', 'v3 roll']);
  });

  restored('holds', 'holds last until they are lifted, and release restores the poll', async (world, expect) => {
    expect(await world.sync()).toEqual({ adopted: 'held v1', held: 'held v1' });
    await world.run('resume --all');
    expect(await world.sync()).toEqual({ adopted: 'rolled v2', held: 'held v1' });
    expect((await world.run('release adopted')).status).toBe(0);
    const { spec } = world.cluster.get('catalogsources', 'olm', 'adopted');
    expect(spec.updateStrategy).toEqual({ registryPoll: { interval: '240m' } });
  });

  restored('promotion', 'a pass with no config file obeys the kept controls', async (world, expect) => {
    // The second pass reads the state that the first pass wrote.
    for (const _ of [1, 2]) {
      expect(await world.sync('', { withoutConfigOn: 'production' })).toEqual({
        // The pass can't reach the upstream cluster, so any action will do that leaves v1 serving.
        failing: expect.stringMatching(/ v1$/),
        soaking: expect.stringMatching(/ v1$/),
        gated: 'held v1',
        observed: 'none v1',
        windowed: 'held v1',
      });
      expect(await world.sync('', { withoutConfigOn: 'audited' })).toEqual({ capped: 'none v1' });
    }
  });

  restored('promotion', 'the soak goes on, and the failure still holds production', async (world, expect) => {
    await world.sync('--cluster staging');
    expect(await world.sync('--cluster production')).toMatchObject({ soaking: 'held v1', failing: 'held v1' });
    // Staging never ran the version that v2 offers. An approval accepts that, and still waits for the digest's soak.
    await world.run(`approve soaking ${world.digestOf('v2')} --cluster production`);
    expect(await world.sync('--cluster production')).toMatchObject({ soaking: 'held v1' });
    // One hour of the two had passed at the snapshot.
    await world.skip(HOUR + 5 * MINUTE);
    expect(await world.sync('--cluster production')).toMatchObject({ soaking: 'rolled v2', failing: 'held v1' });
    const health = byName(await world.items('status --cluster staging'), (item) => item.health);
    expect(health).toEqual({ soaking: 'healthy', failing: 'failed' });
    expect(world.receiver.delivered.filter(({ event }) => event === 'health-failed')).toEqual([]);
  });

  restored('undelivered', 'each refused notification is delivered once', async (world, expect) => {
    for (const _ of [1, 2]) await world.sync();
    expect(world.receiver.delivered.map(({ name, event }) => `${name} ${event}`).sort()).toEqual([
      'failed roll-failed',
      'gated gate-held',
      'rolled rolled',
      'unhealthy health-failed',
    ]);
  });

  restored('cluster-catalogs', 'a pass keeps the history and the back-off', async (world, expect) => {
    expect(await world.sync()).toEqual({ failed: 'backoff v1', locked: 'none v3', tagged: 'none v2' });
    expect(await world.run('history')).toMatchObject(world.printed.history);
    expect(await world.served('locked')).toEqual(['v1 first-seen', 'v2 roll', 'v3 roll']);
  });

  for (const [snapshot, names] of [
    ['in-flight', ['committed', 'starting', 'swapping']],
    ['cluster-catalogs-in-flight', ['asked', 'unpacking', 'written']],
  ]) {
    restored(snapshot, 'the next sync finishes each roll, and records it as its own', async (world, expect) => {
      const { cluster } = world;
      const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
      expect(await world.sync()).toEqual(each(expect.stringMatching(/^(rolled|none) v2$/)));
      // 312d5f7 counts no attempt for `written`, whose poller was killed as it changed the spec.
      const attempts = (name) => (name === 'written' ? expect.toBeOneOf([0, 1]) : 1);
      const episodes = names.map((name) => ({ name, outcome: 'rolled', attempts: attempts(name) }));
      expect(await world.items('history')).toMatchObject(episodes);
      for (const name of names) expect(await world.served(name)).toEqual(['v1 first-seen', 'v2 roll']);
      const notified = world.receiver.delivered.map(({ name, event }) => `${name} ${event}`);
      expect(notified.sort()).toEqual(names.map((name) => `${name} rolled`));

      // The release's candidates are used, so no new one starts, and each CatalogSource is left with one pod.
      const started = cluster.requests.filter((one) => one.verb === 'create' && one.resource === 'pods' && !one.dryRun);
      expect(started).toEqual([]);
      expect(cluster.list('pods')).toHaveLength(cluster.list('catalogsources').length);
    });
  }
});
