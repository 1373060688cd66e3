import { configsBehind, configsOf, type ImageContent, imagesFor, type Platform } from '../../domain/image/content.ts';
import { type ImageID, parseImageID } from '../../domain/image/digest.ts';
import { episodesOf, isSwap } from '../../domain/state/events.ts';
import type { CatalogState } from '../../domain/state/state.ts';

/**
 * Returns the manifest digests that hold the same content as a pod's imageID, best first. Multi-platform indexes come
 * before their manifests, so that the pod can still move to a node of another platform. `known` must be sorted oldest
 * first.
 */
export function digestsHolding(id: ImageID, known: ImageContent[], platform: Platform | null): string[] {
  const configs = configsBehind(id.digest, known, platform);
  const holds = (content: ImageContent): boolean =>
    configs.length > 0 && configs.every((config) => configsOf(imagesFor(content, platform)).includes(config));
  const same = known.filter(holds).reverse();
  const wholes = same.map(({ digest }) => digest);
  const parts = same
    .flatMap((content) => imagesFor(content, platform))
    .filter(({ config }) => configs.length === 1 && config === configs[0])
    .map(({ manifest }) => manifest);
  const indexes = same.filter(({ images }) => images.length > 1).map(({ digest }) => digest);
  const own = indexes.includes(id.digest) ? [id.digest] : [];
  const all = new Set([...own, ...indexes, ...wholes, id.digest, ...parts]);
  return [...all].filter((digest) => !configs.includes(digest));
}

/** Returns the imageIDs in the catalog's history whose content differs from that of `current`, latest first. */
export function earlierImages(
  state: CatalogState,
  current: string,
  known: ImageContent[],
  platform: Platform | null,
): ImageID[] {
  const configs = configsBehind(current, known, platform);
  const replaced = episodesOf(state).filter(isSwap);
  // Include the imageID of the last check. That imageID differs from the running one if OLM has replaced the pod since
  // that check.
  return [...replaced.map(({ runningImageID }) => runningImageID), state.comparedImageID ?? '']
    .flatMap((imageID) => parseImageID(imageID) ?? [])
    .filter(
      ({ digest }) =>
        digest !== current && !configsBehind(digest, known, platform).some((config) => configs.includes(config)),
    )
    .reverse();
}
