import type { PollerError } from '../../base/errors.ts';
import type { Cause, FailureCause } from '../cause.ts';
import { howToLock, isEnforced } from '../checks/enforcement.ts';
import { shortDigest } from '../image/digest.ts';
import { keepsEmergency } from '../locked-target.ts';
import { imageField } from '../olm/catalog.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import { ownerOf } from '../olm/owners.ts';
import { type Plan, startsRoll } from '../roll/step.ts';
import { isInFlight } from '../state/in-flight.ts';
import type { Backoff } from '../state/state.ts';
import type { Action } from './records.ts';

/** Index images are large, so only a few are pulled on one cluster at a time. */
export const ROLLS_AT_ONCE = 3;

/** What this pass did to a catalog, which the pass's last plan doesn't show. */
export interface RunOutcome {
  wrote: boolean;
  /** Whether this pass saw the roll that brought in the content that now serves. */
  rolled: boolean;
  queued: boolean;
  failure: FailureCause | null;
  /** Why the pass could not go on with this catalog. */
  interruption: PollerError | null;
}

/** Returns the back-off that makes this plan's target wait, if there is one. */
export function backoffOf({ clearance, target }: Plan): Backoff | undefined {
  return clearance.check === 'backoff' && target.kind === 'roll' ? target.backoff : undefined;
}

/** The record's action, with its explanation. */
export interface ExplainedAction {
  action: Action;
  clauses: (string | null | undefined)[];
  /** The cause that the clauses give, which the rest of the message need not repeat. */
  cause?: string;
}

function doing(action: Action, ...clauses: string[]): ExplainedAction {
  return { action, clauses };
}

function because(action: Action, lead: string, { cause, nextStep }: Cause, last?: string | null): ExplainedAction {
  return { action, clauses: [`${lead} ${cause}`, nextStep, last], cause };
}

export function actionOf(plan: Plan, outcome: RunOutcome): ExplainedAction {
  const { view, policy, drift, target, clearance, step } = plan;
  const backoff = backoffOf(plan);
  const retry =
    backoff?.code === 'rolled-back'
      ? 'push a fix, or approve the digest to try it again'
      : backoff && `the next try is at ${backoff.retryAt}, or at once on a new push`;
  if (outcome.failure) return because('failed', 'the roll failed:', outcome.failure, retry);
  const turns = view.identity.kind === 'ClusterCatalog' ? 'one ClusterCatalog rolls' : `${ROLLS_AT_ONCE} rolls run`;
  if (outcome.queued) return doing('held', `the catalog waits its turn, because ${turns} at a time`);
  if (step.kind === 'refuse') return because('held', "the catalog can't be rolled:", step.failure);
  if (!outcome.wrote && step.kind !== 'idle') {
    const strategy = view.serving?.pod ? ` with the ${policy.strategy} strategy` : '';
    if (startsRoll(step)) return doing('would-roll', `a sync would roll the catalog${strategy}`);
    if (view.olmUpdating && !isInFlight(view, plan.state)) return doing('would-roll', step.why);
  }
  if (outcome.interruption?.retryable === false && !isInFlight(view, plan.state)) return doing('none');
  if (step.kind !== 'idle')
    return {
      ...doing('rolling', `a roll is under way (${step.why}), and the next pass continues it`),
      cause: step.why,
    };
  if (backoff) return because('backoff', 'the last roll failed:', backoff, retry);
  const waits = target.kind === 'roll' && clearance.kind !== 'pass' ? clearance : null;
  if (view.lock && outcome.rolled && view.servesSpecImage) {
    const rolled = `rolled to ${shortDigest(view.lock.digest)}`;
    return waits
      ? because('rolled', 'the next digest is not rolled, because', waits, `the catalog has just ${rolled}`)
      : doing('rolled', rolled);
  }
  if (target.kind === 'roll' && policy.mode !== 'roll') {
    return waits
      ? because('none', 'the catalog is only observed, and', waits)
      : doing(
          'none',
          `the catalog is only observed, so set ${imageField(view.identity)} to ${target.locked?.change.image}`,
        );
  }
  if (view.lock && target.kind === 'current' && drift.verdict === 'drifted' && !view.lock.pin) {
    if (keepsEmergency(plan.state, { policy, tagDigest: drift.registryDigest }))
      return doing(
        'held',
        'the catalog keeps the digest that was approved in an emergency, until the tag is pushed again',
      );
    return policy.after
      ? doing(
          'held',
          "the catalog keeps a later digest than the tag's, because promotion never goes back",
          'to go back, pin the catalog',
        )
      : doing('held', "the catalog keeps a digest that was approved after the tag's, until the tag moves again");
  }
  if (waits?.kind === 'unknown') return because('none', 'the catalog is not rolled while', waits);
  if (waits) return because('held', 'the catalog is not rolled, because', waits, bypassOf(plan));
  // The spec or the tag may have changed since the roll. Report the tag's digest only if the pod still matches both.
  if (outcome.rolled && view.servesSpecImage && (target.kind === 'current' || drift.error)) {
    const digest = drift.error ? view.serving?.imageID : drift.registryDigest;
    return doing('rolled', `rolled to ${shortDigest(digest ?? '')}`);
  }
  if (target.kind !== 'observe' || !drift.serving) return doing('none');
  const own = policy.modeIsConfigured
    ? "change the config file's rollNamespaces, or the mode of its entry there"
    : 'annotate it with catalog-poller/mode=roll';
  const how = policy.mayWrite ? own : "set the cluster's mode to roll";
  return doing('none', 'the catalog is only observed', `to have the catalog rolled, ${how}`);
}

/**
 * Warns that OLM can still pull the tag while the poller waits. Returns null if the catalog's controls are not
 * enforced, because `unenforcedClause` then gives that warning.
 */
function bypassOf(plan: Plan): string | null {
  const { view, policy, clearance } = plan;
  const { catalog, identity, wording } = view;
  if (view.lock || clearance.check === 'timing' || isEnforced(plan) === false) return null;
  if (identity.kind === 'ClusterCatalog') {
    const lock = howToLock(plan);
    return `${wording.restart}, or its poll, still pulls the tag${lock ? `, until you ${lock}` : ''}`;
  }
  if (!wording.olmPolls || policy.strategy === 'olm') return null;
  const adopt = quotedCatalogCommand('adopt', identity, plan.configured?.cluster);
  return `OLM's own poll still pulls the tag${ownerOf(catalog, 'poll') ? '' : `, until you run ${adopt}`}`;
}
