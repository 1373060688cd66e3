import { PollerError } from '../../../base/errors.ts';
import { MIB } from '../layers/limits.ts';

export const CATALOG_LIMITS = {
  /** A thread parses one object at a time, so these bound its memory. The largest known bundles take about 10 MiB. */
  objectBytes: 32 * MIB,
  objectValues: 500_000,
  objectDepth: 500,
  objects: 250_000,
  /** What the YAML aliases of all objects together stand for. */
  aliasBytes: 64 * MIB,
  /** What is kept of all objects together: names, edges, properties, images and hashes. */
  keptBytes: 48 * MIB,
  ignoreFileBytes: MIB,
  /** Patterns with wildcards, times the files below them. Plain names are looked up, and don't count. */
  ignoreMatches: 2_000_000,
  ignoreSeconds: 30,
  problemsPerFile: 100,
  databaseBytes: 2048 * MIB,
  databaseRows: 500_000,
} as const;

/** Objects that were saved from a cluster have the limits above for one object, for their number in a file, and these. */
export const SAVED_LIMITS = {
  /** A file is parsed whole. */
  fileValues: 20_000_000,
  /** What is kept of all files together. */
  keptBytes: 1024 * MIB,
  /** The commas, line ends and opening braces of all files, and how many more each byte of stored input allows. */
  freeSeparators: 1_000_000,
  separatorsPerByte: 10,
} as const;

export const TOO_MANY_BYTES = `is over ${CATALOG_LIMITS.objectBytes / MIB} MiB`;
export const TOO_MANY_VALUES = `holds over ${CATALOG_LIMITS.objectValues} keys and values`;

interface Allowance {
  bytes: number;
  /** The message for a read that takes more. */
  refusal: string;
  /** What a value takes in memory, judged by its JSON. */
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

  /** Returns a copy, since a string cut from a document would keep the whole document alive. */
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
