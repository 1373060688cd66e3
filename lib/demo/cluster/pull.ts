import { gunzipSync } from 'node:zlib';
import { digestOf } from '../layers.ts';
import type { KubeObject } from '../objects.ts';
import { type Credential, decodeCredential, isValid } from '../registry/auth.ts';
import { childFor, type RegistryContent } from '../registry/content.ts';
import type { EmbeddedRegistry } from '../registry/server.ts';

export interface Pulled {
  /** What the reference resolved to: the index, if there is one. */
  digest: string;
  childDigest: string;
  configDigest: string;
  size: number;
  env: Record<string, string>;
}

export interface Reference {
  host: string;
  repository: string;
  tagOrDigest: string;
}

interface ImageConfig {
  config?: { Env?: string[] };
  rootfs?: { diff_ids?: string[] };
}

/** A failed pull; `reason` is the container's waiting reason. */
export class PullError extends Error {
  readonly reason: string;

  constructor(message: string, reason = 'ErrImagePull') {
    super(message);
    this.reason = reason;
  }
}

const REFERENCE =
  /^(?:([\w-]+[.:][\w.:-]+|localhost)\/)?([a-z0-9][a-z0-9._/-]*)(?::(\w[\w.-]*))?(?:@(sha256:[0-9a-f]{64}))?$/;
const diffIds = new WeakMap<Buffer, string>();

export function parseReference(image: string): Reference {
  const [, host = 'docker.io', repository, tag = 'latest', digest] = REFERENCE.exec(image) ?? [];
  if (repository) return { host, repository, tagOrDigest: digest ?? tag };
  throw new PullError(`couldn't parse image name "${image}": invalid reference format`, 'InvalidImageName');
}

export function pullFrom(
  registries: EmbeddedRegistry[],
  image: string,
  architecture: string,
  credentials: Credential[],
): Pulled {
  const reference = parseReference(image);
  const registry = registries.find(({ host }) => host === reference.host);
  if (!registry) throw failure(image, `failed to do request: dial tcp ${reference.host}: connect: connection refused`);
  const { auth } = registry.settings;
  if (auth && !auth.anonymous && !credentials.some((credential) => isValid(auth, credential))) {
    throw failure(image, 'pull access denied, repository does not exist or may require authorization');
  }
  return unpack(registry.content, image, architecture);
}

export function unpack(content: RegistryContent, image: string, architecture: string): Pulled {
  const { repository, tagOrDigest } = parseReference(image);
  const top = content.manifest(repository, tagOrDigest);
  if (!top) throw failure(image, `failed to resolve reference "${image}": ${image}: not found`);
  const child = top.manifests ? childFor(top, architecture) : top;
  if (!child) throw failure(image, 'no match for platform in manifest: not found');
  const { config, layers = [] } = content.manifest(repository, child.digest) ?? {};
  const configBytes = config && content.blobs.get(config.digest);
  if (!configBytes) throw failure(image, `could not fetch content descriptor ${child.digest}: not found`);
  const parsed: ImageConfig = JSON.parse(configBytes.toString());
  for (const [at, layer] of layers.entries()) {
    const [bytes, expected] = [content.blobs.get(layer.digest), parsed.rootfs?.diff_ids?.[at]];
    if (!bytes) throw failure(image, `could not fetch content descriptor ${layer.digest}: not found`);
    if (diffIdOf(bytes) !== expected) throw failure(image, `failed to extract layer ${expected}: unexpected EOF`);
  }
  return {
    digest: top.digest,
    childDigest: child.digest,
    configDigest: digestOf(configBytes),
    size: layers.reduce((sum, { size }) => sum + size, configBytes.length),
    env: Object.fromEntries((parsed.config?.Env ?? []).map((pair) => pair.split(/=(.*)/s))),
  };
}

/** The logins in a pull secret whose key is a prefix of the image. A malformed secret has none. */
export function credentialsIn(secret: KubeObject | undefined, image: string): Credential[] {
  try {
    const data: Record<string, string> = Object(secret?.data);
    const file = JSON.parse(Buffer.from(data['.dockerconfigjson'] ?? data['.dockercfg'] ?? '', 'base64').toString());
    return Object.entries<Credential & { auth?: string }>(file.auths ?? file)
      .filter(([key]) => image.startsWith(key.replace(/^https?:\/\//, '').replace(/\/v[12]\//, '/')))
      .map(([, entry]) => (entry.auth ? decodeCredential(entry.auth) : entry));
  } catch {
    return [];
  }
}

function diffIdOf(layer: Buffer): string {
  const diffId = diffIds.get(layer) ?? digestOf(layer[0] === 0x1f && layer[1] === 0x8b ? gunzipSync(layer) : layer);
  diffIds.set(layer, diffId);
  return diffId;
}

function failure(image: string, cause: string): PullError {
  return new PullError(`failed to pull and unpack image "${image}": ${cause}`);
}
