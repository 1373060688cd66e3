import { quoteObject, type Rule } from '../finding.ts';

const REMEDIES = {
  stranded:
    'Give the catalog an entry whose replaces, skips or skipRange covers this version. Or switch to a channel that has such an entry.',
  heldBack:
    'Another installed operator requires the present version. Upgrade that other operator, once it has a version that accepts this upgrade.',
  unmet:
    'Add the missing dependency to a catalog that this namespace can see. In a mirrored catalog, mirror the dependency too. If another operator is in the way, move that operator to a channel that fits.',
  clash: 'Move one of the two operators to another namespace, or to a channel where they do not clash.',
};

/**
 * Reports the upgrades that OLM will never make. Only the catalog's content shows them: the Subscription says
 * AtLatestKnown, and the ClusterExtension says Succeeded.
 */
export const silentlyStuck: Rule = (snapshot) =>
  snapshot.silent.flatMap(({ kind, namespace, name, outcome, message, unmet, installed, exact, heldBack }) => {
    const subject = snapshot.get(kind, namespace, name);
    if (!subject) return [];
    const blocked = outcome === 'blocked';
    return {
      stage: 'other',
      code: blocked ? 'silently-blocked' : 'stranded',
      severity: blocked && exact && !heldBack ? 'error' : 'warning',
      object: { kind, namespace, name },
      ...(kind === 'Subscription' ? { blocks: [namespace] } : { blocks: [], extensions: [name] }),
      ...(installed && { csv: installed.name }),
      message,
      evidence: [
        quoteObject(subject, subject.kind === 'Subscription' ? subject.status.state : 'Succeeded', installed?.name),
        ...(exact
          ? []
          : ["The catalog's running image can't be read, so this finding uses the content of the catalog's tag"]),
      ],
      remedy: REMEDIES[!blocked ? 'stranded' : heldBack ? 'heldBack' : unmet.length > 0 ? 'unmet' : 'clash'],
    };
  });
