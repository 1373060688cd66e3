import type { Readable } from 'node:stream';
import { PollerError } from '../../base/errors.ts';
import { algorithmOf, digestOf, isDigest } from '../../domain/image/digest.ts';
import { type Reference, repositoryName } from '../../domain/image/reference.ts';
import type { RegistryClient } from './client.ts';
import type { Keychain } from './credential.ts';
import { digestedBytes, MANIFEST_TYPES } from './manifest.ts';
import { statusError } from './status-error.ts';
import type { Response } from './transport.ts';

/**
 * One repository, accessed with one set of credentials. A read by digest returns null only if the registry said that it
 * has no such digest.
 */
export interface Repository {
  name: string;
  digestOfTag(tag: string): Promise<string>;
  manifest(digest: string): Promise<Buffer | null>;
  /** Returns true only if a HEAD request finds the manifest. This avoids a GET, which Docker Hub counts as a pull. */
  surelyHas?(digest: string): Promise<boolean>;
  smallBlob(digest: string): Promise<Buffer | null>;
  /** The first page of the manifests whose subject is this digest. Null if the registry has no referrers API. */
  referrers(digest: string): Promise<{ index: Buffer; more: boolean } | null>;
  /** A blob of any size. The caller checks its digest, and must read or destroy the stream. */
  blob(digest: string): Promise<Readable>;
}

/**
 * The statuses that mean "no referrers API". The OCI spec says 404, but older registries also answer with the others.
 */
const NO_REFERRERS_API = [404, 400, 405, 406, 501];

export function ociRepository(
  client: RegistryClient,
  reference: Reference,
  keychain: Keychain,
  signal?: AbortSignal,
): Repository {
  const name = repositoryName(reference);
  const call = (method: 'GET' | 'HEAD', path: string, streamed?: boolean): Promise<Response> => {
    const accept = path.startsWith('blobs/') ? '*/*' : MANIFEST_TYPES.join(', ');
    return client.call({ reference, keychain, method, path, accept, streamed, signal });
  };
  const verified = (bytes: Buffer, digest: string): Buffer => {
    if (digestOf(bytes, algorithmOf(digest)) === digest) return bytes;
    throw new PollerError(
      'digest-mismatch',
      `${name} sent bytes that don't match ${digest}. Check the registry and any proxy in front of it.`,
    );
  };
  const byDigest = async (kind: string, digest: string): Promise<Buffer | null> => {
    const response = await call('GET', `${kind}/${digest}`);
    if (response.status === 404) return null;
    if (response.status !== 200) throw statusError(response, `${reference.repository}@${digest}`);
    return verified(kind === 'manifests' ? digestedBytes(response.body) : response.body, digest);
  };

  return {
    name,
    manifest: (digest) => byDigest('manifests', digest),
    surelyHas: async (digest) => (await call('HEAD', `manifests/${digest}`)).status === 200,
    smallBlob: (digest) => byDigest('blobs', digest),
    async referrers(digest) {
      const response = await call('GET', `referrers/${digest}`);
      if (NO_REFERRERS_API.includes(response.status)) return null;
      if (response.status !== 200) throw statusError(response, `the referrers of ${reference.repository}@${digest}`);
      return { index: response.body, more: /rel="?next/.test(response.headers.link ?? '') };
    },
    async blob(digest) {
      const response = await call('GET', `blobs/${digest}`, true);
      if (!response.stream) throw statusError(response, `the layer ${reference.repository}@${digest}`);
      return response.stream;
    },
    async digestOfTag(tag) {
      const subject = `${reference.repository}:${tag}`;
      const head = await call('HEAD', `manifests/${tag}`);
      const stated = statedDigest(head);
      if (head.status === 200 && stated) return stated;
      // Asking again would only add to the load of a registry that is already failing.
      if (head.status === 429 || head.status > 501) throw statusError(head, subject);

      const get = await call('GET', `manifests/${tag}`);
      if (get.status !== 200) throw statusError(get, subject);
      const bytes = digestedBytes(get.body);
      const digest = statedDigest(get) ?? digestOf(bytes);
      verified(bytes, digest);
      return digest;
    },
  };
}

function statedDigest(response: Response): string | undefined {
  const digest = response.headers['docker-content-digest']?.trim();
  return digest && isDigest(digest) ? digest : undefined;
}
