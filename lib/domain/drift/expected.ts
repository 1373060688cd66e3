import { parseImageID } from '../image/digest.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { approvalKey, type Policy } from '../policy/policy.ts';
import { episodesOf } from '../state/events.ts';
import { isInFlight } from '../state/in-flight.ts';
import type { CatalogState } from '../state/state.ts';

/**
 * Returns the digest that this catalog expects its tag to hold, if it has one. Another cluster's registry answer is
 * reused only if it equals this digest. Any other answer might be older than this catalog's pod or state, and would
 * then look as if the tag had moved back.
 */
export function expectedOnTag(view: CatalogView, state: CatalogState, policy: Policy): string | undefined {
  const running = view.serving?.imageID;
  if (!running || !view.servesSpecImage || isInFlight(view, state)) return undefined;
  if (running !== (state.comparedImageID ?? running)) return undefined;
  if (view.lock) {
    // A new approval is saved together with the tag's digest, so that digest must be read after the approval.
    const newApproval = policy.approved !== null && state.lock?.approval?.id !== approvalKey(policy);
    return newApproval ? undefined : (state.lock?.tagDigest ?? view.lock.digest);
  }
  if (state.openEpisode) return state.openEpisode.registryDigest;
  const last = episodesOf(state).at(-1);
  const sameContent = last?.runningImageID === running && ['same-content', 'node-agrees'].includes(last.outcome);
  if (sameContent) return last.registryDigest;
  return state.comparedImageID && state.serving ? state.serving.digest : parseImageID(running)?.digest;
}
