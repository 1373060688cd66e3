import type { Unpacking } from '../../adapters/content/catalog/catalogd.ts';
import type { Repository } from '../../adapters/registry/repository.ts';
import { AnswerLimitError } from '../../adapters/registry/transport.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { Catalog } from '../../domain/catalog/model.ts';
import { validate } from '../../domain/catalog/validate.ts';
import { graphOf, type UpgradeGraph } from '../../domain/resolution/graph.ts';
import { oneOfEach, v1ProblemsOf } from '../../domain/resolution/v1/problems.ts';
import type { Asking, Content, Reads } from './image-reads.ts';

/** Which part of an image to read, and how much of it to keep. */
export interface Part {
  platform?: string | null | undefined;
  catalogDir?: string | undefined;
  /** Keeps the whole catalog beside its upgrade graph. Only a comparison needs that much. */
  whole?: boolean;
}

export interface ImageRequest extends Omit<Asking, 'key'>, Part {
  /** The digest of a manifest or an index. */
  digest: string;
  open(signal: AbortSignal): Repository;
}

/** Reads one index image through the cache. Throws `still-reading` if the wait ends before the read does. */
export async function readImage(reads: Reads, request: ImageRequest): Promise<Content> {
  const { who, source, waitMs, ended, digest, platform, catalogDir, whole } = request;
  // The cache is shared between catalogs and namespaces. So the key uses the manifest's digest, which is the only name
  // that guarantees the layers.
  const key = JSON.stringify([digest, platform ?? 'linux/amd64', catalogDir ?? '', whole ?? false]);
  const content = await reads.read({ who, key, source, waitMs, ended }, (signal) => download(request, signal));
  if (!content) throw new PollerError('still-reading', `${source} was not read in time.`);
  return content;
}

async function download(request: ImageRequest, signal: AbortSignal): Promise<Content> {
  const { open, digest, platform = null, catalogDir, whole } = request;
  const { readImageCatalog } = await import('../../adapters/content/catalog/image.ts');
  let unpacking: Unpacking | undefined;
  const onUnpacking = (answer: Unpacking): void => {
    unpacking = answer;
  };
  try {
    const catalog = await readImageCatalog(open(signal), digest, { platform, catalogDir, signal, onUnpacking });
    const problems = validate(catalog);
    return {
      graph: graphOf(catalog),
      problems: problems.slice(0, 100).map(({ message }) => message),
      v1Problems: oneOfEach(v1ProblemsOf(catalog, problems)),
      unpacking,
      catalog: whole ? catalog : undefined,
    };
  } catch (error) {
    // The same bytes would cause these two errors again, so they are cached. Any other error may go away.
    if (error instanceof AnswerLimitError || !hasCode(error, 'not-a-catalog', 'limit-exceeded')) throw error;
    return { graph: null, problems: [error.message], unpacking };
  }
}

export function graphIn({ graph, problems }: Content): UpgradeGraph {
  if (!graph) throw new PollerError('not-a-catalog', `${problems[0]}`);
  return graph;
}

/** Returns the whole catalog. The content must have been read with `whole`. */
export function catalogIn({ catalog, problems }: Content): Catalog {
  if (!catalog) throw new PollerError('not-a-catalog', `${problems[0]}`);
  return catalog;
}
