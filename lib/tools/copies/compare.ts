import { groupsOf } from '../../base/lists.ts';
import { COPIED_FROM } from '../../domain/olm/labels.ts';
import { type Csv, originOf, placeKey, TARGETS } from './csv.ts';
import { differingKeys } from './hashes.ts';

const NOT_COPIED = [TARGETS, 'kubectl.kubernetes.io/last-applied-configuration'];

/** Lists how a copy differs from what OLM would write. Only keys are named, because values may be secret. */
export function differences(copy: Csv, original: Csv): string[] {
  const labels = new Map([...original.labels].filter(([key]) => !key.startsWith('operators.coreos.com/')));
  labels.set(COPIED_FROM, original.namespace);
  const annotations = new Map([...original.annotations].filter(([key]) => !NOT_COPIED.includes(key)));
  return [
    ...line('labels differ', differingKeys(copy.labels, labels)),
    ...line('annotations differ', differingKeys(copy.annotations, annotations)),
    ...contentDifferences(copy, original),
  ];
}

function contentDifferences({ content: ours }: Csv, { content: theirs, namespace }: Csv): string[] {
  if (!ours || !theirs) return [];
  const hashes = (part: 'spec' | 'status'): string =>
    `${part} differs (hash ${ours[part].whole.slice(0, 8)}, the original's ${theirs[part].whole.slice(0, 8)})`;
  const spec = line(hashes('spec'), differingKeys(ours.spec.fields, theirs.spec.fields));
  if (!ours.phase && theirs.phase) return [...spec, 'status is missing'];
  const status = differingKeys(ours.status.fields, theirs.status.fields);
  const marked =
    ours.reason === 'Copied' &&
    ours.message === `The operator is running in ${namespace} but is managing this namespace`;
  return [
    ...spec,
    ...line(hashes('status'), status),
    ...(marked || !ours.phase ? [] : ["status lacks a copy's reason or message"]),
  ];
}

function line(what: string, keys: string[]): string[] {
  return keys.length > 0 ? [`${what}: ${keys.join(', ')}`] : [];
}

/**
 * A minority batch of up to this many copies is read in full. A larger batch is normal: OLM leaves one when an original
 * changes and more namespaces are created afterwards.
 */
const ODD_BATCH = 10;

/**
 * Groups the copies of one original into batches by `metadata.generation`, largest batch first. Each copy counts its
 * own generation, so it can't be compared with the original's.
 */
export function batchesOf(siblings: Csv[]): [Csv, ...Csv[]][] {
  return groupsOf(siblings, ({ generation }) => generation).sort(
    (a, b) => b.length - a.length || a[0].generation - b[0].generation,
  );
}

export function familiesOf(copies: Csv[]): [Csv, ...Csv[]][] {
  return groupsOf(copies, (copy) => placeKey({ namespace: originOf(copy), name: copy.name }));
}

/**
 * Chooses the copies of one original that should be read in full. Metadata can't show that a whole batch is stale, so
 * the copies written longest ago are read as samples. Call this again after reading them: if a sample differs from the
 * original, its whole batch is returned.
 */
export function suspectsAmong(siblings: Csv[], original: Csv | undefined): Csv[] {
  // If there is no original, one copy is read, only to estimate the size of them all.
  if (!original) return siblings.some(({ content }) => content) ? [] : siblings.slice(0, 1);
  const statusIsTimed = siblings.some(({ statusWrittenAt }) => statusWrittenAt !== null);
  const isOdd = (copy: Csv): boolean =>
    copy.editors.length > 0 ||
    (statusIsTimed && copy.statusWrittenAt === null) ||
    differences({ ...copy, content: null }, original).length > 0;
  const [odd, plain] = [siblings.filter(isOdd), siblings.filter((copy) => !isOdd(copy))];
  const sampled = batchesOf(plain).flatMap((batch, rank) => {
    if (rank > 0 && batch.length <= ODD_BATCH) return batch;
    if (batch.some((copy) => contentDifferences(copy, original).length > 0)) return batch;
    return [least(batch, (copy) => Number(copy.resourceVersion)), least(batch, (copy) => copy.statusWrittenAt ?? 0)];
  });
  return [...new Set([...odd, ...sampled])].filter(({ content }) => !content);
}

function least(batch: Csv[], measure: (copy: Csv) => number): Csv {
  return batch.reduce((best, copy) => (measure(copy) < measure(best) ? copy : best));
}
