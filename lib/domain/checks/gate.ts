import type { RollTarget } from '../choose-target.ts';
import { shortDigest } from '../image/digest.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import { type Check, PASS } from './check.ts';

export const checkGate: Check = ({ view, policy, impact, configured }, target) => {
  const { gate } = policy;
  if (gate === null || target.kind !== 'roll') return PASS;
  // The other strategies let OLM pull the tag, which may have moved since the gate judged it.
  if (policy.strategy !== 'surge') {
    const cause = `its ${gate} gate needs the surge strategy`;
    return { kind: 'hold', code: 'needs-surge', cause, nextStep: 'remove the annotation catalog-poller/strategy' };
  }
  if (isPastGates(target)) return PASS;
  const summary = impact?.assessment.summary;
  const approve = quotedCatalogCommand('approve', view.identity, configured?.cluster, shortDigest(target.digest));
  if (gate === 'manual') {
    // A manual gate waits whatever the impact is, so the message must not present the impact as the cause.
    const aside = summary ? `the impact of ${shortDigest(target.digest)}, for information only: ${summary}. To` : 'to';
    const cause = 'its manual gate awaits an approval';
    return { kind: 'hold', code: 'awaits-approval', cause, nextStep: `${aside} release the digest, run ${approve}` };
  }
  const found = summary ? ` (${summary})` : '';
  if (impact?.status !== 'final') {
    const nextStep = `to release the digest regardless, run ${approve}`;
    return { kind: 'unknown', code: 'impact-unknown', cause: `its impact gate can't tell yet${found}`, nextStep };
  }
  if (impact.assessment.result === 'safe') return PASS;
  // Without --check-images, diff reads no bundle, and may find nothing wrong.
  const diff = quotedCatalogCommand('diff', view.identity, configured?.cluster, '--check-images');
  const nextStep = `for the details, run ${diff}. To release the digest all the same, run ${approve}`;
  return { kind: 'hold', code: 'impact', cause: `its impact gate refuses the digest${found}`, nextStep };
};

/**
 * Whether the target needs no gate, because it was approved, pinned or rolled back to, or its content serves already.
 */
export function isPastGates({ provenance, locked }: RollTarget): boolean {
  return provenance.cause !== 'roll' || locked?.sameContent === true;
}
