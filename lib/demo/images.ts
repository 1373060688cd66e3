import { buildLayer, digestOf, type Files, type Layer, layerFromTar } from './layers.ts';

export { buildLayer, digestOf, type Files, type Layer, layerFromTar };

export const MEDIA_TYPES = {
  oci: {
    index: 'application/vnd.oci.image.index.v1+json',
    manifest: 'application/vnd.oci.image.manifest.v1+json',
    config: 'application/vnd.oci.image.config.v1+json',
    layer: 'application/vnd.oci.image.layer.v1.tar+gzip',
  },
  docker: {
    index: 'application/vnd.docker.distribution.manifest.list.v2+json',
    manifest: 'application/vnd.docker.distribution.manifest.v2+json',
    config: 'application/vnd.docker.container.image.v1+json',
    layer: 'application/vnd.docker.image.rootfs.diff.tar.gzip',
  },
} as const;

export type Format = keyof typeof MEDIA_TYPES;
export type Behaviour = 'ok' | 'crash' | `slow:${number}` | `crash-after:${number}`;

export interface ImageOptions {
  version: string;
  behaviour?: Behaviour;
  architecture?: string;
  /** `format` and `annotations` change the manifest and leave the config as it is. */
  format?: Format;
  annotations?: Record<string, string>;
  labels?: Record<string, string>;
  files?: Files;
  /** Layers below the image's own. Raw bytes are taken as an uncompressed tar archive. */
  baseLayers?: (Layer | Uint8Array)[];
  entrypoint?: string[];
  /** The manifest and config resolve, but the top layer is no archive, so a node's pull fails. */
  unpullable?: boolean;
}

interface Manifest {
  mediaType: string;
  manifest: Buffer;
  digest: string;
}

export interface Image extends Manifest {
  kind: 'image';
  configDigest: string;
  architecture: string;
  blobs: Map<string, Buffer>;
}

export interface ImageIndex extends Manifest {
  kind: 'index';
  images: Image[];
}

export interface PushOptions {
  auth?: { username: string; password: string };
}

export function buildImage(options: ImageOptions): Image {
  const { version, behaviour = 'ok', architecture = 'amd64', annotations } = options;
  const types = MEDIA_TYPES[options.format ?? 'oci'];
  const layers = (options.baseLayers ?? []).map((base) => (base instanceof Uint8Array ? layerFromTar(base) : base));
  layers.push(buildLayer({ 'etc/catalog-version': version, ...options.files }));
  if (options.unpullable) {
    layers.push({ ...layerFromTar(Buffer.from(`not an archive: ${version}`)), diffId: digestOf(`lost: ${version}`) });
  }
  const config = Buffer.from(
    JSON.stringify({
      architecture,
      os: 'linux',
      config: {
        Env: ['PATH=/usr/local/bin:/usr/bin:/bin', `CATALOG_VERSION=${version}`, `CATALOG_BEHAVIOUR=${behaviour}`],
        Entrypoint: options.entrypoint,
        Labels: options.labels,
      },
      rootfs: { type: 'layers', diff_ids: layers.map((layer) => layer.diffId) },
    }),
  );
  const configDigest = digestOf(config);
  return {
    kind: 'image',
    ...manifestOf(types.manifest, {
      config: { mediaType: types.config, digest: configDigest, size: config.length },
      layers: layers.map(({ digest, bytes }) => ({ mediaType: types.layer, digest, size: bytes.length })),
      annotations,
    }),
    configDigest,
    architecture,
    blobs: new Map([[configDigest, config], ...layers.map((layer) => [layer.digest, layer.bytes] as const)]),
  };
}

export function buildIndex(images: Image[], options: Pick<ImageOptions, 'annotations' | 'format'> = {}): ImageIndex {
  const manifests = images.map(({ mediaType, digest, manifest, architecture }) => ({
    mediaType,
    digest,
    size: manifest.length,
    platform: { architecture, os: 'linux' },
  }));
  const mediaType = MEDIA_TYPES[options.format ?? 'oci'].index;
  return { kind: 'index', ...manifestOf(mediaType, { manifests, annotations: options.annotations }), images };
}

function manifestOf(mediaType: string, fields: object): Manifest {
  const manifest = Buffer.from(JSON.stringify({ schemaVersion: 2, mediaType, ...fields }));
  return { mediaType, manifest, digest: digestOf(manifest) };
}

/** Pushes over the distribution API, so any registry with no auth or Basic auth will do. Returns the digest. */
export async function push(
  registryUrl: string,
  repository: string,
  tag: string,
  content: Image | ImageIndex,
  options: PushOptions = {},
): Promise<string> {
  const base = new URL(`/v2/${repository}/`, registryUrl);
  if (content.kind === 'index') {
    for (const image of content.images) await push(registryUrl, repository, image.digest, image, options);
  } else {
    for (const [digest, bytes] of content.blobs) await pushBlob(base, digest, bytes, options);
  }
  await send('PUT', new URL(`manifests/${tag}`, base), options, { type: content.mediaType, bytes: content.manifest });
  return content.digest;
}

export async function deleteManifest(
  registryUrl: string,
  repository: string,
  digest: string,
  options: PushOptions = {},
): Promise<void> {
  await send('DELETE', new URL(`/v2/${repository}/manifests/${digest}`, registryUrl), options);
}

async function pushBlob(base: URL, digest: string, bytes: Buffer, options: PushOptions): Promise<void> {
  if ((await send('HEAD', new URL(`blobs/${digest}`, base), options)).ok) return;
  const started = await send('POST', new URL('blobs/uploads/', base), options);
  const upload = new URL(started.headers.get('location') ?? '', base);
  upload.searchParams.set('digest', digest);
  await send('PUT', upload, options, { type: 'application/octet-stream', bytes });
}

async function send(
  method: string,
  url: URL,
  { auth }: PushOptions,
  body?: { type: string; bytes: Buffer },
): Promise<Response> {
  const headers = new Headers(body && { 'content-type': body.type });
  if (auth)
    headers.set('authorization', `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString('base64')}`);
  const response = await fetch(url, { method, headers, body: body?.bytes });
  const text = await response.text();
  if (!response.ok && method !== 'HEAD') throw new Error(`${method} ${url.pathname} gave ${response.status}: ${text}`);
  return response;
}
