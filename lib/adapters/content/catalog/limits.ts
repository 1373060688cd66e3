import { PollerError } from '../../../base/errors.ts';
import { MIB } from '../layers/limits.ts';

export const CATALOG_LIMITS = {
  /** A thread parses one object at a time, so these bound its memory. The largest known bundles take about 10 MiB. */
  objectBytes: 32 * MIB,
  objectValues: 500_000,
  objectDepth: 500,
  objects: 250_000,
  /** The size that the YAML aliases of all objects together may expand to. */
  aliasBytes: 64 * MIB,
  /** The total size of what stays in memory: names, upgrade edges, properties, images and hashes. */
  keptBytes: 48 * MIB,
  ignoreFileBytes: MIB,
  /**
   * The number of wildcard patterns, times the number of files below them. Patterns with no wildcard are cheap, and
   * don't count.
   */
  ignoreMatches: 2_000_000,
  ignoreSeconds: 30,
  problemsPerFile: 100,
  databaseBytes: 2048 * MIB,
  databaseRows: 500_000,
} as const;

/**
 * Further limits on objects that were saved from a cluster. The catalog limits on one object, and on the number of
 * objects, apply to each file too.
 */
export const SAVED_LIMITS = {
  /** The keys and values in one file. They are limited because a file is parsed whole. */
  fileValues: 20_000_000,
  /** The total size of what stays in memory, over all files. */
  keptBytes: 1024 * MIB,
  /**
   * All files together may have `freeSeparators` commas, line ends and opening braces, plus `separatorsPerByte` for
   * each byte of input as it is stored.
   */
  freeSeparators: 1_000_000,
  separatorsPerByte: 10,
} as const;

export const TOO_MANY_BYTES = `is over ${CATALOG_LIMITS.objectBytes / MIB} MiB`;
export const TOO_MANY_VALUES = `holds over ${CATALOG_LIMITS.objectValues} keys and values`;

interface Allowance {
  bytes: number;
  /** The error message for a read that needs more than `bytes`. */
  refusal: string;
  /** Estimates the memory that a value takes, from its JSON. */
  weigh: (json: string) => number;
}

const FOR_A_CATALOG: Allowance = {
  bytes: CATALOG_LIMITS.keptBytes,
  refusal: `The catalog's names, upgrade edges, properties and images take over ${CATALOG_LIMITS.keptBytes / MIB} MiB. Split it into smaller catalogs.`,
  weigh: ({ length }) => length,
};

/** Counts what one read keeps in memory. */
export class Budget {
  readonly #allowance: Allowance;
  #spent = 0;

  constructor(allowance = FOR_A_CATALOG) {
    this.#allowance = allowance;
  }

  get isExceeded(): boolean {
    return this.#spent > this.#allowance.bytes;
  }

  /**
   * Charges a value to the budget and returns a copy. A string that was sliced from a document would keep the whole
   * document in memory.
   */
  keep<T>(value: T): T {
    const text = JSON.stringify(value);
    this.spend(this.#allowance.weigh(text));
    return JSON.parse(text);
  }

  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.isExceeded) throw new PollerError('limit-exceeded', this.#allowance.refusal);
  }
}
