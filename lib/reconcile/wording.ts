import { shortDigest } from '../image/digest.ts';
import type { MirrorStatus } from '../report/records.ts';
import { oneLine } from '../text/one-line.ts';

/** Joins the clauses that apply into a record's message. */
export function sentence(clauses: (string | null | undefined)[]): string {
  const text = clauses.flatMap((clause) => clause?.replace(/\.$/, '') || []).join('; ');
  // A host name keeps its case.
  const capitalised = text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return `${oneLine(capitalised, 1500)}.`;
}

export function mirrorClause(mirror: MirrorStatus | null): string | null {
  if (!mirror?.lagging) return null;
  return `the mirror ${mirror.image} lags its source, which has ${shortDigest(mirror.sourceDigest ?? '')}, so mirror the catalog again`;
}
