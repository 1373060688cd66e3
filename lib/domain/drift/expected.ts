import { parseImageID } from '../image/digest.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { approvalKey, type Policy } from '../policy/policy.ts';
import { episodesOf } from '../state/events.ts';
import { isInFlight } from '../state/in-flight.ts';
import type { CatalogState } from '../state/state.ts';

/**
 * The digest on the tag that would be no news to this catalog, if there is one. Only that answer may come from another
 * cluster's pass. Any other might be older than the pod or the state, and would then look like a tag that went back.
 */
export function expectedOnTag(view: CatalogView, state: CatalogState, policy: Policy): string | undefined {
  const running = view.serving?.imageID;
  if (!running || !view.servesSpecImage || isInFlight(view, state)) return undefined;
  if (running !== (state.comparedImageID ?? running)) return undefined;
  if (view.lock) {
    // A new approval is saved with the tag's digest, which must not be from before that approval.
    const newApproval = policy.approved !== null && state.lock?.approval?.id !== approvalKey(policy);
    return newApproval ? undefined : (state.lock?.tagDigest ?? view.lock.digest);
  }
  if (state.openEpisode) return state.openEpisode.registryDigest;
  const last = episodesOf(state).at(-1);
  const sameContent = last?.runningImageID === running && ['same-content', 'node-agrees'].includes(last.outcome);
  if (sameContent) return last.registryDigest;
  return state.comparedImageID && state.serving ? state.serving.digest : parseImageID(running)?.digest;
}
