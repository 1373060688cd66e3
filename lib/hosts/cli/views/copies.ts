import { counted, oneLine } from '../../../base/text.ts';
import { bySeverity, type Finding, label } from '../../../domain/diagnosis/finding.ts';
import type { Audit, Cost } from '../../../tools/copies/audit.ts';
import { alike, findingOf } from '../../../tools/copies/explain.ts';
import { type Column, table } from './table.ts';

const COLUMNS: Column<Cost['operators'][number]>[] = [
  ['NAMESPACE', ({ namespace }) => namespace],
  ['ORIGINAL', ({ name }) => name],
  ['COPIES', ({ copies }) => `${copies}`],
  ['SIZE', ({ bytes }) => size(bytes)],
];

/** Renders each cluster's audit: a paragraph for each group of similar findings, and then the size of the copies. */
export function copiesView(audits: (Audit & { cluster: string })[], several: boolean): string {
  return audits
    .flatMap((audit) => {
      const findings = [...alike(audit.faults).map(findingOf), ...audit.findings].sort(bySeverity);
      return [
        ...(several ? [`Cluster ${oneLine(audit.cluster)}\n`] : []),
        ...findings.map(paragraph),
        ...(audit.cost.copies > 0 ? [table(COLUMNS, audit.cost.operators)] : []),
        summary(audit, findings),
      ];
    })
    .join('\n');
}

function paragraph({ severity, code, object, message, evidence, remedy }: Finding): string {
  const lines = [message, ...evidence.map((line) => `- ${line}`), `Remedy: ${remedy}`];
  const body = lines.map((line) => `  ${oneLine(line, 1500)}\n`).join('');
  return `${oneLine(`${severity}: ${label(object)} (${code})`)}\n${body}`;
}

function summary({ cost, readInFull, copiesDisabled, soughtMissing, unchecked }: Audit, findings: Finding[]): string {
  const { copies, bytes, estimated, operators } = cost;
  const amount = `${counted(copies, 'copy', 'copies')} of ${counted(operators.length, 'operator', 'operators')}`;
  const allClear = soughtMissing
    ? 'No faults found.'
    : 'No faults found in the copies that exist. This audit could not have detected every missing copy.';
  const sentences = [
    copies === 0 ? 'No copies.' : `${amount}, ${estimated ? 'about ' : ''}${size(bytes)}.`,
    estimated && `Read ${readInFull} in full. Pass --deep to read every copy.`,
    copiesDisabled && 'Copies of all-namespaces operators are disabled.',
    findings.length === 0 && unchecked.length === 0 && allClear,
  ];
  return `${sentences.filter(Boolean).join(' ')}\n`;
}

function size(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}
