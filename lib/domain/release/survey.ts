import { readJson } from '../../base/json.ts';
import { append } from '../../base/lists.ts';
import { capitalised, oneLine } from '../../base/text.ts';
import { APPROVAL_NOTE, type VersionApproval, versionApproval } from '../approval/note.ts';
import { plannedFor } from '../approval/pending.ts';
import { advanceEvidence, type EvidenceRules, type OperatorsLook } from '../evidence/advance.ts';
import { isInScope, operatorKey, type VersionRecord } from '../evidence/record.ts';
import { AWAITS_APPROVAL, clauseOn, type Operator } from '../health/operator.ts';
import { versionLabel } from '../resolution/offer.ts';

/** How many versions of each operator the page shows. The daemon keeps them in memory for every cluster. */
export const VERSIONS_SHOWN = 20;

/** How one operator fares on one cluster. */
export interface SurveyedOperator
  extends Pick<Operator, 'kind' | 'installNamespace' | 'name' | 'package' | 'channel' | 'catalogs' | 'health'> {
  version: string | null;
  message: string | null;
  /** The version whose InstallPlan awaits approval. */
  planned: string | null;
  /** The soak that downstream clusters still ask of this version. `endsAt` is null while the soak is paused. */
  soak: { leftMs: number; endsAt: number | null } | null;
  /** The last `approve` of this operator. */
  approval: VersionApproval | null;
}

/** All the operators of one kind on one cluster. */
export interface OperatorSurvey {
  at: number;
  operators: SurveyedOperator[];
  /** The latest versions of each operator, removed ones too. Null if the evidence can't be read. */
  records: VersionRecord[] | null;
}

export function surveyOf(
  look: OperatorsLook,
  stored: VersionRecord[] | null,
  rules: EvidenceRules,
  includes: (operator: Operator) => boolean,
): OperatorSurvey {
  const byOperator = new Map<string, VersionRecord[]>();
  for (const record of stored ? advanceEvidence(stored, look, rules) : [])
    if (record.kind === look.kind && isInScope(rules.namespaces, record))
      append(byOperator, operatorKey(record), record);
  return {
    at: look.at,
    operators: look.operators
      .filter((operator) => isInScope(rules.namespaces, operator) && includes(operator))
      .map((operator) => surveyed(operator, byOperator.get(operatorKey(operator)) ?? [], rules)),
    records: stored && [...byOperator.values()].flatMap((records) => records.slice(-VERSIONS_SHOWN)),
  };
}

function surveyed(operator: Operator, records: VersionRecord[], { soakMs }: EvidenceRules): SurveyedOperator {
  const { kind, installNamespace, name, channel, catalogs, installed, deprecated, doing, planning } = operator;
  const planned = plannedFor(operator);
  // An operator whose next version awaits approval is shown as healthy, since nothing is wrong with the version that
  // runs.
  const isWell = operator.health === 'healthy' || (installed !== null && doing === AWAITS_APPROVAL);
  const sentences = [
    !isWell && capitalised(clauseOn({ ...operator, name: 'it' })),
    deprecated && `Deprecated: ${deprecated}`,
  ];
  const record = records.find(({ until, bundle }) => !until && bundle === installed?.name);
  const leftMs = record ? soakMs - record.healthyMs : 0;
  const isRunning = isWell && (record?.verify?.answer ?? 'pass') === 'pass';
  return {
    kind,
    installNamespace,
    name,
    package: operator.package,
    channel,
    catalogs,
    health: isWell ? 'healthy' : operator.health,
    version: installed && versionLabel(installed),
    message: oneLine(sentences.flatMap((one) => (one ? one.replace(/\.?$/, '.') : [])).join(' '), 1000) || null,
    planned: planned && versionLabel(planned),
    soak:
      record && leftMs > 0 && operator.health !== 'failed'
        ? { leftMs, endsAt: isRunning ? Date.parse(record.countedUntil) + leftMs : null }
        : null,
    approval: readJson(versionApproval, planning?.annotations[APPROVAL_NOTE] ?? '') ?? null,
  };
}
