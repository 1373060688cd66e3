import type { ChannelEntry } from './model.ts';

interface Links {
  entries: ChannelEntry[];
  head?: string | undefined;
}

/**
 * Returns the entries that no other entry replaces or skips. A `skipRange` doesn't count. A valid channel has exactly
 * one head.
 */
export function headsOf({ entries, head }: Links): string[] {
  if (head) return [head];
  const superseded = new Set(entries.flatMap(({ replaces, skips = [] }) => [replaces, ...skips]));
  return [...new Set(entries.map(({ name }) => name))].filter((name) => !superseded.has(name));
}

export function skippedIn({ entries }: Links): Set<string> {
  return new Set(entries.flatMap(({ skips }) => skips ?? []));
}

/** Follows `replaces` from the head, until the chain leaves the channel, meets a name in `stopAt`, or loops. */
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
