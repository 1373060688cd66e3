import { AnswerLimitError } from '../../adapters/registry/transport.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { BundleReading } from '../../domain/rights/demands.ts';
import type { Content, Reads } from './image-reads.ts';
import type { ImageRequest } from './read-image.ts';

/** Reads one bundle image through the cache. Throws `still-reading` if the wait ends before the read does. */
export async function readBundle(reads: Reads, request: ImageRequest): Promise<Content> {
  const { who, source, waitMs, ended, digest, open } = request;
  const download = async (signal: AbortSignal): Promise<Content> => {
    const { readImageDemands } = await import('../../adapters/content/bundle/demands.ts');
    const bundle = await readImageDemands(open(signal), digest, signal).catch((error: unknown) => {
      // The same bytes would cause these errors again, so they are cached.
      if (
        error instanceof AnswerLimitError ||
        !hasCode(error, 'limit-exceeded', 'not-a-bundle', 'invalid-file', 'not-text')
      )
        throw error;
      return error.message.replace(/\.$/, '');
    });
    return { graph: null, problems: [], bundle };
  };
  const content = await reads.read({ who, key: `bundle ${digest}`, source, waitMs, ended }, download);
  if (!content) throw new PollerError('still-reading', `${source} was not read in time.`);
  return content;
}

export function bundleIn({ bundle }: Content): BundleReading {
  return bundle ?? 'its image was read as a catalog';
}
