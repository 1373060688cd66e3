import { messageOf } from '../../base/errors.ts';
import { argumentFor } from '../../domain/olm/catalog.ts';
import { lockAdvice } from '../../domain/olm/lock-advice.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { named, type PreflightPlan } from '../../domain/preflight/plans.ts';
import { type RuleLists, rulesCovering } from '../../domain/signatures/rules.ts';

/**
 * Tests that each signature rule can be used and covers a catalog, and that the rule can be enforced on the catalogs it
 * covers.
 */
export async function checkSignatureRules(
  lists: RuleLists,
  plans: PreflightPlan[],
  cluster: string | undefined,
): Promise<PreflightOutcome[]> {
  if (lists.flat().length === 0) return [];
  const { sigstoreVerifier } = await import('../../adapters/signatures/verify.ts');
  const ofRules = lists.flat().map((rule) => {
    try {
      sigstoreVerifier(rule);
    } catch (error) {
      return outcome('signature', rule.images, 'fail', messageOf(error));
    }
    const covered = plans.filter(({ view }) => rulesCovering(lists, view.image).includes(rule));
    return covered.length > 0
      ? outcome('signature', rule.images, 'pass', `A signature by ${rule.id} counts for ${named(covered)}.`)
      : outcome('signature', rule.images, 'warn', `The rule for ${rule.id} applies to no catalog of this cluster.`);
  });
  const ofCatalogs = plans.flatMap(({ catalog, view, policy, rolls }) => {
    if (policy.signatures.length === 0) return [];
    const subject = argumentFor(catalog.metadata);
    if (rolls && policy.strategy !== 'surge') {
      const message =
        'The catalog is not rolled, because its signature rule needs the surge strategy. Set its strategy to surge.';
      return outcome('signature', subject, 'fail', message);
    }
    if (view.image?.includes('@')) return [];
    const advice = lockAdvice(catalog, { cluster, strategy: policy.strategy });
    const message = `A restart pulls the catalog's tag, signed or not.${advice ? ` To prevent that, ${advice}` : ''}`;
    return outcome('signature', subject, 'warn', message);
  });
  return [...ofRules, ...ofCatalogs];
}
