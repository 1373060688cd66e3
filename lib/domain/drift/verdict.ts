import { PollerError } from '../../base/errors.ts';
import { configsOf, type ImageContent, imagesFor, imagesNamed, type Platform, targetOf } from '../image/content.ts';

export type Verdict = 'in-sync' | 'drifted' | 'unverified' | 'pending' | 'skipped' | 'error';

/**
 * Where the poller learnt what the running digest contains. `ledger` is the table of digests in the catalog's state.
 */
export type Source = 'tag' | 'ledger' | 'registry' | 'node';

export interface Comparison {
  runningDigest: string;
  /** The node's platform. Null if the node couldn't be read, or didn't need to be. */
  platform: Platform | null;
  /** Identifies the tag's content (see `targetOf`). Null if the digests were equal, so that no content was compared. */
  target: string | null;
  targetConfigs: string[];
  runningConfigs: string[];
  source: Source | null;
}

export type Judgement = { comparison: Comparison } & (
  | { verdict: 'in-sync'; reason: 'same-digest' | 'same-content' }
  | { verdict: 'drifted'; reason: 'new-content' | 'node-behind' }
  | { verdict: 'unverified'; reason: 'unknown-image' | 'node-agrees' }
);

export interface Known {
  content: ImageContent;
  source: Source;
}

/** Returns the judgement for a pod that runs the tag's own digest. Equal digests need no comparison of content. */
export function sameDigest(digest: string, tag: ImageContent | undefined): Judgement {
  const configs = tag ? configsOf(tag.images) : [];
  return {
    verdict: 'in-sync',
    reason: 'same-digest',
    comparison: {
      runningDigest: digest,
      platform: null,
      target: null,
      targetConfigs: configs,
      runningConfigs: configs,
      source: 'tag',
    },
  };
}

/**
 * Judges a pod whose digest differs from the tag's. The content may still be the same, so config digests are compared.
 */
export function compareContent(
  runningDigest: string,
  tag: ImageContent,
  platform: Platform | null,
  known: Known[],
): Judgement {
  const wanted = imagesFor(tag, platform);
  const incomplete = (): PollerError =>
    new PollerError('not-found', "The tag's index lists a manifest that the registry lacks. Push the image again.");
  if (wanted.length === 0 && tag.partial) throw incomplete();
  if (wanted.length === 0) {
    const offered = [...new Set(tag.images.map((image) => image.platform))].join(', ') || 'no platform';
    throw new PollerError(
      'no-platform',
      `The tag has no image for ${platform ?? 'any node'} (it offers ${offered}). Push an image for the node's platform.`,
    );
  }
  const targetConfigs = configsOf(wanted);
  const base = { runningDigest, platform, target: targetOf(wanted), targetConfigs };

  const direct = wanted.filter((image) => image.manifest === runningDigest || image.config === runningDigest);
  if (direct.length > 0) {
    const comparison: Comparison = { ...base, runningConfigs: configsOf(direct), source: 'tag' };
    return { verdict: 'in-sync', reason: 'same-content', comparison };
  }
  for (const { content, source } of known) {
    const runningConfigs = configsOf(imagesNamed(content, runningDigest, platform));
    if (runningConfigs.length === 0 || targetConfigs.length === 0) continue;
    const comparison: Comparison = { ...base, runningConfigs, source };
    if (runningConfigs.some((config) => targetConfigs.includes(config)))
      return { verdict: 'in-sync', reason: 'same-content', comparison };
    // The manifest that is missing from the index might be the one for this node's platform.
    if (tag.partial && platform === null) throw incomplete();
    return { verdict: 'drifted', reason: 'new-content', comparison };
  }
  return { verdict: 'unverified', reason: 'unknown-image', comparison: { ...base, runningConfigs: [], source: null } };
}

/**
 * Makes a judgement stricter when the node's platform is unknown: every image of the running digest must then match the
 * tag. One shared image is not enough, because a locked catalog skips its gate if the answer is `in-sync`.
 */
export function onEveryPlatform(judgement: Judgement): Judgement {
  const { comparison } = judgement;
  const { platform, runningConfigs, targetConfigs } = comparison;
  const doubtful = platform === null && runningConfigs.some((config) => !targetConfigs.includes(config));
  return doubtful ? { verdict: 'drifted', reason: 'new-content', comparison } : judgement;
}

/**
 * Works out what an unknown digest contains from its aliases. The digests in one entry of `node.status.images` share a
 * config, so a known alias gives the config of the unknown digest.
 */
export function contentByAlias(
  runningDigest: string,
  aliases: string[],
  platform: Platform,
  known: ImageContent[],
): ImageContent | undefined {
  const images = aliases.flatMap((alias) => known.flatMap((content) => imagesNamed(content, alias, platform)));
  const configs = configsOf(images);
  if (configs.length === 0) return undefined;
  const explained = configs.map((config) => ({ platform, manifest: runningDigest, config }));
  return { digest: runningDigest, images: explained, partial: true };
}

/** Whether two judged pods provably run the same thing. */
export function runSameContent(a: Comparison, b: Comparison): boolean {
  return a.runningDigest === b.runningDigest || a.runningConfigs.some((config) => b.runningConfigs.includes(config));
}

export function isBehind(judgement: Judgement): boolean {
  return judgement.verdict !== 'in-sync' && judgement.reason !== 'node-agrees';
}

export interface MirrorStatus {
  image: string;
  /** Both `sourceDigest` and `lagging` are null if the source may not be contacted, or didn't answer. */
  sourceDigest: string | null;
  lagging: boolean | null;
}

/** How a catalog compares with its registry. */
export interface Drift {
  verdict: Verdict;
  reason: string;
  error: PollerError | null;
  registryDigest: string | null;
  mirror: MirrorStatus | null;
  /** The judgements of the serving pod and the candidate. Each is null if that pod could not be judged. */
  serving: Judgement | null;
  candidate: Judgement | null;
  /** The image content that this check learnt, to be saved in the state's table of digests. */
  learnt: ImageContent[];
}
