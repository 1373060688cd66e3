import { backoffFor } from './backoff.ts';
import { isBehind } from './episodes.ts';
import type { Policy } from './policy.ts';
import type { Backoff, CatalogState } from './state.ts';
import type { Judgement } from './verdict.ts';

export type Decision =
  | { kind: 'roll'; target: string; attempt: number }
  /** The pod needs no roll. */
  | { kind: 'current' }
  /** We couldn't check, which is neither a cause to roll nor to give a roll up. */
  | { kind: 'unknown' }
  | { kind: 'observe' }
  | { kind: 'held'; why: string }
  | { kind: 'backoff'; backoff: Backoff };

export interface DecisionInput {
  /** Null if the serving pod could not be judged. */
  judgement: Judgement | null;
  policy: Policy;
  state: CatalogState;
  /** Whether the state can be saved. Without it there is no back-off to stop a loop. */
  durable: boolean;
  now: number;
}

/** Whether a catalog should roll. The first guard that objects wins. */
export function decide({ judgement, policy, state, durable, now }: DecisionInput): Decision {
  if (judgement && !isBehind(judgement)) return { kind: 'current' };
  if (policy.mode !== 'roll' || policy.problem) return { kind: 'observe' };
  if (policy.hold) return { kind: 'held', why: policy.hold };
  const target = judgement?.comparison.target;
  if (!judgement || !target) return { kind: 'unknown' };

  const backoff = backoffFor(state, target);
  if (backoff && Date.parse(backoff.retryAt) > now) return { kind: 'backoff', backoff };

  const proven = judgement.verdict === 'drifted';
  if (!proven && policy.strategy === 'recreate') {
    return {
      kind: 'held',
      why: 'the recreate strategy has downtime and needs proof of drift; use surge, or delete the pod yourself once',
    };
  }
  if (backoff?.code === 'node-behind' && policy.strategy === 'recreate') {
    return { kind: 'held', why: 'recreating it gave the old content; mend the mirror, then delete the pod yourself' };
  }
  if (!durable && !(proven && policy.strategy === 'surge')) {
    return {
      kind: 'held',
      why: "its state can't be saved, so this attempt could repeat for ever; give the poller a --state-namespace that it may write",
    };
  }
  return { kind: 'roll', target, attempt: (backoff?.failures ?? 0) + 1 };
}
