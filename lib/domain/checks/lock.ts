import { shortDigest } from '../image/digest.ts';
import type { Observation } from '../observation.ts';
import { imageField } from '../olm/catalog.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import type { LockState } from '../state/state.ts';
import { type Check, PASS } from './check.ts';

/**
 * Returns the reversion if the spec was reverted to the same digest twice, which means that another tool owns the
 * field.
 */
export function repeatedReversion({ view, state }: Pick<Observation, 'view' | 'state'>): LockState['reverted'] {
  const reverted = state.lock?.reverted;
  return reverted && reverted.count >= 2 && reverted.digest === view.lock?.digest ? reverted : undefined;
}

/**
 * Refuses to move a lock if no candidate could test the digest first, or if another controller would revert the change.
 */
export const checkLock: Check = (observation, target) => {
  const { view, locked, policy, configured } = observation;
  if (!locked || policy.mode !== 'roll') return PASS;
  const { obstacle } = locked.lock;
  if (obstacle) return { kind: 'hold', code: 'owned', cause: `its lock can't move. ${obstacle}` };
  const reverted = repeatedReversion(observation);
  if (reverted) {
    const field = imageField(view.identity);
    const digest = target.kind === 'roll' ? [shortDigest(target.digest)] : [];
    const approve = quotedCatalogCommand('approve', view.identity, configured?.cluster, ...digest);
    return {
      kind: 'hold',
      code: 'put-back',
      cause: `${reverted.by ?? 'someone'} has reverted ${field} twice`,
      nextStep: `stop ${reverted.by ?? 'them'} from writing that field, and then run ${approve}. Alternatively, set the catalog's mode to observe, and commit each new digest where the catalog is managed`,
    };
  }
  if (policy.strategy === 'surge') return PASS;
  const nextStep = 'remove the annotation catalog-poller/strategy';
  return { kind: 'hold', code: 'needs-surge', cause: 'a locked catalog needs the surge strategy', nextStep };
};
