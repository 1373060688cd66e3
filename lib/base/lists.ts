/** Groups items by key. Node 20 doesn't have `Map.groupBy`. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => string | number): [T, ...T[]][] {
  const groups = new Map<string | number, [T, ...T[]]>();
  for (const item of items) append(groups, keyOf(item), item);
  return [...groups.values()];
}

export function append<Key, T>(groups: Map<Key, T[]>, key: Key, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** For a message: `a, b and 3 more`. */
export function firstFew(names: string[], most = 5): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
