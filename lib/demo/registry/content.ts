import { digestOf, type Image, type ImageIndex } from '../images.ts';

export interface Descriptor {
  digest: string;
  size: number;
  platform?: { os: string; architecture: string };
}

export interface StoredManifest {
  digest: string;
  mediaType: string;
  bytes: Buffer;
  /** Set for an index. */
  manifests?: Descriptor[];
  config?: Descriptor;
  layers?: Descriptor[];
}

interface Repository {
  tags: Map<string, string>;
  manifests: Map<string, StoredManifest>;
}

export function childFor(index: StoredManifest, architecture: string): Descriptor | undefined {
  return index.manifests?.find(({ platform }) => platform?.os === 'linux' && platform.architecture === architecture);
}

/** What a registry holds. Blobs are shared between repositories. */
export class RegistryContent {
  readonly blobs = new Map<string, Buffer>();
  readonly #repositories = new Map<string, Repository>();
  readonly #settings: { forgetOldDigests?: boolean };

  constructor(settings: { forgetOldDigests?: boolean } = {}) {
    this.#settings = settings;
  }

  put(name: string, reference: string, content: Image | ImageIndex): string {
    if (content.kind === 'index') for (const image of content.images) this.put(name, image.digest, image);
    else for (const [digest, bytes] of content.blobs) this.blobs.set(digest, bytes);
    return this.putManifest(name, reference, content.mediaType, content.manifest);
  }

  putManifest(name: string, reference: string, mediaType: string, bytes: Buffer): string {
    const digest = digestOf(bytes);
    const { manifests, config, layers } = parseLeniently(bytes);
    const repository = this.#repositories.get(name) ?? { tags: new Map(), manifests: new Map() };
    this.#repositories.set(name, repository);
    repository.manifests.set(digest, { digest, mediaType, bytes, manifests, config, layers });
    if (!reference.includes(':')) repository.tags.set(reference, digest);
    return digest;
  }

  manifest(name: string, reference: string): StoredManifest | undefined {
    const repository = this.#repositories.get(name);
    if (!repository) return undefined;
    const digest = repository.tags.get(reference) ?? reference;
    if (this.#settings.forgetOldDigests && !isTagged(repository, digest)) return undefined;
    return repository.manifests.get(digest);
  }

  /** Deletes a tag, or a manifest with all its tags. False if there was none. */
  delete(name: string, reference: string): boolean {
    const repository = this.#repositories.get(name);
    if (!repository) return false;
    for (const [tag, digest] of repository.tags) if (digest === reference) repository.tags.delete(tag);
    return repository.tags.delete(reference) || repository.manifests.delete(reference);
  }
}

/** Quay serves a digest only while a tag points at it or at its parent index. */
function isTagged({ tags, manifests }: Repository, digest: string): boolean {
  return [...tags.values()].some(
    (tagged) => tagged === digest || manifests.get(tagged)?.manifests?.some((child) => child.digest === digest),
  );
}

/** Malformed manifests are kept, so that a client can be tested against them. */
function parseLeniently(bytes: Buffer): Partial<StoredManifest> {
  try {
    return JSON.parse(bytes.toString()) ?? {};
  } catch {
    return {};
  }
}
