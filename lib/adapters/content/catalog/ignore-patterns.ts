import { posix } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import ignore from 'ignore';
import { decodeText } from '../../../base/decode.ts';
import { PollerError } from '../../../base/errors.ts';
import { append } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import { CATALOG_LIMITS } from './limits.ts';

/**
 * Returns the paths that no .indexignore excludes. The patterns are git's, but the last pattern that matches a file or
 * a directory above it decides. So, unlike in git, `!` can bring back a file in an ignored directory.
 */
export function notIgnored({ paths, files }: { paths: string[]; files: [string, Uint8Array][] }): string[] {
  const rules = new Map(files.map(([path, bytes]) => [posix.dirname(path), new Rules(linesOf(bytes, path))]));
  const below = new Map<string, string[]>();
  let matches = 0;
  for (const path of paths) {
    for (const directory of ['.', ...directoriesOf(path)]) {
      const found = rules.get(directory);
      if (!found) continue;
      append(below, directory, path);
      matches += found.wildcards;
    }
    if (matches <= CATALOG_LIMITS.ignoreMatches) continue;
    throw new PollerError(
      'limit-exceeded',
      `The .indexignore files need over ${CATALOG_LIMITS.ignoreMatches} comparisons of a wildcard pattern with a file. Use fewer patterns, or plain names.`,
    );
  }

  const ignored = new Set<string>();
  const startOf = (directory: string): number => (directory === '.' ? 0 : directory.length + 1);
  // Apply the ignore files from the top down, so that the one nearest to a path decides.
  for (const [directory, covered] of [...below].sort(([a], [b]) => startOf(a) - startOf(b))) {
    const verdicts = rules.get(directory)?.decide(covered.map((path) => path.slice(startOf(directory))));
    for (const [index, path] of covered.entries()) {
      if (verdicts?.[index] === true) ignored.add(path);
      else if (verdicts?.[index] === false) ignored.delete(path);
    }
  }
  return paths.filter((path) => !ignored.has(path));
}

function directoriesOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

function linesOf(bytes: Uint8Array, path: string): string[] {
  const lines = decodeText(bytes, oneLine(path, 200)).split('\n');
  // The catalog server takes a byte order mark for part of the first pattern, which then matches nothing. In a UTF-16
  // file, no pattern matches.
  const mark = getBOMEncoding(bytes);
  if (mark === null) return lines;
  return mark === 'utf-8' ? lines.slice(1) : [];
}

/** The patterns of one .indexignore file. A pattern's "place" is its index among them, and a later place wins. */
class Rules {
  readonly #ignores: boolean[] = [];
  /**
   * The place of each pattern with no wildcard. A key starts with `/` if it is anchored, and ends with `/` if it
   * matches only a directory.
   */
  readonly #plain = new Map<string, number>();
  readonly #wild: [pattern: string, place: number][] = [];

  constructor(lines: string[]) {
    for (const line of lines.map((text) => text.replace(/^[ \t\r]+/, '').trimEnd())) {
      if (!line || line.startsWith('#')) continue;
      const place = this.#ignores.push(!line.startsWith('!')) - 1;
      const pattern = line.replace(/^!/, '');
      if (/[*?[\\]/.test(pattern)) this.#wild.push([pattern, place]);
      else this.#plain.set(/^[^/]+\/./.test(pattern) ? `/${pattern}` : pattern, place);
    }
  }

  get wildcards(): number {
    return this.#wild.length;
  }

  /** For each path, whether it is ignored; undefined if no pattern matches it. */
  decide(paths: string[]): (boolean | undefined)[] {
    const last = paths.map((path) => this.#lastPlain(path));
    // One matcher at a time, since each remembers every path that it has seen.
    for (const [pattern, place] of this.#wild.toReversed()) {
      const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
      for (const [index, path] of paths.entries()) {
        if ((last[index] ?? -1) < place && matcher.ignores(path)) last[index] = place;
      }
    }
    return last.map((place) => this.#ignores[place]);
  }

  #lastPlain(path: string): number {
    const namesOf = (whole: string): string[] => [`/${whole}`, whole.slice(whole.lastIndexOf('/') + 1)];
    const above = directoriesOf(path).flatMap(namesOf);
    const keys = [...namesOf(path), ...above, ...above.map((key) => `${key}/`)];
    return keys.reduce((last, key) => Math.max(last, this.#plain.get(key) ?? -1), -1);
  }
}
