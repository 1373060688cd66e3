import { capitalised } from '../base/text.ts';

/** Why something failed or has to wait. Programs use `code`, and views turn the two clauses into sentences. */
export interface Cause<Code extends string = string> {
  code: Code;
  /** What happened, as a clause. */
  cause: string;
  /** What a person can do about it, as a clause. */
  nextStep?: string | undefined;
}

/** The ways in which a roll can fail. They are a record's `failure`, and docs/reference/rolling.md explains each. */
export const FAILURE_CODES = [
  'crashed',
  'pull-failed',
  'not-started',
  'deadline',
  'node-behind',
  'unapproved',
  'signature',
  'not-swapped',
  'not-routed',
  'not-owned',
  'no-registry-poll',
  'unpack-failed',
  'forbidden',
  'admission',
  'quota',
  'rolled-back',
] as const;

export type FailureCause = Cause<(typeof FAILURE_CODES)[number]>;

/** Capitalises a clause that starts a sentence. The name catalogd keeps its case, and so does a host's or a pod's. */
export function sentenceCase(clause: string): string {
  return clause.startsWith('catalogd ') ? clause : capitalised(clause);
}

/**
 * Returns the cause as a clause, followed by the next step as a sentence of its own. The caller starts the first
 * sentence and adds the last full stop.
 */
export function explain({ cause, nextStep }: Cause): string {
  return nextStep ? `${cause}. ${sentenceCase(nextStep)}` : cause;
}
