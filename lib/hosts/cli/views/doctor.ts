import type { Skipped } from '../../../adapters/saved/tally.ts';
import { oneLine } from '../../../base/text.ts';
import { type ExplainedFinding, label, type Recovery } from '../../../domain/diagnosis/finding.ts';

export interface ClusterFinding extends ExplainedFinding {
  /** Null for files. */
  cluster: string | null;
}

const SYMPTOMS_SHOWN = 8;
const SYMPTOM_LENGTH = 240;

/** Joins the commands with `&&`, so that a pasted block stops at the first command that fails. */
function linesOf({ summary, commands, interrupts }: Recovery): string[] {
  const chained = commands.map((command, index) => `  ${command}${index < commands.length - 1 ? ' &&' : ''}`);
  return [summary, ...chained, interrupts];
}

function paragraph(finding: ClusterFinding, severalClusters: boolean): string {
  const { code, severity, object, cluster, message, evidence, symptoms, remedy, recovery } = finding;
  const subject = oneLine(`${label(object)}${severalClusters ? ` on ${cluster}` : ''}`);
  if (code === 'noise') return `noise: ${subject}\n  ${message}\n`;
  const more = symptoms.length - SYMPTOMS_SHOWN;
  const folded = symptoms.slice(0, SYMPTOMS_SHOWN).map((symptom) => oneLine(symptom, SYMPTOM_LENGTH));
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`  ${heading}:`, ...lines.map((line) => `    ${line}`)] : [];
  return `${[
    `${severity}: ${code}: ${subject}`,
    `  ${message}`,
    ...section('Evidence', evidence),
    ...section('Symptoms', more > 0 ? [...folded, `and ${more} more`] : folded),
    ...section('Remedy', [remedy]),
    ...recovery.flatMap((way) => section(`To go ${way.way}`, linesOf(way))),
  ].join('\n')}\n`;
}

export function findingsText(findings: ClusterFinding[], severalClusters: boolean): string {
  return findings.map((finding) => paragraph(finding, severalClusters)).join('\n');
}

const NO_FINDINGS = {
  all: 'Nothing is wrong.\n',
  some: 'Nothing is wrong with what could be read.\n',
  nothing: 'Nothing was checked, because nothing could be read.\n',
};

/**
 * The whole report. Files that could not be read are not listed under "Skipped", because they were reported on standard
 * error.
 */
export function reportText(
  { items, skipped = [] }: { items: ClusterFinding[]; skipped?: Skipped[] },
  read: keyof typeof NO_FINDINGS,
  severalClusters: boolean,
): string {
  const notes = skipped.filter(({ unread }) => !unread).map(({ message }) => `  ${message}\n`);
  const verdict = items.every(({ code }) => code === 'noise') ? NO_FINDINGS[read] : '';
  const findings = [verdict, findingsText(items, severalClusters)].filter(Boolean).join('\n');
  return notes.length > 0 ? `${findings}\nSkipped:\n${notes.join('')}` : findings;
}
