import { PollerError } from '../../base/errors.ts';
import { formatReference, parseReference, type Reference, repositoryName } from './reference.ts';
import { inAnyScope, restAfterScope } from './scope.ts';

export interface MirrorRule {
  source: string;
  /**
   * The mirrors for a pull by tag. This is empty if the rule is only for digests, but such a rule still hides broader
   * rules, as it does on the node.
   */
  mirrors: string[];
  /** The mirrors for a pull by digest, if they differ from `mirrors`. */
  digestMirrors?: string[];
  neverContactSource: boolean;
}

export interface RoutingRules {
  mirrors: MirrorRule[];
  blocked: string[];
  /** An image must be covered by every one of these lists. */
  allowLists: { scopes: string[]; origin: string }[];
}

export interface PullRoutes {
  /**
   * The mirrors, in the order in which the node tries them. The source is among them if a rule lists it as a mirror.
   */
  mirrors: Reference[];
  /** Null if the source may not be contacted. */
  source: Reference | null;
}

/** Where the node would look for this image. */
export function routesFor(reference: Reference, rules: RoutingRules): PullRoutes {
  const name = repositoryName(reference);
  const excluding = rules.allowLists.find(({ scopes }) => !inAnyScope(scopes, reference));
  if (excluding) {
    throw new PollerError('not-allowed', `${name} is not in ${excluding.origin}. Add it there, or use another image.`);
  }
  // A node blocks an image by the name that was asked for, even if a mirror would serve it.
  if (inAnyScope(rules.blocked, reference)) {
    throw new PollerError(
      'blocked',
      `The cluster blocks ${name}, even through a mirror. Take it out of blockedRegistries, or name the mirror in the image. To keep the nodes away from the source without blocking it, set NeverContactSource in a mirror set.`,
    );
  }

  const chosen = narrowestRules(reference, rules.mirrors);
  const narrowest = chosen[0]?.source;
  const rest = restAfterScope(narrowest ?? '', reference) ?? '';
  const suffix = formatReference(reference).slice(name.length);
  const source = chosen.some((rule) => rule.neverContactSource) ? null : reference;
  const listed = mirrorsOf(chosen, reference.digest ? 'digest' : 'tag');
  const mirrors = listed
    .flatMap((mirror) => (mirror === narrowest ? (source ?? []) : parseReference(`${mirror}${rest}${suffix}`)))
    .filter((mirror) => !inAnyScope(rules.blocked, mirror));
  if (source || mirrors.length > 0) return { mirrors, source };
  const lack = reference.digest
    ? "tag mirror sets don't apply to digests. Add an ImageDigestMirrorSet"
    : "digest mirror sets don't apply to tags. Add an ImageTagMirrorSet";
  throw new PollerError(
    'blocked',
    listed.length > 0
      ? `The cluster may never contact ${name}, and blocks its mirrors. Take a mirror out of blockedRegistries.`
      : `The cluster may never contact ${name}, and ${lack} for ${narrowest} that repeats mirrorSourcePolicy: NeverContactSource, or name the mirror in the image.`,
  );
}

/** The rules of the most specific source that covers the image. The node ignores the others. */
export function narrowestRules(reference: Reference, rules: MirrorRule[]): MirrorRule[] {
  const matching = rules.filter(({ source }) => restAfterScope(source, reference) !== null);
  const [narrowest] = matching.map(({ source }) => source).sort((a, b) => specificity(b) - specificity(a));
  return matching.filter(({ source }) => source === narrowest);
}

/** The mirrors that the rules of one source give for this kind of pull, in order. */
export function mirrorsOf(rules: MirrorRule[], by: 'tag' | 'digest'): string[] {
  return merged(rules.map((rule) => (by === 'digest' && rule.digestMirrors) || rule.mirrors));
}

/**
 * Returns the sources whose rules disagree about mirrorSourcePolicy. While there is such a source, OpenShift passes no
 * mirror change on to the nodes.
 */
export function disputedSources(rules: MirrorRule[]): string[] {
  const never = new Set(rules.filter((rule) => rule.neverContactSource).map(({ source }) => source));
  return [
    ...new Set(rules.filter((rule) => !rule.neverContactSource && never.has(rule.source)).map(({ source }) => source)),
  ];
}

/** Merges lists of mirrors into one. The order of each list is kept, as far as the lists agree. */
function merged(lists: string[][]): string[] {
  const left = new Set(lists.flat());
  const waits = (mirror: string): boolean =>
    lists.some((list) => list.filter((other) => left.has(other)).indexOf(mirror) > 0);
  const order: string[] = [];
  while (left.size > 0) {
    const [first = ''] = left;
    const next = [...left].find((mirror) => !waits(mirror)) ?? first;
    order.push(next);
    left.delete(next);
  }
  return order;
}

function specificity(scope: string): number {
  return scope.length + (scope.startsWith('*.') ? 0 : 1000);
}
