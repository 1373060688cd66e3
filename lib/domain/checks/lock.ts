import type { Observation } from '../observation.ts';
import { imageField } from '../olm/catalog.ts';
import type { LockState } from '../state/state.ts';
import { type Check, PASS } from './check.ts';

/** Two of our changes that were reverted in the same way mean that something else owns the field. */
export function repeatedReversion({ view, state }: Pick<Observation, 'view' | 'state'>): LockState['reverted'] {
  const reverted = state.lock?.reverted;
  return reverted && reverted.count >= 2 && reverted.digest === view.lock?.digest ? reverted : undefined;
}

/** Holds a change to the spec that can't be proved first, or that would start a fight. */
export const checkLock: Check = (observation) => {
  const { view, locked, policy } = observation;
  if (!locked || policy.mode !== 'roll') return PASS;
  const { obstacle } = locked.lock;
  if (obstacle) return { kind: 'hold', code: 'owned', cause: `its lock can't move. ${obstacle}` };
  const reverted = repeatedReversion(observation);
  if (reverted) {
    return {
      kind: 'hold',
      code: 'put-back',
      cause: `${reverted.by ?? 'someone'} has put ${imageField(view.identity)} back twice`,
      nextStep:
        'make it leave that field alone and run catalog-poller approve, or set the mode to observe and commit the change there',
    };
  }
  if (policy.strategy === 'surge') return PASS;
  const nextStep = 'remove catalog-poller/strategy';
  return { kind: 'hold', code: 'needs-surge', cause: 'a locked catalog needs the surge strategy', nextStep };
};
