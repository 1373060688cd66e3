import { counted, oneLine } from '../../base/text.ts';
import { diagnose, printable } from '../diagnosis/diagnose.ts';
import type { DiagnosedCause } from '../diagnosis/finding.ts';
import type { ObjectSnapshot } from '../diagnosis/snapshot.ts';
import { quotedCommand } from '../olm/catalog-command.ts';
import type { CatalogHealth } from './catalog-health.ts';
import type { FailedOperator } from './failures.ts';
import { clauseOn, doctorArguments, type Operator } from './operator.ts';

/** Returns the cause that `doctor` would name first. Null if doctor's rules add nothing to OLM's own message. */
export function rootCause(snapshot: ObjectSnapshot, { kind, namespace, name }: Operator): string | null {
  const focus = kind === 'ClusterExtension' ? { namespaces: [], name, kind } : { namespaces: [namespace], name };
  const causes = diagnose(snapshot, focus)?.causes ?? [];
  // The diagnosis of an extension includes the faults of every catalog that it selects. Keep only those that block it.
  const stopsIt = ({ object, extensions = [] }: DiagnosedCause): boolean =>
    object.kind !== 'ClusterCatalog' || (kind === 'ClusterExtension' && extensions.includes(name));
  const root = causes
    .filter(stopsIt)
    .find(({ severity, code }) => severity !== 'info' && code !== 'cause-unknown' && code !== 'stale-plan');
  if (!root) return null;
  const subject = root.object.kind === 'ClusterCatalog' ? `ClusterCatalog ${root.object.name}: ` : '';
  const headline = printable(root.clause ?? root.message.replace(/\.$/, ''));
  const [evidence] = root.evidence;
  return `${subject}${oneLine(headline, 240)}${evidence ? ` (${oneLine(printable(evidence), 450)})` : ''}`;
}

/** Adds the diagnosed causes to the failed operators. `causes` is keyed by `keyOf`. */
export function withCauses(health: CatalogHealth, causes: Map<string, string | null>): CatalogHealth {
  const explained = <T extends FailedOperator['failing']>(one: T): T =>
    causes.has(one.operator) ? { ...one, cause: causes.get(one.operator) ?? null } : one;
  return {
    ...health,
    failed: health.failed.map((one) => ({ ...one, failing: explained(one.failing) })),
    state: { ...health.state, failing: health.state.failing.map(explained) },
  };
}

/** A clause: "operators/widget failed: …". */
export function failureClause({ operator, failing: { cause } }: FailedOperator): string {
  const shown = operator.health === 'failed' ? operator : { ...operator, doing: 'failed' };
  return `${operator.namespace && `${operator.namespace}/`}${clauseOn(cause ? { ...shown, detail: cause } : shown)}`;
}

/** Describes the first failure, its cause and the next step, without the last full stop. Null if nothing has failed. */
export function failuresClause(failed: FailedOperator[], cluster: string | undefined): string | null {
  const [first, ...others] = failed;
  if (!first) return null;
  const count = counted(others.length, 'more operator has', 'more operators have');
  const more = others.length > 0 ? `. ${count} failed too, which ${quotedCommand(['operators'], cluster)} lists` : '';
  return `the operator ${failureClause(first)}. Run ${quotedCommand(doctorArguments(first.operator), cluster)}${more}`;
}
