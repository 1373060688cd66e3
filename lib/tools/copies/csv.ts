import * as z from 'zod';
import { compiled } from '../../base/compiled.ts';
import type { Finding } from '../../domain/diagnosis/finding.ts';
import { clusterServiceVersion } from '../../domain/olm/cluster-service-version.ts';
import { COPIED_FROM, isMarkedAsCopy, OPERATOR_NAMESPACE } from '../../domain/olm/labels.ts';
import { metadata } from '../../domain/olm/metadata.ts';
import { type Hashes, hash, hashesOf } from './hashes.ts';

export const OPERATOR_GROUP = 'olm.operatorGroup';
export const TARGETS = 'olm.targetNamespaces';

export interface Place {
  namespace: string;
  name: string;
}

/** What an audit keeps of a ClusterServiceVersion. Times are in milliseconds. */
export interface Csv extends Place {
  resourceVersion: string;
  generation: number;
  createdAt: number;
  /** The time of the last change that left a timestamp. */
  writtenAt: number;
  statusWrittenAt: number | null;
  deleting: boolean;
  finalizers: string[];
  /** Field managers other than OLM. */
  editors: string[];
  labels: Map<string, string>;
  annotations: Map<string, string>;
  /** Null if only the CSV's metadata was read. */
  content: Content | null;
}

interface Content {
  spec: Hashes;
  /** The hashes of the status, without its reason and message, which OLM replaces in a copy. */
  status: Hashes;
  phase: string;
  reason: string;
  message: string;
  /** The times at which the CSV entered the phase Failed, as far back as its conditions go. */
  failures: number[];
  /** The CSV's size as JSON, which is how etcd stores it. */
  bytes: number;
}

const text = z.string().nullish();
const managedFields = z.array(z.object({ manager: text, time: text, subresource: text })).nullish();
export const timedMetadata = metadata.extend({ managedFields, finalizers: z.array(z.string()).nullish() });
const partial = z.object({ metadata: timedMetadata });
// Unknown fields are kept, because every field counts towards the hashes and the size.
const whole = z.looseObject({
  spec: z.record(z.string(), z.unknown()).nullish(),
  status: z.record(z.string(), z.unknown()).nullish(),
});
const withStatus = partial.extend({ status: clusterServiceVersion.shape.status });

/**
 * Returns schemas that reduce each CSV as it arrives. Identical parts are stored once, so 400 copies take little more
 * memory than one.
 */
export function csvSchemas(): Record<'metadata' | 'whole', z.ZodType<Csv>> {
  const sharedMap = shared((value: Record<string, string>) => new Map(Object.entries(value)));
  const sharedHashes = shared(hashesOf);
  const summary = ({ metadata: meta }: z.infer<typeof partial>): Csv => ({
    namespace: meta.namespace,
    name: meta.name,
    resourceVersion: meta.resourceVersion,
    generation: meta.generation,
    createdAt: timeOf(meta.creationTimestamp),
    writtenAt: lastWriteTime(meta),
    statusWrittenAt: timeOf(meta.managedFields?.findLast(({ subresource }) => subresource === 'status')?.time) || null,
    deleting: Boolean(meta.deletionTimestamp),
    finalizers: meta.finalizers ?? [],
    editors: [...new Set(meta.managedFields?.flatMap(({ manager }) => (manager && manager !== 'olm' ? manager : [])))],
    labels: sharedMap(meta.labels).value,
    annotations: sharedMap(meta.annotations).value,
    content: null,
  });
  const withContent = whole.transform((object, context): Csv => {
    const parsed = compiled(withStatus).safeParse(object);
    if (!parsed.success) {
      context.issues.push({ code: 'custom', input: null, path: parsed.error.issues[0]?.path ?? [] });
      return z.NEVER;
    }
    const { phase, reason, message, lastUpdateTime, conditions } = parsed.data.status;
    const csv = summary(parsed.data);
    const spec = sharedHashes(object.spec ?? {});
    const content: Content = {
      spec: spec.value,
      status: sharedHashes({ ...object.status, reason: null, message: null }).value,
      phase,
      reason,
      message,
      failures: conditions.flatMap((past) => (past.phase === 'Failed' ? timeOf(past.lastTransitionTime) : [])),
      bytes: spec.bytes + Buffer.byteLength(JSON.stringify({ ...object, spec: undefined })),
    };
    return { ...csv, writtenAt: Math.max(csv.writtenAt, timeOf(lastUpdateTime)), content };
  });
  return { metadata: partial.transform(summary), whole: withContent };
}

export function lastWriteTime(meta: z.infer<typeof timedMetadata>): number {
  const writes = meta.managedFields?.map(({ time }) => time) ?? [];
  return Math.max(...[meta.creationTimestamp, meta.deletionTimestamp, ...writes].map(timeOf));
}

export function placeKey({ namespace, name }: Place): string {
  return `${namespace}/${name}`;
}

export function isCopy({ namespace, labels, annotations, content }: Csv): boolean {
  const home = annotations.get(OPERATOR_NAMESPACE);
  return isMarkedAsCopy({ namespace, labelled: labels.has(COPIED_FROM), home, reason: content?.reason });
}

/**
 * Returns the namespace in which a copy says its original is. The annotation wins over the label, as it does for OLM.
 */
export function originOf({ labels, annotations }: Csv): string {
  return annotations.get(OPERATOR_NAMESPACE) ?? labels.get(COPIED_FROM) ?? '';
}

function timeOf(time: string | null | undefined): number {
  return Date.parse(time ?? '') || 0;
}

function shared<In, Out>(make: (value: In) => Out): (value: In) => { value: Out; bytes: number } {
  const seen = new Map<string, { value: Out; bytes: number }>();
  return (value) => {
    const json = JSON.stringify(value);
    const key = hash(json);
    const entry = seen.get(key) ?? { value: make(value), bytes: Buffer.byteLength(json) };
    seen.set(key, entry);
    return entry;
  };
}

export function csvObject(namespace: string, name: string): Finding['object'] {
  return { kind: 'ClusterServiceVersion', namespace, name };
}
