/** Makes text from a cluster or a registry safe for a terminal or a message: no control codes, bounded length. */
export function oneLine(text: string, limit = 500): string {
  const flat = text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim();
  if (flat.length <= limit) return flat;
  // Errors tend to name the operation first and the cause last, so keep both ends.
  const half = Math.floor(limit / 2) - 2;
  return `${flat.slice(0, half)} … ${flat.slice(-half)}`;
}

/**
 * Escapes the characters that a terminal or browser would obey, such as an escape code or a change of direction.
 * Applied to JSON, this doesn't change the value.
 */
export function visible(text: string): string {
  const spelt = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu, (hidden) => hidden.split('').map(spelt).join(''));
}

export function quoted(text: string): string {
  return visible(JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text));
}

export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * Matches a glob in which `*` stands for any run of characters. A regular expression is not used, because many stars
 * would make it backtrack for ever.
 */
export function globMatches(glob: string, text: string): boolean {
  const [head = '', ...parts] = glob.split('*');
  const tail = parts.pop();
  if (tail === undefined) return glob === text;
  if (!text.startsWith(head)) return false;
  let position = head.length;
  for (const part of parts) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(tail);
}

/** Capitalises the first word, if it is a plain word with a space after it. A host name therefore keeps its case. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}
