import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { uncompressed } from '../world/images.ts';
import { digestIn } from '../world/objects.ts';
import { MANUAL, RUNS_ON, versionText } from './estate.ts';

/** How a version's container behaves when it `first` starts on a cluster, and at `later` starts. `on` spares the others. */
const FATES = {
  fine: ({ pick }) => ({ first: pick(['ok', 'ok', 'slow:20', 'slow:90']), later: 'ok' }),
  'crashes at once': () => ({ first: 'crash', later: 'crash' }),
  'crashes late': ({ pick }) => ({ first: `crash-after:${pick([70, 240, 480, 900])}`, later: 'crash' }),
  'crashes one time': ({ pick }) => ({ first: `crash-after:${pick([120, 420])}`, later: 'ok' }),
  'crashes periodically'({ pick }) {
    const behaviour = `crash-after:${pick([180, 400, 660])}`;
    return { first: behaviour, later: behaviour };
  },
  'crashes on one cluster': ({ pick }, name) => ({
    first: pick(['crash', 'crash-after:240']),
    later: 'crash',
    on: pick(RUNS_ON[name] ?? MANUAL[name].on),
  }),
};
export const FATE_KINDS = Object.keys(FATES);

/** What the team or the vendor has published: each operator's versions, the catalog images that offer them, and the followed tag. */
export function createReleases(registry, catalog, names, { random, count, trace, clock }) {
  /** By operator, oldest first. */
  const versions = Object.fromEntries(names.map((name) => [name, []]));
  /** Oldest first. A release's `number` is its place here, and `heads` has the newest version of each operator in it. */
  const all = [];
  const images = [];

  function channelOf(name, release) {
    return versions[name].slice(0, release.heads[name] + 1).map(({ entry }) => entry);
  }

  function tag(release) {
    releases.tagged = release;
    releases.follow = registry.put(catalog, 'latest', images[release.number]);
  }

  const releases = {
    all,
    tagged: undefined,
    follow: undefined,
    channelOf,
    of: (image) => all.find(({ digest }) => digest === digestIn(image)),
    fateOf: (name, version) => versions[name][version].fate,

    /** The next push will offer this version. With `skips`, every earlier version upgrades straight to it. */
    addVersion(name, kind, skips = false) {
      const number = versions[name].length;
      const skipped = skips ? versions[name].map(({ entry }) => entry.version) : undefined;
      const fate = FATES[kind](random, name);
      versions[name].push({ fate, entry: { version: versionText(number), skips: skipped } });
      count(`version that ${kind === 'fine' ? 'is fine' : kind}`);
      trace(`${name} ${versionText(number)} ${JSON.stringify({ ...fate, skips })}`);
    },

    /** The versions that OLM installs in turn from this release, on a cluster that has the version `from`. */
    path(name, from, release) {
      const offered = versions[name].slice(0, release.heads[name] + 1);
      const first = Math.max(
        from + 1,
        offered.findLastIndex(({ entry }) => entry.skips),
      );
      return [...offered.keys()].slice(first);
    },

    push() {
      const heads = Object.fromEntries(Object.entries(versions).map(([name, { length }]) => [name, length - 1]));
      const release = { number: all.length, heads, pushedAt: clock.now(), withdrawnAt: undefined, digest: '' };
      const channels = Object.fromEntries(Object.keys(versions).map((name) => [name, channelOf(name, release)]));
      images.push(uncompressed(buildImage({ version: `${release.number}`, ...catalogOf(channels) })));
      release.digest = images.at(-1).digest;
      all.push(release);
      trace(`${catalog} release ${release.number} is ${release.digest}: ${JSON.stringify(heads)}`);
      tag(release);
      return release;
    },

    /** Puts the tag back on the newest earlier release that was not withdrawn itself. */
    withdraw() {
      const withdrawn = releases.tagged;
      const earlier = all.slice(0, withdrawn.number).findLast(({ withdrawnAt }) => !withdrawnAt);
      if (!earlier) return;
      withdrawn.withdrawnAt = clock.now();
      trace(`the ${catalog} tag goes back from release ${withdrawn.number} to ${earlier.number}`);
      tag(earlier);
    },
  };
  for (const name of Object.keys(versions)) releases.addVersion(name, 'fine');
  releases.push();
  return releases;
}
