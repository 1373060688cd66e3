import { shellWord } from '../diagnosis/commands.ts';
import { fingerprint } from './digest.ts';
import { disputedSources, type MirrorRule, mirrorsOf, narrowestRules } from './mirrors.ts';
import type { Reference } from './reference.ts';

/**
 * The cluster's own mirror rules, or why some could not be read. The config file's mirrors are left out, because nodes
 * don't use them.
 */
export type NodeMirrors = { rules: MirrorRule[] } | { unread: string };

/** Why a node may be unable to pull an image by digest, although it can pull the tag. */
export interface DigestPullDoubt {
  /**
   * `blocked` means that the node has nowhere to pull from. `bypassed` means that the node pulls from the source, which
   * it may be unable to reach.
   */
  kind: 'blocked' | 'bypassed' | 'unknown';
  /** The explanation, in whole sentences. */
  message: string;
  /** The ImageDigestMirrorSet that would fix the problem, if one would. */
  manifest: object | null;
}

/**
 * Finds out whether a pull by digest would, or might, bypass the image's tag mirrors because no digest mirror replaces
 * them. Returns null if there is no such risk.
 */
export function doubtAboutDigestPulls(image: Reference, node: NodeMirrors): DigestPullDoubt | null {
  const unknown = (why: string): DigestPullDoubt => ({
    kind: 'unknown',
    message: `Could not check whether a pull by digest would bypass an ImageTagMirrorSet. ${why}`,
    manifest: null,
  });
  if ('unread' in node) return unknown(node.unread);
  const rules = narrowestRules(image, node.rules);
  const source = rules[0]?.source;
  const mirrors = mirrorsOf(rules, 'tag');
  if (!source || mirrors.length === 0) return null;
  if (mirrorsOf(rules, 'digest').length > 0) {
    if (!disputedSources(rules).includes(source)) return null;
    return unknown(
      `The mirror sets for ${source} differ in mirrorSourcePolicy, so the nodes may not have its digest mirror. Give all those mirror sets the same policy.`,
    );
  }

  const blocked = rules.some((rule) => rule.neverContactSource);
  const effect = blocked
    ? 'The nodes may never contact the source, so they have nowhere to pull a digest from.'
    : 'The nodes would pull a digest from the source, which fails if they are cut off from it.';
  // Repeat the source's policy, because OpenShift applies no mirror set while the policies for one source differ.
  const rule = { source, mirrors, ...(blocked && { mirrorSourcePolicy: 'NeverContactSource' }) };
  return {
    kind: blocked ? 'blocked' : 'bypassed',
    message: `A locked or pinned catalog is pulled by digest, and the ImageTagMirrorSet for ${source} applies only to tags. ${effect} Add an ImageDigestMirrorSet for the same source, and wait until the nodes have it.`,
    manifest: {
      apiVersion: 'config.openshift.io/v1',
      kind: 'ImageDigestMirrorSet',
      metadata: { name: `catalog-poller-${fingerprint(source).slice(0, 8)}` },
      spec: { imageDigestMirrors: [rule] },
    },
  };
}

/**
 * Returns a command that applies the manifest. The command fits on one line, so that it can end a message. `kubectl` is
 * the kubectl command with the flags that select the cluster.
 */
export function commandToApply(manifest: object, kubectl: string): string {
  return `echo ${shellWord(JSON.stringify(manifest))} | ${kubectl} apply -f -`;
}
