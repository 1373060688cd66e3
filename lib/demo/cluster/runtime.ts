import type { Image, ImageIndex } from '../images.ts';
import type { Credential } from '../registry/auth.ts';
import { RegistryContent } from '../registry/content.ts';
import type { EmbeddedRegistry } from '../registry/server.ts';
import { type Pulled, parseReference, pullFrom, unpack } from './pull.ts';

export type ImageIdForm = 'containerd' | 'cri-o' | 'bare-hex' | 'sha256' | 'docker-pullable' | 'docker';

export interface NodeOptions {
  /** Default: amd64. */
  architecture?: string;
  /** Default: containerd. */
  imageIdForm?: ImageIdForm;
  /** How many images `node.status.images` lists. Default: 50. */
  maxImages?: number;
  /** The node's own logins, which no API client can see. */
  credentials?: Credential[];
  /** How long a new pod stays in ContainerCreating. Default: until the next tick. */
  pullMs?: number;
  /** How long a deleted pod lingers, within its grace period. Default: 1000. */
  shutdownMs?: number;
}

export interface NodeImage {
  configDigest: string;
  size: number;
  env: Record<string, string>;
  /** Every `repo@digest` that it was ever pulled by, sorted. */
  names: string[];
}

/** The node's image store. Like containerd and CRI-O, it files an image under its config digest. */
export class Runtime {
  readonly name = 'embedded';
  readonly architecture: string;
  /** Goes up when an image's names change. */
  revision = 0;
  readonly #options: NodeOptions;
  readonly #registries: EmbeddedRegistry[];
  readonly #images = new Map<string, NodeImage>();
  readonly #references = new Map<string, NodeImage>();
  readonly #local = new Map<string, { pulled: Pulled; as?: string }>();

  constructor(registries: EmbeddedRegistry[], options: NodeOptions) {
    this.#registries = registries;
    this.#options = options;
    this.architecture = options.architecture ?? 'amd64';
  }

  /** Pulls as any workload might. Pulling a copy from another repository gives the image another name. */
  pull(image: string, credentials: Credential[] = []): NodeImage {
    const { host, repository } = parseReference(image);
    const { pulled, as = `${host}/${repository}` } = this.#local.get(image) ?? this.#fetch(image, credentials);
    const { configDigest, size, env } = pulled;
    const filed = this.#images.get(configDigest) ?? { configDigest, size, env, names: [] };
    let names = [...filed.names, `${as}@${pulled.digest}`];
    if (this.#options.imageIdForm === 'cri-o') names = everyPairing([...names, `${as}@${pulled.childDigest}`]);
    names = [...new Set(names)].sort();
    if (names.length !== filed.names.length || this.#references.get(image) !== filed) this.revision++;
    filed.names = names;
    this.#images.set(configDigest, filed);
    this.#references.set(image, filed);
    return filed;
  }

  find(image: string): NodeImage | undefined {
    return this.#references.get(image);
  }

  /** Imitates a stale mirror. Until `unfreeze`, pulls of this reference get the image that it points at now. */
  freeze(image: string, credentials: Credential[] = []): void {
    this.#local.set(image, this.#fetch(image, credentials));
  }

  /** Imitates `kind load`. Until `unfreeze`, pulls of this reference get this content, even if no registry has it. */
  sideLoad(image: string, content: Image | ImageIndex, as = 'docker.io/library/import-2026-01-01'): void {
    const { repository, tagOrDigest } = parseReference(image);
    const archive = new RegistryContent();
    archive.put(repository, tagOrDigest, content);
    this.#local.set(image, { pulled: unpack(archive, image, this.architecture), as });
  }

  unfreeze(image: string): void {
    this.#local.delete(image);
  }

  /** Forgets every image and its names. Running containers keep their imageID. */
  prune(): void {
    this.#images.clear();
    this.#references.clear();
    this.revision++;
  }

  /**
   * Returns a function that gives the imageID of a container that starts now. CRI-O fixes the imageID at the start.
   * containerd and Docker choose among the image's names each time.
   */
  imageIdOf(image: NodeImage): () => string {
    const { configDigest, names } = image;
    const forms: Record<ImageIdForm, () => string> = {
      containerd: () => image.names[0] ?? configDigest,
      'cri-o': () => names[0] ?? configDigest,
      'bare-hex': () => configDigest.slice('sha256:'.length),
      sha256: () => configDigest,
      'docker-pullable': () => `docker-pullable://${image.names[0]}`,
      docker: () => `docker://${configDigest}`,
    };
    return forms[this.#options.imageIdForm ?? 'containerd'];
  }

  /** `node.status.images`: the largest first, each with at most five names. */
  listImages(): { names: string[]; sizeBytes: number }[] {
    const tags = [...this.#references].filter(([reference]) => !reference.includes('@'));
    const largest = [...this.#images.values()].sort((a, b) => b.size - a.size).slice(0, this.#options.maxImages ?? 50);
    return largest.map((image) => ({
      names: [...image.names, ...tags.filter(([, tagged]) => tagged === image).map(([tag]) => tag)].slice(0, 5),
      sizeBytes: image.size,
    }));
  }

  #fetch(image: string, credentials: Credential[]): { pulled: Pulled; as?: string } {
    const logins = [...credentials, ...(this.#options.credentials ?? [])];
    return { pulled: pullFrom(this.#registries, image, this.architecture, logins) };
  }
}

/** CRI-O pairs every repository that it knows for an image with every digest. */
function everyPairing(names: string[]): string[] {
  const part = (at: number): string[] => [...new Set(names.map((name) => name.split('@')[at] ?? ''))];
  return part(0).flatMap((repository) => part(1).map((digest) => `${repository}@${digest}`));
}
