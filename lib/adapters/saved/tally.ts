import { firstFew } from '../../base/lists.ts';
import { counted, oneLine } from '../../base/text.ts';
import type { ReportedLine } from '../../domain/diagnosis/noise.ts';
import { Budget, SAVED_LIMITS } from '../content/catalog/limits.ts';
import { MIB } from '../content/layers/limits.ts';
import { describeObject, type Holdings, type Omission, type SavedObject } from './unwrap.ts';

export interface Skipped {
  /** Null for a count over all the files. */
  file: string | null;
  /**
   * True if the input could not be read, and so could hide a fault. False if it was skipped because it is not needed.
   */
  unread: boolean;
  message: string;
}

export interface Dump<T> {
  objects: T[];
  logLines: ReportedLine[];
  skipped: Skipped[];
}

/** What a mapping or a list takes in memory, even an empty one. */
const CONTAINER_BYTES = 64;

function weigh(json: string): number {
  let bytes = json.length;
  for (const bracket of '{[')
    for (let at = json.indexOf(bracket); at >= 0; at = json.indexOf(bracket, at + 1)) bytes += CONTAINER_BYTES;
  return bytes;
}

/** Collects the objects that the files hold, and what was skipped. `pick` says which form of an object to keep. */
export class Tally<T> {
  readonly logLines: ReportedLine[] = [];
  readonly budget = new Budget({
    bytes: SAVED_LIMITS.keptBytes,
    refusal: `The objects in the files take over ${SAVED_LIMITS.keptBytes / MIB} MiB of memory, which is the limit for one run. Give -f one namespace at a time.`,
    weigh,
  });
  readonly #pick: (found: SavedObject) => T;
  readonly #objects: T[] = [];
  /**
   * The objects that came from a Template or a policy. They are keyed by content, because a hub holds a copy of a
   * policy for each cluster.
   */
  readonly #wrapped = new Map<string, { wrappedName: string; object: T }>();
  readonly #stored = new Set<string>();
  readonly #omissions: (Omission & { file: string })[] = [];
  readonly #kinds = new Map<string, number>();
  readonly #archives: string[] = [];
  #files = 0;

  constructor(pick: (found: SavedObject) => T) {
    this.#pick = pick;
  }

  add(file: string, { found, omissions, others }: Holdings): void {
    for (const one of found) {
      const { wrappedName, raw, object } = one;
      const picked = this.#pick(one);
      // The parsed object was already charged to the budget, so charge only another form of it.
      const kept = picked === object ? picked : this.budget.keep(picked);
      if (wrappedName) this.#wrapped.set(JSON.stringify(raw), { wrappedName, object: kept });
      else this.#objects.push(kept);
      if (!wrappedName && object.metadata.uid) this.#stored.add(describeObject(object));
    }
    for (const omission of omissions) this.#omissions.push({ ...omission, file });
    for (const kind of others) this.#kinds.set(kind, (this.#kinds.get(kind) ?? 0) + 1);
  }

  omit(file: string, message: string, unread: boolean): void {
    this.#omissions.push({ file, message, unread });
  }

  passOver(file: string): void {
    if (/\.(tar|tgz|zip|tar\.\w+)$/i.test(file)) this.#archives.push(file);
    else this.#files += 1;
  }

  get dump(): Dump<T> {
    // An object that was saved from a cluster takes precedence over the same object in a Template or a policy.
    const stands = ({ wrappedName }: { wrappedName?: string }): boolean =>
      !wrappedName || !this.#stored.has(wrappedName);
    const wrapped = [...this.#wrapped.values()].filter(stands);
    const outranked = this.#wrapped.size - wrapped.length + this.#omissions.filter((one) => !stands(one)).length;
    const kinds = [...this.#kinds].sort((a, b) => b[1] - a[1]).map(([kind, count]) => `${count} ${kind}`);
    const counts = [
      kinds.length > 0 && `Objects of other kinds: ${firstFew(kinds, 10)}.`,
      outranked > 0 &&
        'Objects in Templates or policies, where the files also hold the same object as saved from a cluster.',
      this.#files > 0 && `${counted(this.#files, 'file', 'files')} with no object of a kind that is read.`,
      this.#archives.length > 0 &&
        `Archives among the files, which are opened only if -f names them: ${firstFew(this.#archives)}.`,
    ];
    const skipped = [
      ...this.#omissions.filter(stands),
      ...counts.flatMap((message) => (message ? { file: null, unread: false, message } : [])),
    ];
    return {
      objects: [...this.#objects, ...wrapped.map(({ object }) => object)],
      logLines: this.logLines,
      skipped: skipped.map(({ file, unread, message }) => ({ file, unread, message: oneLine(message, 2000) })),
    };
  }
}
