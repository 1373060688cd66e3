import { shellWord } from '../diagnosis/commands.ts';
import { fingerprint } from './digest.ts';
import { disputedSources, type MirrorRule, mirrorsOf, narrowestRules } from './mirrors.ts';
import type { Reference } from './reference.ts';

/** The cluster's own mirror rules, or why they are not all known. The config file's rules don't reach the nodes. */
export type NodeMirrors = { rules: MirrorRule[] } | { unread: string };

/** Why a node may be unable to pull an image by digest, although it can pull the tag. */
export interface DigestPullDoubt {
  /** `blocked`: the node has nowhere to pull from. `bypassed`: it pulls from the source, which it may not reach. */
  kind: 'blocked' | 'bypassed' | 'unknown';
  /** Whole sentences. */
  message: string;
  /** The ImageDigestMirrorSet that closes the gap. */
  manifest: object | null;
}

/** Null unless a pull by digest would, or might, pass by the image's tag mirrors with no digest mirror in their place. */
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
      `The mirror sets for ${source} differ in mirrorSourcePolicy, so the nodes may not have its digest mirror. Give them all the same policy.`,
    );
  }

  const blocked = rules.some((rule) => rule.neverContactSource);
  const effect = blocked
    ? 'The nodes may never contact the source, so they have nowhere to pull a digest from.'
    : 'The nodes would pull a digest from the source, which fails if they are cut off from it.';
  // OpenShift applies no mirror set while the policies for one source differ.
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

/** One line, so that it can end a message. `kubectl` is that command with the flags that name the cluster. */
export function commandToApply(manifest: object, kubectl: string): string {
  return `echo ${shellWord(JSON.stringify(manifest))} | ${kubectl} apply -f -`;
}
