import type { Plan } from '../roll/step.ts';
import { verifiedBehind } from '../signatures/ledger.ts';
import type { Provenance } from '../state/provenance.ts';
import { provenanceOf } from '../state/served.ts';

/** Why the digest that serves came to serve, and who wanted that. */
export interface ServingOrigin extends Provenance {
  digest: string;
  /** When the digest began to serve. Null until a poller has recorded that. */
  since: string | null;
  /** When a person approved the digest. Null if nobody did, or a later approval has replaced the annotation. */
  approvedAt: string | null;
  signer: string | null;
}

/**
 * The causes that name no person. Once the pod from a roll has been replaced, the new pod shows only one of these, so
 * the approval is looked up in the catalog's annotation.
 */
const ANONYMOUS: Provenance['cause'][] = ['external', 'first-seen', 'spec-edit'];

/** Works out why the serving digest came to serve. Null if no digest is known to serve. */
export function servingOrigin({ view, state, policy, health, now }: Plan): ServingOrigin | null {
  const digest = view.outage === null && health?.state.digest;
  if (!digest) return null;
  const last = state.serving && { digest: state.serving.digest, from: state.serving.since };
  // The health state has no `since` if the digest was already serving when the poller first saw the catalog.
  const provenance = provenanceOf({ view, state, last: health.state.since ? last : undefined, now }, digest);
  const approval = policy.approval?.digest === digest ? policy.approval : null;
  const recalled = approval && ANONYMOUS.includes(provenance.cause);
  const cause = recalled ? (approval.now ? 'emergency' : 'approval') : provenance.cause;
  return {
    ...provenance,
    ...(recalled && { by: approval.by ?? null, reason: approval.reason ?? null }),
    ...{ digest, cause, since: last?.digest === digest ? last.from : (health.state.since ?? null) },
    approvedAt: approval && ['approval', 'emergency'].includes(cause) ? approval.at : null,
    signer: verifiedBehind(state.digests, digest)?.verified?.signer ?? null,
  };
}
