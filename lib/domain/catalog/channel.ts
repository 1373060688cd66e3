import type { ChannelEntry } from './model.ts';

interface Links {
  entries: ChannelEntry[];
  head?: string | undefined;
}

/** The entries that none replaces or skips; a `skipRange` doesn't count. A valid channel has exactly one. */
export function headsOf({ entries, head }: Links): string[] {
  if (head) return [head];
  const superseded = new Set(entries.flatMap(({ replaces, skips = [] }) => [replaces, ...skips]));
  return [...new Set(entries.map(({ name }) => name))].filter((name) => !superseded.has(name));
}

export function skippedIn({ entries }: Links): Set<string> {
  return new Set(entries.flatMap(({ skips }) => skips ?? []));
}

/** Follows `replaces` until it leaves the channel, meets a name in `stopAt`, or comes round again. */
export function replacesChain(
  { entries }: Links,
  head: string,
  stopAt: Set<string> = new Set(),
): { chain: ChannelEntry[]; loops: boolean } {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const chain = new Set<ChannelEntry>();
  let entry = byName.get(head);
  while (entry && !chain.has(entry)) {
    chain.add(entry);
    entry = entry.replaces && !stopAt.has(entry.replaces) ? byName.get(entry.replaces) : undefined;
  }
  return { chain: [...chain], loops: entry !== undefined };
}
