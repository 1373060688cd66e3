import { PollerError } from '../../base/errors.ts';
import {
  compareContent,
  contentByAlias,
  type Judgement,
  type Known,
  type MirrorStatus,
  sameDigest,
} from '../../domain/drift/verdict.ts';
import { configsOf, type ImageContent } from '../../domain/image/content.ts';
import type { ImageID } from '../../domain/image/digest.ts';
import { inLightOfAttempts } from '../../domain/state/backoff.ts';
import { contentsOf } from '../../domain/state/digests.ts';
import type { DigestRecord } from '../../domain/state/state.ts';
import type { NodeFacts } from '../kube/nodes.ts';
import type { Found } from './image-sources.ts';
import type { ImageLookup } from './lookups.ts';

/**
 * Compares pods' imageIDs with the digest that a tag points to. The registry and the node are asked only when needed.
 */
export class TagComparison {
  readonly #lookup: ImageLookup;
  readonly #digests: DigestRecord[];
  readonly #tagDigest: string;
  readonly #known: Known[];

  constructor(lookup: ImageLookup, digests: DigestRecord[], tagDigest: string) {
    this.#lookup = lookup;
    this.#digests = digests;
    this.#tagDigest = tagDigest;
    this.#known = contentsOf(digests).map((content) => ({ content, source: 'ledger' }));
  }

  /** The image content that this comparison has learnt, and that the catalog's state doesn't hold yet. */
  get learnt(): ImageContent[] {
    return this.#known.filter(({ source }) => source !== 'ledger').map(({ content }) => content);
  }

  /** Reads the digest's manifests now, because some registries forget a digest as soon as its tag moves. */
  async learnTag(): Promise<void> {
    if (!this.#find(this.#tagDigest)) await this.#tagContent();
  }

  async of(id: ImageID, node: () => Promise<NodeFacts>): Promise<Judgement> {
    if (id.digest === this.#tagDigest) return sameDigest(id.digest, this.#find(id.digest));
    const [tag, { platform, aliases }] = await Promise.all([this.#tagContent(), node()]);
    const otherNames = (aliases.find((group) => group.includes(id.digest)) ?? []).filter((name) => name !== id.digest);
    const compare = (): Judgement => {
      const first = compareContent(id.digest, tag, platform, this.#known);
      const contents = this.#known.map(({ content }) => content);
      const explained =
        first.verdict === 'unverified' && platform && contentByAlias(id.digest, otherNames, platform, contents);
      if (explained) this.#known.push({ content: explained, source: 'node' });
      return inLightOfAttempts(
        explained ? compareContent(id.digest, tag, platform, this.#known) : first,
        this.#digests,
      );
    };

    let judgement = compare();
    for (const name of [id, ...otherNames.map((digest) => ({ digest, bare: false }))]) {
      if (judgement.reason !== 'unknown-image') break;
      const content = await this.#lookup.content(name);
      if (!content) continue;
      this.#known.push({ content, source: 'registry' });
      judgement = compare();
    }
    return judgement;
  }

  /**
   * Finds out whether a mirror lags behind its source. The result never changes a verdict, because the node pulls from
   * the mirror.
   */
  async mirrorStatus({ image, source, patience }: NonNullable<Found['mirror']>): Promise<MirrorStatus> {
    const unknown = { image, sourceDigest: null, lagging: null };
    const ask = async (): Promise<MirrorStatus> => {
      const lookup = await source?.();
      if (!lookup) return unknown;
      const sourceDigest = await lookup.tagDigest(this.#tagDigest);
      return { image, sourceDigest, lagging: await this.#differsFrom(lookup, sourceDigest) };
    };
    return Promise.race([ask().catch(() => unknown), patience.then(() => unknown)]);
  }

  /**
   * Whether the mirror has an image that `digest` at the source lacks. A mirror that only holds fewer platforms doesn't
   * differ.
   */
  async #differsFrom(other: ImageLookup, digest: string): Promise<boolean | null> {
    if (digest === this.#tagDigest) return false;
    const known = this.#find(digest);
    const [ours, theirs] = await Promise.all([this.#tagContent(), known ?? other.content({ digest, bare: false })]);
    if (!theirs) return null;
    if (!known) this.#known.push({ content: theirs, source: 'registry' });
    const offered = configsOf(theirs.images);
    return configsOf(ours.images).some((config) => !offered.includes(config));
  }

  async #tagContent(): Promise<ImageContent> {
    const known = this.#find(this.#tagDigest);
    if (known && !known.partial) return known;
    const content = await this.#lookup.content({ digest: this.#tagDigest, bare: false });
    if (!content) {
      const message = `The tag points at ${this.#tagDigest}, which the registry does not have. If this continues, push the image again.`;
      throw new PollerError('not-found', message);
    }
    this.#known.push({ content, source: 'registry' });
    return content;
  }

  #find(digest: string): ImageContent | undefined {
    return this.#known.findLast(({ content }) => content.digest === digest)?.content;
  }
}
