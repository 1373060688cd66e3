import { quoted } from '../../base/text.ts';

const NAMES = ['cluster', 'namespace', 'package', 'version'] as const;

export type VerifySubject = Record<(typeof NAMES)[number], string>;

/**
 * Matches one token of PromQL: a comment, a string in any of the three quotes, a regex operator, a placeholder, or any
 * other character.
 */
const TOKEN = /#[^\r\n]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|=~|!~|\$\{?\w+\}?|[\s\S]/g;
const PLACEHOLDER = /\$(?:\{(\w+)\}|([A-Za-z_]\w*))/g;

interface Token {
  text: string;
  role: 'comment' | 'exact-value' | 'regex-value' | 'other-string' | 'code';
}

function tokensOf(query: string): Token[] {
  let previous = '';
  return (query.match(TOKEN) ?? []).map((text): Token => {
    if (text.startsWith('#')) return { text, role: 'comment' };
    const operator = previous;
    if (text.trim()) previous = text;
    if (!/^["'`]./s.test(text)) return { text, role: 'code' };
    if (operator === '=~' || operator === '!~') return { text, role: 'regex-value' };
    return { text, role: operator === '=' ? 'exact-value' : 'other-string' };
  });
}

/**
 * Finds a mistake in a query's quotes or placeholders. A misspelt placeholder would match no series, so every version
 * would pass.
 */
export function mistakeInQuery(query: string): string | undefined {
  for (const { text, role } of tokensOf(query)) {
    if (role === 'comment') continue;
    if (/^["'`]$/.test(text)) return `a string that opens with ${text} is never closed`;
    for (const { 0: written, 1: braced, 2: bare, index } of text.matchAll(PLACEHOLDER)) {
      const known = NAMES.some((name) => name === (braced ?? bare));
      // In other strings a dollar sign may be PromQL's own, such as `$name` in the arguments of label_replace.
      if (!known && role === 'other-string') continue;
      if (!known) return `${quoted(written)} is not a placeholder. Use $cluster, $namespace, $package or $version`;
      if (role === 'code' || role === 'other-string')
        return `${written} may only stand in the quoted value of a label matcher, as in {label="${written}"}`;
      if (text[index - 1] === '\\') return `remove the backslash before ${written}`;
    }
  }
  return undefined;
}

/** Puts the subject's values into the label matchers of a query, each as literal text. */
export function fillQuery(query: string, subject: VerifySubject): string {
  const filled = tokensOf(query).map(({ text, role }) => {
    if (role !== 'exact-value' && role !== 'regex-value') return text;
    // A raw string has no escapes and can't hold every value, so it is rewritten with double quotes.
    const string = text.startsWith('`') ? `"${inString(text.slice(1, -1), '"')}"` : text;
    return string.replace(PLACEHOLDER, (written, braced?: string, bare?: string) => {
      const name = NAMES.find((one) => one === (braced ?? bare));
      if (!name) return written;
      return inString(role === 'regex-value' ? inRegex(subject[name]) : subject[name], string.charAt(0));
    });
  });
  return filled.join('');
}

/** Escapes a value for a regex. The group makes a following `*` or `+` apply to the whole value. */
function inRegex(value: string): string {
  return `(?:${value.replace(/[\\.+*?()|[\]{}^$-]/g, '\\$&')})`;
}

function inString(value: string, quote: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replaceAll('\n', '\\n');
}
