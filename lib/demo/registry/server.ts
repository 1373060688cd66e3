import type { IncomingHttpHeaders } from 'node:http';
import { digestOf, type Image, type ImageIndex, MEDIA_TYPES } from '../images.ts';
import { type Answer, type Intercept, type LoopbackServer, listenOnLoopback, type RawRequest } from '../loopback.ts';
import { Gatekeeper, type RegistryAuth, registryError } from './auth.ts';
import { childFor, RegistryContent } from './content.ts';

export interface RegistryOptions {
  /** Imitates Quay, where a digest is gone once no tag leads to it. */
  forgetOldDigests?: boolean;
  noDigestOnHead?: boolean;
  /** Answers a manifest HEAD with 405. */
  refuseHead?: boolean;
  auth?: RegistryAuth;
}

export interface RegistryRequest {
  method: string;
  /** With no query. */
  path: string;
  /** The user's name, also behind a token; null if anonymous. */
  credential: string | null;
  headers: IncomingHttpHeaders;
  status: number;
}

export interface EmbeddedRegistry extends LoopbackServer {
  /** May be changed while the registry runs. */
  settings: RegistryOptions;
  content: RegistryContent;
  /** HTTP requests only: `put` and the embedded node's pulls are neither logged nor intercepted. */
  requests: RegistryRequest[];
  intercept: Intercept<RegistryRequest> | undefined;
  /** Pushes with no HTTP and no credentials. Returns the image's reference, `host/repository:tag`. */
  put(repository: string, tag: string, content: Image | ImageIndex): string;
  revokeTokens(): void;
}

const ROUTE = /^\/v2\/(.+)\/(manifests|blobs\/uploads|blobs)\/([^/]*)$/;
const MANIFEST_UNKNOWN = registryError(404, 'MANIFEST_UNKNOWN', 'manifest unknown');
const UNSUPPORTED = registryError(405, 'UNSUPPORTED', 'The operation is unsupported.');
const DIGEST_INVALID = registryError(400, 'DIGEST_INVALID', 'provided digest did not match uploaded content');

export async function startRegistry(
  options: RegistryOptions = {},
  listen = listenOnLoopback,
): Promise<EmbeddedRegistry> {
  const settings = { ...options };
  const content = new RegistryContent(settings);
  const gatekeeper = new Gatekeeper();
  const server = await listen((request) => {
    const { method, url, headers } = request;
    const entry = { method, path: url.pathname, credential: gatekeeper.userOf(request), headers, status: 0 };
    registry.requests.push(entry);
    return { entry, fault: registry.intercept?.(entry), apply: () => route(registry, gatekeeper, request) };
  });
  const registry: EmbeddedRegistry = {
    ...server,
    settings,
    content,
    requests: [],
    intercept: undefined,
    put(repository, tag, image) {
      content.put(repository, tag, image);
      return `${server.host}/${repository}:${tag}`;
    },
    revokeTokens: () => gatekeeper.revokeTokens(),
  };
  return registry;
}

function route(registry: EmbeddedRegistry, gatekeeper: Gatekeeper, request: RawRequest): Answer {
  const { auth } = registry.settings;
  const path = decodeURIComponent(request.url.pathname);
  if (auth?.scheme === 'bearer' && path === '/token') return gatekeeper.issueToken(auth, request);
  const [, repository, kind, reference = ''] = ROUTE.exec(path) ?? [];
  const challenge = auth && gatekeeper.challenge(auth, request, repository);
  if (challenge) return challenge;
  if (!repository) return path === '/v2/' ? { status: 200, body: {} } : { status: 404, body: '404 page not found\n' };
  if (kind === 'manifests') return manifests(registry, request, repository, reference);
  if (kind === 'blobs/uploads') return upload(registry.content, request, repository);
  if (request.method !== 'GET' && request.method !== 'HEAD') return UNSUPPORTED;
  const body = registry.content.blobs.get(reference);
  if (!body) return registryError(404, 'BLOB_UNKNOWN', 'blob unknown to registry');
  const headers = { 'content-type': 'application/octet-stream', 'docker-content-digest': reference };
  return { status: 200, headers, body };
}

function manifests(registry: EmbeddedRegistry, request: RawRequest, repository: string, reference: string): Answer {
  const { content, settings } = registry;
  const { method, headers, body } = request;
  const byDigest = reference.includes(':');
  if (method === 'DELETE') return content.delete(repository, reference) ? { status: 202 } : MANIFEST_UNKNOWN;
  if (method === 'PUT') {
    if (byDigest && reference !== digestOf(body)) return DIGEST_INVALID;
    const digest = content.putManifest(repository, reference, headers['content-type'] ?? '', body);
    return { status: 201, headers: { 'docker-content-digest': digest } };
  }
  if (method !== 'GET' && (method !== 'HEAD' || settings.refuseHead)) return UNSUPPORTED;

  // As in the CNCF Distribution registry, an Accept of */* matches nothing, and only a Docker manifest list falls back
  // to its amd64 image.
  const accepted = (headers.accept ?? '').split(',').map((type) => type.split(';')[0]?.trim());
  let manifest = content.manifest(repository, reference);
  if (!byDigest && manifest?.mediaType === MEDIA_TYPES.docker.index && !accepted.includes(manifest.mediaType)) {
    manifest = content.manifest(repository, childFor(manifest, 'amd64')?.digest ?? '');
  }
  if (!manifest) return MANIFEST_UNKNOWN;
  const exempt = byDigest && manifest.mediaType.includes('docker');
  if (!exempt && !accepted.includes(manifest.mediaType)) return MANIFEST_UNKNOWN;
  const digest =
    method === 'HEAD' && settings.noDigestOnHead ? undefined : { 'docker-content-digest': manifest.digest };
  return { status: 200, headers: { 'content-type': manifest.mediaType, ...digest }, body: manifest.bytes };
}

/** Whole blobs only: there are no chunked uploads. */
function upload(content: RegistryContent, { method, url, body }: RawRequest, repository: string): Answer {
  const digest = url.searchParams.get('digest');
  if (method !== 'POST' && method !== 'PUT') return UNSUPPORTED;
  if (method === 'POST' && !digest) return { status: 202, headers: { location: `/v2/${repository}/blobs/uploads/1` } };
  if (digest !== digestOf(body)) return DIGEST_INVALID;
  content.blobs.set(digest, body);
  return { status: 201, headers: { 'docker-content-digest': digest } };
}
