import { oneLine } from '../../base/text.ts';
import { type Cause, explain } from '../cause.ts';
import { checkAfter } from '../checks/after.ts';
import { isEnforced } from '../checks/enforcement.ts';
import { holdOn } from '../checks/holds.ts';
import { failureClause } from '../health/root-cause.ts';
import { formatReference, shownImage } from '../image/reference.ts';
import type { ImpactSummary } from '../observation.ts';
import { untestedPackages } from '../promotion/upstream.ts';
import { catalogWaits, rollTime } from '../release/catalog-waits.ts';
import type { Plan } from '../roll/step.ts';
import { episodesOf, isSwap } from '../state/events.ts';
import { actionOf, backoffOf, type RunOutcome } from './action.ts';
import { checkMessage } from './check-message.ts';
import { joinParts } from './message.ts';
import type { Action, CatalogRecord, Subject } from './records.ts';

/**
 * A record names at most this many failed operators, to keep the log line small. The command `operators` lists them
 * all.
 */
const OPERATORS_NAMED = 20;

/** The record of a check, for either kind of catalog. */
export function catalogRecord(subject: Subject, plan: Plan, outcome: RunOutcome): CatalogRecord {
  const { view, policy, state, drift, locked, health, target, clearance } = plan;
  const { action } = actionOf(plan, outcome);
  const failed = health?.failed ?? [];
  const wait = waitingCause(plan);
  const waits = catalogWaits(plan);
  const atRest = drift.verdict === 'in-sync' || drift.verdict === 'skipped';
  return {
    event: 'catalog.checked',
    ...subject,
    image: shownImage(view.image),
    mode: policy.mode,
    strategy: policy.strategy,
    serving: view.outage === null,
    registryDigest: drift.registryDigest,
    runningImageID: view.serving?.imageID ?? null,
    pod: view.serving?.pod?.metadata.name ?? null,
    driftSince: atRest ? null : (state.openEpisode?.openedAt ?? null),
    verdict: outcome.interruption ? 'error' : drift.verdict,
    reason: outcome.interruption?.code ?? drift.reason,
    action,
    failure: (outcome.failure ?? (action === 'backoff' ? backoffOf(plan) : null))?.code ?? null,
    message: joinParts(checkMessage(plan, outcome)),
    comparison: drift.serving?.comparison ?? null,
    mirror: drift.mirror,
    gate: policy.gate,
    impact: plan.impact?.assessment ?? earlierImpact(plan, action),
    rollsAt: rollTime(plan, waits),
    soakEndsAt: (clearance.kind === 'hold' && clearance.check === 'after' && clearance.until) || null,
    unchecked: (wait && clearance.kind === 'unknown' && clearance.check) || null,
    heldBy: (wait && clearance.kind === 'hold' && clearance.check) || null,
    follow: view.lock && formatReference(view.lock.follow),
    target: targetDigest(plan),
    next: wait && target.kind === 'roll' ? target.digest : null,
    waitingFor: wait && explain(wait),
    alsoWaitsFor: wait ? waits.filter(({ check }) => check !== clearance.check).map(({ text }) => oneLine(text)) : [],
    enforced: isEnforced(plan),
    digestMissing: locked?.missing ?? null,
    servingDigest: (view.outage === null && health?.state.digest) || null,
    hold: policy.mode === 'ignore' ? null : holdOn(plan),
    health: health?.status ?? null,
    healthReason: health?.why ?? null,
    failedOperators: failed.slice(0, OPERATORS_NAMED).map((one) => {
      const { namespace, name, package: packageName } = one.operator;
      return { namespace, name, package: packageName, message: `${failureClause(one)}.`, excused: one.excused };
    }),
    after: policy.after,
    untested: locked?.promotion ? untestedPackages(locked.promotion) : null,
  };
}

/** Returns why the next digest is not rolled yet. Null if no digest waits. */
export function waitingCause({ view, target, clearance }: Plan): Cause | null {
  if (target.kind !== 'roll' || clearance.kind === 'pass' || (view.rolling && view.candidate === null)) return null;
  const { code, cause, nextStep, waitingFor } = clearance;
  return waitingFor ?? { code, cause, nextStep };
}

/**
 * Returns the record's `target`. A digest that is still in its delay, or is not proven yet, is not reported as the
 * target, although the controls already judge it. The locked digest is reported instead.
 */
function targetDigest(plan: Plan): string | null {
  const { policy, drift, locked, target, now } = plan;
  if (target.kind === 'request') return target.request.digest;
  if (!locked) return drift.registryDigest;
  if (target.kind !== 'roll') return target.kind === 'current' ? locked.lock.digest : null;
  if (locked.wanted?.provenance.cause !== 'roll') return target.digest;
  const early = policy.rollAfterMs > 0 && (target.locked?.seenAt ?? 0) + policy.rollAfterMs > now;
  return early || checkAfter(plan, target).kind !== 'pass' ? locked.lock.digest : target.digest;
}

/**
 * Returns the impact that an earlier check stored. The gate stops evaluating a digest once it is approved, on hold or
 * rolled.
 */
function earlierImpact({ state, drift, policy, locked }: Plan, action: Action): ImpactSummary | null {
  const impact = (action === 'rolled' ? episodesOf(state).findLast(isSwap) : state.openEpisode)?.impact;
  return policy.gate &&
    impact?.digest ===
      (action === 'rolled' && locked ? locked.lock.digest : (locked?.wanted?.digest ?? drift.registryDigest))
    ? impact
    : null;
}
