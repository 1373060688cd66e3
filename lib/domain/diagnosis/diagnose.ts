import { oneLine } from '../../base/text.ts';
import { withCatalogBlamed } from './dropped.ts';
import { withRecovery } from './failed-upgrade.ts';
import {
  bySeverity,
  type DiagnosedCause,
  type ExplainedFinding,
  label,
  type Repair,
  type Rule,
  STAGES,
} from './finding.ts';
import { concerning, type Focus } from './focus.ts';
import { noiseIn, type ReportedLine } from './noise.ts';
import { unprovenInstalls } from './proof.ts';
import { unapprovedPlans } from './rules/approval.ts';
import { CATALOG_RULES } from './rules/catalogs.ts';
import { failingClusterCatalogs } from './rules/cluster-catalogs.ts';
import { CSV_RULES } from './rules/csvs.ts';
import { stuckDeletions } from './rules/deletions.ts';
import { failingExtensions } from './rules/extensions.ts';
import { GROUP_RULES } from './rules/groups.ts';
import { lintCatalogs, lintClusterCatalogs } from './rules/lint.ts';
import { olmIsDown } from './rules/olm.ts';
import { OWNERSHIP_RULES } from './rules/ownership.ts';
import { PLAN_RULES } from './rules/plans.ts';
import { RESOLUTION_RULES } from './rules/resolution.ts';
import { silentlyStuck } from './rules/silent.ts';
import { STALL_RULES } from './rules/stalls.ts';
import { failingUnpack } from './rules/unpack.ts';
import { blockedOperator } from './rules/workloads.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import { symptomsIn } from './symptoms.ts';
import { asCause, isUnexplained } from './unexplained.ts';

const RULES: Rule[] = [
  stuckDeletions,
  lintCatalogs,
  lintClusterCatalogs,
  olmIsDown,
  ...CATALOG_RULES,
  failingClusterCatalogs,
  failingExtensions,
  ...GROUP_RULES,
  ...RESOLUTION_RULES,
  silentlyStuck,
  failingUnpack,
  unapprovedPlans,
  ...PLAN_RULES,
  ...OWNERSHIP_RULES,
  ...CSV_RULES,
  ...STALL_RULES,
  blockedOperator,
];

interface Diagnosis {
  /** Root causes first. */
  findings: ExplainedFinding[];
  /** The same findings, with the data that only code reads. Their text is not yet `printable`. */
  causes: DiagnosedCause[];
  repairs: Repair[];
}

/**
 * Runs every rule, and lists each symptom under its cause. Returns null if no object has the name that `focus` asks
 * for.
 */
export function diagnose(snapshot: ObjectSnapshot, focus: Focus, logLines: ReportedLine[] = []): Diagnosis | null {
  const concerns = concerning(snapshot, focus);
  if (!concerns) return null;
  const causes = RULES.flatMap((rule) => rule(snapshot)).sort(rootFirst);
  const folded = new Map(causes.map((cause): [DiagnosedCause, string[]] => [cause, []]));
  const unexplained: DiagnosedCause[] = [];
  // Sorting by kind puts CSVs before Subscriptions. A CSV that is stuck for no known reason becomes a cause itself, and
  // then explains its Subscription's symptoms.
  for (const symptom of symptomsIn(snapshot).sort((a, b) => a.subject.kind.localeCompare(b.subject.kind))) {
    const { subject, extension } = symptom;
    const holdsUp = ({ blocks, extensions = [] }: DiagnosedCause): boolean =>
      extension ? extensions.includes(extension) : blocks.includes(subject.metadata.namespace);
    const cause = [...causes, ...unexplained].find(
      (one) => holdsUp(one) && (symptom.comesFrom(one) || isEmptying(one)),
    );
    if (cause) folded.set(cause, [...(folded.get(cause) ?? []), symptom.text]);
    else if (symptom.alone) unexplained.push(asCause(snapshot, symptom, symptom.alone));
  }

  const known = [...unexplained, ...causes];
  const unproven = unprovenInstalls(snapshot, known);
  const stuck = new Set(unproven.flatMap(({ severity, object }) => (severity === 'error' ? label(object) : [])));
  const stands = (cause: DiagnosedCause): boolean => !(isUnexplained(cause) && stuck.has(label(cause.object)));
  const shown = [...known.filter(stands), ...unproven, ...noiseIn(snapshot, logLines)].filter(concerns).sort(rootFirst);
  const explained = shown.map((cause) => ({
    cause: withRecovery(snapshot, withCatalogBlamed(snapshot, cause)),
    symptoms: folded.get(cause) ?? [],
  }));
  return {
    findings: explained.map(({ cause, symptoms }) => findingOf(cause, symptoms)),
    causes: explained.map(({ cause }) => cause),
    repairs: shown.flatMap(({ repair }) => repair ?? []),
  };
}

function rootFirst(a: DiagnosedCause, b: DiagnosedCause): number {
  const deletionFirst = Number(b.stage === 'deletion') - Number(a.stage === 'deletion');
  return deletionFirst || bySeverity(a, b) || STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage);
}

/**
 * Whether the cause is a namespace that is being deleted. Nothing can be created in such a namespace, which explains
 * every other symptom there.
 */
function isEmptying({ stage, object }: DiagnosedCause): boolean {
  return stage === 'deletion' && object.kind === 'Namespace';
}

function findingOf(cause: DiagnosedCause, symptoms: string[]): ExplainedFinding {
  const { code, severity, object, message, evidence, remedy, recovery = [] } = cause;
  return {
    code,
    severity,
    object,
    message: printable(message),
    evidence: evidence.map(printable),
    remedy: printable(remedy),
    symptoms: symptoms.filter((symptom) => !evidence.includes(symptom)).map(printable),
    recovery: recovery.map((way) => ({ ...way, summary: printable(way.summary) })),
  };
}

/**
 * Puts the text on one line and masks credentials. The kubelet and OLM quote an image reference whole, even if it has a
 * password in it.
 */
export function printable(text: string): string {
  const words = text.split(/([\s"'])/).map((word) => word.replace(/^[^:@]+:[^@]+@(?!sha\d+:)/, '***@'));
  return oneLine(words.join(''), 1500);
}
