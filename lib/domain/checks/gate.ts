import type { RollTarget } from '../choose-target.ts';
import { type Check, PASS } from './check.ts';

const APPROVE = 'see catalog-poller diff, and release it with catalog-poller approve';

export const checkGate: Check = ({ policy, impact }, target) => {
  const { gate } = policy;
  if (gate === null || target.kind !== 'roll') return PASS;
  // The other strategies let OLM pull whatever the tag holds by then.
  if (policy.strategy !== 'surge') {
    const cause = `its ${gate} gate needs the surge strategy`;
    return { kind: 'hold', code: 'needs-surge', cause, nextStep: 'remove catalog-poller/strategy' };
  }
  if (isPastGates(target)) return PASS;
  const summary = impact?.assessment.summary;
  if (gate === 'manual') {
    // A manual gate holds whatever the impact is, so the impact must not read as the cause.
    const aside = summary ? ` (impact, for information only: ${summary})` : '';
    const cause = 'it awaits approval at its manual gate';
    return { kind: 'hold', code: 'awaits-approval', cause, nextStep: APPROVE + aside };
  }
  const found = summary ? ` (${summary})` : '';
  if (impact?.status !== 'final') {
    const nextStep = 'catalog-poller approve rolls it regardless';
    return { kind: 'unknown', code: 'impact-unknown', cause: `its impact gate can't tell yet${found}`, nextStep };
  }
  if (impact.assessment.result === 'safe') return PASS;
  // Without the flag, diff reads no bundle, and may find nothing wrong.
  const nextStep = 'see catalog-poller diff --check-images, and release it with catalog-poller approve';
  return { kind: 'hold', code: 'impact', cause: `its impact gate holds it${found}`, nextStep };
};

/** Content that was approved, has served before or serves already has nothing more to show. */
export function isPastGates({ provenance, locked }: RollTarget): boolean {
  return provenance.cause !== 'roll' || locked?.sameContent === true;
}
