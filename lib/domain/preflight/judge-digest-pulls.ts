import { groupsOf } from '../../base/lists.ts';
import { commandToApply, doubtAboutDigestPulls, type NodeMirrors } from '../image/digest-pulls.ts';
import { referenceOf } from '../image/reference.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { named, type PreflightPlan } from './plans.ts';
import type { Remedies } from './remedies.ts';

const RESULT = { blocked: 'fail', bypassed: 'warn', unknown: 'unknown' } as const;

/**
 * Reports the catalogs that name a digest which the nodes' mirrors may not serve. A catalog that could be locked gets a
 * warning, because it would have that problem after `lock`.
 */
export function judgeDigestPulls(plans: PreflightPlan[], node: NodeMirrors, remedies: Remedies): PreflightOutcome[] {
  const doubted = plans.flatMap((plan) => {
    const image = referenceOf(plan.view.image ?? '');
    const doubt = image && (image.digest || plan.lockable) ? doubtAboutDigestPulls(image, node) : null;
    return doubt ? { plan, doubt, byDigest: Boolean(image?.digest) } : [];
  });
  return groupsOf(doubted, ({ doubt, byDigest }) => `${byDigest} ${doubt.message}`).map((same) => {
    const [{ doubt, byDigest }] = same;
    return outcome(
      'registry',
      'digest mirrors',
      byDigest ? RESULT[doubt.kind] : 'warn',
      `${doubt.message} This ${byDigest ? 'concerns' : 'would concern a lock of'} ${named(same.map(({ plan }) => plan))}.`,
      doubt.manifest && commandToApply(doubt.manifest, remedies.kubectl('')),
    );
  });
}
