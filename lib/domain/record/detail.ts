import { oneLine } from '../../base/text.ts';
import type { Cause } from '../cause.ts';
import { clauseOn, type Operator } from '../health/operator.ts';
import { failureClause } from '../health/root-cause.ts';
import { ownerOf } from '../olm/owners.ts';
import { type CatalogRelease, catalogRelease } from '../release/catalog-release.ts';
import { type ServingOrigin, servingOrigin } from '../release/serving.ts';
import type { Plan } from '../roll/step.ts';
import type { CatalogEvent } from '../state/state.ts';
import type { RunOutcome } from './action.ts';
import { waitingCause } from './catalog-record.ts';
import { checkMessage } from './check-message.ts';
import { joinParts, type MessagePart, partsOf, shownParts } from './message.ts';

export interface OperatorDetail extends Pick<Operator, 'namespace' | 'name' | 'package' | 'health'> {
  version: string | null;
  message: string | null;
}

/** The findings of a check that are left out of its record, because the record has to fit in a log line. */
export interface CatalogDetail {
  /** The record's `message`, in parts. */
  message: MessagePart[];
  /** The record's `waitingFor`, as data. */
  waitingFor: Cause | null;
  /** Null if the operators could not be read. */
  operators: OperatorDetail[] | null;
  /** Why the catalog doesn't serve. Null if it does. */
  outage: string | null;
  /** Whether the command `lock` would accept the catalog with no other change. */
  lockable: boolean;
  soakMs: number;
  /** When the present digest began to serve. Null if it was already serving when the poller first saw the catalog. */
  servingSince: string | null;
  serving: ServingOrigin | null;
  /** Null if no digest waits. */
  release: CatalogRelease | null;
  /** Why the request of the command that ran this pass has failed. */
  commandFailure: Pick<CatalogEvent, 'code' | 'message'> | null;
  /** The versions that the approval in force lets through, although no upstream cluster has proven them. */
  acceptedUntested: string[];
}

export function catalogDetail(plan: Plan, outcome: RunOutcome): CatalogDetail {
  const { view, health, policy, state, command, locked } = plan;
  const failures = new Map(health?.failed.map((one) => [one.operator, one]));
  const describe = (operator: Operator): OperatorDetail => {
    const { namespace, name, installed, deprecated } = operator;
    const failure = failures.get(operator);
    const state = failure ? failureClause(failure) : operator.doing && clauseOn(operator);
    const deprecation = deprecated && `${state ? 'The operator is ' : ''}deprecated: ${deprecated.replace(/\.$/, '')}`;
    const clauses = [state, deprecation].filter(Boolean).join('. ');
    return {
      namespace,
      name,
      package: operator.package,
      health: failure ? 'failed' : operator.health,
      version: installed?.version || null,
      message: clauses ? `${oneLine(clauses, 3000)}.` : null,
    };
  };
  return {
    message: checkMessage(plan, outcome),
    waitingFor: waitingCause(plan),
    operators: health?.operators?.map(describe) ?? null,
    outage: view.outage && joinParts(shownParts(partsOf([view.outage]), view.image)),
    lockable: view.image !== null && policy.strategy === 'surge' && !ownerOf(view.catalog, 'image'),
    soakMs: policy.soakMs,
    commandFailure: state.events.find(({ type, key }) => type === 'command-failed' && key === command?.id) ?? null,
    acceptedUntested: locked?.wanted?.provenance.cause === 'approval' ? (locked.wanted.proof?.untested ?? []) : [],
    servingSince: health?.state.since ?? null,
    serving: servingOrigin(plan),
    release: waitingCause(plan) && catalogRelease(plan),
  };
}
