import type { Source } from '../drift/verdict.ts';
import { shortDigest } from '../image/digest.ts';
import type { CatalogRecord } from './records.ts';

const SOURCES: Record<Source, string> = {
  tag: "the tag's own manifests",
  ledger: 'the ledger of earlier checks',
  registry: 'the registry',
  node: "the node's other names for the image",
};

/** A record as labelled lines: which digests were compared, how they relate, and what comes of it. */
export function factsOf(record: CatalogRecord): [label: string, value: string][] {
  const { comparison, follow, impact } = record;
  const rows: [string, string | null | undefined][] = [
    ['Image', record.image],
    ['Follows', follow],
    ['Mirror', record.mirror?.image],
    ['Mode', record.mode === 'roll' ? `roll, ${record.strategy} strategy` : record.mode],
    ['Serving', yesOrNo(record.serving)],
    ['Health', record.health && `${record.health}${record.healthReason ? ` (${record.healthReason})` : ''}`],
    ['Pod', record.pod],
    [record.pod ? 'Pod imageID' : 'Resolved to', record.runningImageID],
    ['Spec digest', follow && comparison?.runningDigest],
    ['Tag digest', record.registryDigest],
  ];
  if (comparison && record.reason !== 'same-digest') {
    const source = comparison.source && `${comparison.runningConfigs.join(', ')}, from ${SOURCES[comparison.source]}`;
    rows.push(
      ['Node platform', comparison.platform ?? 'unknown, so every platform was compared'],
      [
        `${follow ? 'Spec' : record.pod ? 'Pod' : 'Served'} config`,
        source ?? 'unknown to the ledger, the registry and the node',
      ],
      ['Tag config', comparison.targetConfigs.join(', ') || 'none, as the manifest is schema 1'],
    );
  }
  rows.push(
    ['Comparison', relation(record)],
    ['Verdict', `${record.verdict} (${record.reason})`],
    ['Behind since', record.driftSince],
    ['Target', record.target],
    ['Next', record.next === record.target ? null : record.next],
    ['After', record.after?.join(', ')],
    ['Untested', record.untested?.join(', ')],
    ['Hold', record.hold],
    ['Gate', record.gate],
    ['Enforced', yesOrNo(record.enforced)],
    [
      'Impact',
      impact &&
        `${impact.digest === record.registryDigest ? '' : `of ${shortDigest(impact.digest)}: `}${impact.summary}`,
    ],
    ['Action', record.action],
    ['Waiting for', record.waitingFor],
    ['Then for', record.alsoWaitsFor.join(', and ')],
    ['Soak ends at', record.soakEndsAt === record.rollsAt ? null : record.soakEndsAt],
    ['Rolls at', record.rollsAt],
  );
  return rows.flatMap(([label, value]): [string, string][] => (value ? [[label, value]] : []));
}

function relation({ verdict, reason, comparison, follow }: CatalogRecord): string | null {
  if (!comparison) return null;
  const digests = follow ? "the spec's and the tag's digests" : 'the digests';
  if (reason === 'same-digest') return `${digests} are equal`;
  if (verdict === 'unverified') return `${digests} differ, which proves nothing without both configs`;
  if (verdict === 'drifted' && !comparison.source) return 'the tag no longer has the digest that was resolved';
  if (verdict === 'drifted') return `${digests} differ, and so do the configs behind them`;
  if (comparison.source !== 'tag') return `${digests} differ, but lead to the same config`;
  const part = comparison.targetConfigs.includes(comparison.runningDigest) ? 'config' : 'manifest for this platform';
  return `${follow ? 'the spec names' : 'the pod reports'} the digest of the tag's ${part}`;
}

export function yesOrNo(value: boolean | null): string | null {
  return value === null ? null : value ? 'yes' : 'no';
}
