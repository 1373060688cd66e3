// Versions and ranges as OLM reads them (blang/semver). npm's rules differ: it has ^ and ~, and hides pre-releases.

export interface Version {
  core: bigint[];
  pre: (bigint | string)[];
}

export type Range = (version: Version) => boolean;

const DIGITS = /^\d+$/;
const NUMBER = /^(0|[1-9]\d{0,19})$/;
const IDENTIFIER = /^[0-9A-Za-z-]+$/;

const isNumber = (text: string): boolean => NUMBER.test(text) && BigInt(text) < 2n ** 64n;

function cut(text: string, mark: string): [string, string | null] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, null] : [text.slice(0, at), text.slice(at + 1)];
}

/** Strict semver, with no leading `v`. Null for anything else. */
export function parseVersion(text: string): Version | null {
  const [ranked, build] = cut(text, '+');
  const [numbers, suffix] = cut(ranked, '-');
  const core = numbers.split('.');
  const pre = suffix?.split('.') ?? [];
  const valid =
    core.length === 3 &&
    core.every(isNumber) &&
    pre.every((part) => (DIGITS.test(part) ? isNumber(part) : IDENTIFIER.test(part))) &&
    (build?.split('.') ?? []).every((part) => IDENTIFIER.test(part));
  return valid ? { core: core.map(BigInt), pre: pre.map((part) => (DIGITS.test(part) ? BigInt(part) : part)) } : null;
}

function compareParts(ours: Version['pre'], theirs: Version['pre']): number {
  for (const [index, a] of ours.entries()) {
    const b = theirs[index];
    if (b === undefined) return 1;
    if (typeof a !== typeof b) return typeof a === 'string' ? 1 : -1;
    if (a !== b) return a < b ? -1 : 1;
  }
  return ours.length - theirs.length;
}

export function compareVersions(a: Version, b: Version): number {
  const released = Number(a.pre.length === 0) - Number(b.pre.length === 0);
  return compareParts(a.core, b.core) || released || compareParts(a.pre, b.pre);
}

const EQUAL = ['', '=', '=='];
const UNEQUAL = ['!', '!='];
const SIGNS = new Map<string, number[]>([
  ...EQUAL.map((operator): [string, number[]] => [operator, [0]]),
  ...UNEQUAL.map((operator): [string, number[]] => [operator, [-1, 1]]),
  ['>', [1]],
  ['>=', [0, 1]],
  ['<', [-1]],
  ['<=', [-1, 0]],
]);

type Bound = [operator: string, version: string];

/**
 * Expands a version with an `x` into plain bounds. Some results are odd (`1.x.x` ends at 1.1.0, `!=1.x` matches
 * nothing), but they are what OLM does.
 */
function wildcardBounds(operator: string, text: string): Bound[] {
  const parts = text.replace('.x.x', '.x').replace('.x', '.0').split('.');
  if (parts.length === 2) parts.push('0');
  const low = parts.join('.');
  const wild = text.endsWith('.x') ? text.split('.').length - 2 : -1;
  const raised = parts[wild] ?? '';
  const high = wild < 2 && isNumber(raised) ? parts.with(wild, `${BigInt(raised) + 1n}`).join('.') : '';
  const between = (first: string, second: string): Bound[] => [
    [first, low],
    [second, high],
  ];
  if (EQUAL.includes(operator)) return between('>=', '<');
  if (UNEQUAL.includes(operator)) return between('<', '>=');
  if (operator === '>') return [['>=', high]];
  if (operator === '<=') return [['<', high]];
  return [[SIGNS.has(operator) ? operator : '=', low]];
}

function parseTerm(term: string): Range | null {
  const at = term.search(/\d/);
  if (at < 0) return null;
  const written: Bound = [term.slice(0, at).trim(), term.slice(at)];
  const tests: Range[] = [];
  for (const [operator, text] of term.includes('x') ? wildcardBounds(...written) : [written]) {
    const signs = SIGNS.get(operator);
    const bound = parseVersion(text);
    if (!signs || !bound) return null;
    tests.push((version) => signs.includes(Math.sign(compareVersions(version, bound))));
  }
  return (version) => tests.every((test) => test(version));
}

/**
 * Parses a version range, in which a space means "and" and `||` means "or". Returns null if OLM can't read the range.
 */
export function parseRange(text: string): Range | null {
  const terms = text.replace(/([<>=]) +/g, '$1').split(' ');
  const alternatives: Range[][] = [[]];
  // OLM drops a lone character, so `1.0.0 - 2.0.0` is readable and matches nothing.
  for (const term of terms.filter(({ length }) => length > 1)) {
    if (term === '||') {
      alternatives.push([]);
      continue;
    }
    const test = parseTerm(term);
    if (!test) return null;
    alternatives.at(-1)?.push(test);
  }
  if (alternatives.some(({ length }) => length === 0)) return null;
  return (version) => alternatives.some((tests) => tests.every((test) => test(version)));
}
