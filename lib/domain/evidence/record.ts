import * as z from 'zod';
import { HOUR } from '../../base/time.ts';
import type { Operator } from '../health/operator.ts';
import { versionStay } from './stay.ts';

/** Evidence of a higher format is never overwritten. */
export const EVIDENCE_FORMAT = 1;

const time = z.iso.datetime();

/**
 * The evidence of one version of one Subscription or ClusterExtension. The evidence is kept after that object is
 * deleted.
 */
const versionRecord = z.strictObject({
  kind: z.enum(['Subscription', 'ClusterExtension']),
  /** The namespace that the operator runs in. */
  installNamespace: z.string(),
  /** The name and UID of the Subscription or ClusterExtension. */
  name: z.string(),
  uid: z.string(),
  /** The catalogs that the operator uses, in the form that commands take as an argument. */
  catalogs: z.array(z.string()),
  package: z.string(),
  channel: z.string().nullable(),
  /** The CSV's or bundle's name. */
  bundle: z.string(),
  /** Empty if the install failed before the version was known. */
  version: z.string(),
  /** The digest of the bundle image, if an InstallPlan showed it. */
  bundleDigest: z.string().optional(),
  /** When the version was put in place. */
  from: time,
  /** When the version stopped being the operator's version. */
  until: time.optional(),
  /** The version has been seen to run, however briefly. */
  ran: z.boolean(),
  /** The bundle that the last check had seen this operator on. Absent after a first install. */
  previous: z.string().optional(),
  /** The bundles that OLM is known to have installed on the way here, oldest first. */
  steps: z.array(z.string()).optional(),
  /** The soak's clock: the version ran healthy for `healthyMs` between `clockFrom` and `countedUntil`. */
  healthyMs: z.number(),
  /** When the clock started, or a crash or a failure started it again. */
  clockFrom: time,
  countedUntil: time,
  /** The `verify` checks with which the soak is counted, and their last answer. */
  verify: z
    .strictObject({
      checks: z.array(z.string()),
      answer: z.enum(['pass', 'failed', 'unknown']),
      cause: z.string().optional(),
    })
    .optional(),
  /**
   * The last failure. It counts until the version has since run healthy for a whole soak. `lasts` is true until a check
   * sees the failure end.
   */
  failure: z.strictObject({ at: time, cause: z.string(), lasts: z.boolean().optional() }).optional(),
  /** Each time that the version was in place, oldest first. Absent if its plan failed before it was installed. */
  stays: z.array(versionStay).optional(),
});

export const evidenceSchema = z.strictObject({ format: z.literal(EVIDENCE_FORMAT), versions: z.array(versionRecord) });

export type VersionRecord = z.infer<typeof versionRecord>;

type Placed = Pick<Operator, 'kind' | 'installNamespace' | 'name'>;

/** Names a Subscription or ClusterExtension in a way that outlasts its being deleted and created again. */
export function operatorKey({ kind, installNamespace, name }: Placed): string {
  return `${kind} ${installNamespace}/${name}`;
}

/** Whether an operator runs in one of `namespaces`, or uses a catalog in one of them. An empty list matches all. */
export function isInScope(
  namespaces: string[],
  { installNamespace, catalogs }: Pick<Operator, 'installNamespace' | 'catalogs'>,
): boolean {
  return (
    namespaces.length === 0 || namespaces.some((one) => one === installNamespace || catalogs[0]?.startsWith(`${one}/`))
  );
}

const PAST_VERSIONS_KEPT = 50;
const PAST_KEPT_FOR = 180 * 24 * HOUR;
/** A ConfigMap holds 1 MiB. */
const EVIDENCE_BYTES = 768 * 1024;

/**
 * Keeps the evidence small by dropping the oldest past versions. A failed version is dropped only if nothing else makes
 * room.
 */
export function boundedEvidence(records: VersionRecord[], now: number): VersionRecord[] {
  const counts = new Map<string, number>();
  const recent = records.toReversed().filter((record) => {
    if (!record.until || record.failure) return true;
    const count = (counts.get(operatorKey(record)) ?? 0) + 1;
    counts.set(operatorKey(record), count);
    return count <= PAST_VERSIONS_KEPT && now - Date.parse(record.until) < PAST_KEPT_FOR;
  });
  const kept = new Set(recent.toReversed());
  let excess = Buffer.byteLength(JSON.stringify(recent)) - EVIDENCE_BYTES;
  const past = [...kept].filter(({ until }) => until);
  for (const record of [...past.filter(({ failure }) => !failure), ...past.filter(({ failure }) => failure)]) {
    if (excess <= 0) break;
    kept.delete(record);
    excess -= Buffer.byteLength(JSON.stringify(record));
  }
  return [...kept];
}
