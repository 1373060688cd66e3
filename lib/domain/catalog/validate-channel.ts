import { quoted } from '../../base/text.ts';
import { headsOf, replacesChain, skippedIn } from './channel.ts';
import { type Findings, listed, NAMED, repeated } from './findings.ts';
import type { Channel, ChannelEntry } from './model.ts';
import { parseRange, parseVersion } from './version.ts';

/** Validates one channel. `versions` has the version of each bundle in the package, by the bundle's name. */
export function* channelFindings(channel: Channel, versions: Map<string, string>): Findings {
  const it = `channel ${quoted(channel.name)}`;
  if (!channel.name) yield ['no-name', 'a channel has no name. Give it one'];
  if (channel.entries.length === 0) {
    yield ['empty-channel', `${it} has no entries. Add one, or remove the channel`];
    return;
  }
  const names = channel.entries.map(({ name }) => name);
  for (const twice of repeated(names)) yield ['duplicate-entry', `${it} lists ${quoted(twice)} twice. Keep one entry`];
  for (const { name, skips, skipRange } of channel.entries) {
    const entry = `${quoted(name)} in ${it}`;
    if (!versions.has(name)) yield ['missing-bundle', `${entry} has no bundle. Add it, or remove the entry`];
    if (skips?.includes('')) yield ['empty-skip', `${entry} skips an empty name. Remove that from skips`];
    if (skipRange && !parseRange(skipRange)) {
      const text = `${entry} has the unreadable skipRange ${quoted(skipRange)}. Write it like ">=1.0.0 <1.2.0"`;
      yield ['invalid-skip-range', text];
    }
  }

  const heads = headsOf(channel);
  const [head] = heads;
  if (head === undefined) {
    yield ['no-head', `${it} has no head, since every entry is replaced or skipped. Break the loop`];
  } else if (heads.length > 1) {
    yield ['several-heads', `${it} has several heads (${listed(heads)}). Make one replace or skip the others`];
  } else {
    yield* chainFindings(channel, head, versions);
  }
}

function* chainFindings(channel: Channel, head: string, versions: Map<string, string>): Findings {
  const it = `channel ${quoted(channel.name)}`;
  const skipped = skippedIn(channel);
  const offChain = (chain: ChannelEntry[]): string[] => {
    const reached = new Set(chain.map(({ name }) => name));
    return channel.entries.map(({ name }) => name).filter((name) => !reached.has(name) && !skipped.has(name));
  };
  const { chain, loops } = replacesChain(channel, head, skipped);
  if (loops) {
    yield ['replaces-loop', `replaces loops at ${quoted(chain.at(-1)?.name ?? head)} in ${it}. Break the loop`];
    return;
  }
  const stranded = offChain(chain);
  if (stranded.length === 0) return;
  // Before opm 1.58, the server follows `replaces` through a skipped entry too, so it may accept this channel.
  const whole = replacesChain(channel, head);
  const since = !whole.loops && offChain(whole.chain).length === 0 ? '1.58' : undefined;
  const ranges = chain.map(({ skipRange }) => (skipRange ? parseRange(skipRange) : null));
  // Test only the entries that the message names, or a long channel would take quadratic time.
  const covered = stranded.slice(0, NAMED).filter((name) => {
    const version = parseVersion(versions.get(name) ?? '');
    return version && ranges.some((range) => range?.(version));
  });
  const cut = since ? ', which ends at a skipped entry,' : '';
  const aside = covered.length > 0 ? ` (a skipRange does upgrade ${listed(covered)}, but this rule ignores it)` : '';
  const text = `the chain of replaces from the head of ${it}${cut} misses ${listed(stranded)}${aside}. Add a replaces or a skip`;
  yield ['stranded-entry', text, since];
}
