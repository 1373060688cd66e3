import type { RollTarget } from '../choose-target.ts';
import { shellWord } from '../diagnosis/commands.ts';
import { shortDigest } from '../image/digest.ts';
import { argumentFor } from '../olm/catalog.ts';
import { type Check, PASS } from './check.ts';

export const checkGate: Check = ({ view, policy, impact, configured }, target) => {
  const { gate } = policy;
  if (gate === null || target.kind !== 'roll') return PASS;
  // The other strategies let OLM pull whatever the tag holds by then.
  if (policy.strategy !== 'surge') {
    const cause = `its ${gate} gate needs the surge strategy`;
    return { kind: 'hold', code: 'needs-surge', cause, nextStep: 'remove catalog-poller/strategy' };
  }
  if (isPastGates(target)) return PASS;
  const summary = impact?.assessment.summary;
  const cluster = configured ? ['--cluster', configured.cluster] : [];
  const words = ['approve', argumentFor(view.identity), shortDigest(target.digest), ...cluster];
  const approve = `catalog-poller ${words.map(shellWord).join(' ')}`;
  if (gate === 'manual') {
    // A manual gate holds whatever the impact is, so the impact must not read as the cause.
    const aside = summary ? `the impact of ${shortDigest(target.digest)}, for information only: ${summary}; ` : '';
    const cause = 'it awaits approval at its manual gate';
    return { kind: 'hold', code: 'awaits-approval', cause, nextStep: `${aside}to release it, run ${approve}` };
  }
  const found = summary ? ` (${summary})` : '';
  if (impact?.status !== 'final') {
    const nextStep = `to roll it regardless, run ${approve}`;
    return { kind: 'unknown', code: 'impact-unknown', cause: `its impact gate can't tell yet${found}`, nextStep };
  }
  if (impact.assessment.result === 'safe') return PASS;
  // Without the flag, diff reads no bundle, and may find nothing wrong.
  const diff = ['diff', argumentFor(view.identity), '--check-images', ...cluster].map(shellWord).join(' ');
  const nextStep = `for the details, run catalog-poller ${diff}; to release it all the same, run ${approve}`;
  return { kind: 'hold', code: 'impact', cause: `its impact gate holds it${found}`, nextStep };
};

/** Content that was approved, has served before or serves already has nothing more to show. */
export function isPastGates({ provenance, locked }: RollTarget): boolean {
  return provenance.cause !== 'roll' || locked?.sameContent === true;
}
