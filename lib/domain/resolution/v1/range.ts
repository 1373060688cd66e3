// A ClusterExtension's version range (Masterminds/semver). npm's differs in its commas, `!=` and pre-releases.

import { compareVersions, parseVersion, type Range, type Version } from '../../catalog/version.ts';

const LONGEST = 512;
const TERM =
  /^(!=|[<>]=?|=[<>]?|~>?|\^)?\s*v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){0,2})(-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/;

/** Parses a range. Returns null if OLM can't read it, or if the API server would refuse it, as it does `1.0 - 2.0`. */
export function parseExtensionRange(text: string): Range | null {
  if (text.length > LONGEST) return null;
  const alternatives: Range[] = [];
  for (const alternative of text.split('||')) {
    const written = alternative.trim().split(/(?<![<>=~^\s])(?:\s*,\s*|\s+)/);
    const terms = written.flatMap((term) => termOf(term) ?? []);
    if (terms.length < written.length) return null;
    // If one term of an alternative names a pre-release, the whole alternative accepts pre-releases.
    const open = terms.some(({ bound }) => bound.pre.length > 0);
    alternatives.push((version) => (open || version.pre.length === 0) && terms.every((term) => meets(version, term)));
  }
  return (version) => alternatives.some((test) => test(version));
}

interface Term {
  operator: string;
  /** The term's version, with zeros for the numbers that are wildcards or left out. */
  bound: Version;
  /** How many of the three numbers the term gives. */
  given: number;
}

function termOf(text: string): Term | null {
  const [, operator = '=', core, pre = ''] = TERM.exec(text) ?? [];
  if (!core) return null;
  const parts = core.split('.');
  const given = [...parts, 'x'].findIndex((part) => /\D/.test(part));
  const numbers = [0, 1, 2].map((at) => (at < given ? BigInt(parts[at] ?? 0) : 0n));
  const bound = parseVersion(numbers.join('.') + pre);
  return bound && { operator, bound, given };
}

/**
 * Whether a version meets one term. Some results are odd (`~0.0.0` matches anything, `<=*` ends before 0.1.0), but they
 * are what OLM does.
 */
function meets(version: Version, { operator, bound, given }: Term): boolean {
  const order = compareVersions(version, bound);
  const orderIn = (count: number, pre = false): number => {
    const cut = (whole: Version): Version => ({ core: whole.core.slice(0, count), pre: pre ? whole.pre : [] });
    return compareVersions(cut(version), cut(bound));
  };
  const partial = given === 1 || given === 2;
  const nonZero = bound.core.findIndex((number) => number > 0n) + 1;
  switch (operator) {
    case '<':
      return order < 0;
    case '>=':
    case '=>':
      return order >= 0;
    case '>':
      return (partial ? orderIn(given) : order) > 0;
    case '<=':
    case '=<':
      return (given < 3 ? orderIn(given || 2) : order) <= 0;
    case '!=':
      return (partial ? orderIn(given, given === 2) : order) !== 0;
    case '^':
      return order >= 0 && orderIn(nonZero || given || 3) === 0;
    default:
      if (operator === '=' && given === 3) return order === 0;
      return order >= 0 && ((!nonZero && !partial) || orderIn(Math.min(given, 2)) === 0);
  }
}
