import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { digestOf } from '../../lib/demo/images.ts';

// Makes signatures as cosign does, and stores them in an embedded registry. test/cosign has the real ones.

export const SIGN = 'https://sigstore.dev/cosign/sign/v1';
const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const INDEX = 'application/vnd.oci.image.index.v1+json';
const EMPTY = 'application/vnd.oci.empty.v1+json';
const BUNDLE = 'application/vnd.dev.sigstore.bundle.v0.3+json';
const IN_TOTO = 'application/vnd.in-toto+json';

export const bytesOf = (value) => Buffer.from(JSON.stringify(value));
export const tagFor = (digest) => digest.replace(':', '-');

export function signingKey(type = 'ec') {
  const options = type === 'ec' ? { namedCurve: 'P-256' } : { modulusLength: 2048 };
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  const hash = createHash('sha256').update(publicKey.export({ type: 'spki', format: 'der' }));
  return {
    publicKey,
    privateKey,
    pem: publicKey.export({ type: 'spki', format: 'pem' }),
    id: `key ${hash.digest('hex').slice(0, 12)}`,
    sign: (bytes) => sign('sha256', bytes, privateKey).toString('base64'),
  };
}

/** A layer of the tag format. */
export function simpleSigning(key, digest, type = 'cosign container image signature') {
  const critical = { identity: { 'docker-reference': 'index' }, image: { 'docker-manifest-digest': digest }, type };
  const bytes = bytesOf({ critical, optional: null });
  const annotations = { 'dev.cosignproject.cosign/signature': key.sign(bytes) };
  return { mediaType: 'application/vnd.dev.cosign.simplesigning.v1+json', bytes, annotations };
}

export function signedBundle(key, digest, predicateType = SIGN) {
  const subject = [{ digest: { sha256: digest.slice('sha256:'.length) } }];
  const payload = bytesOf({ _type: 'https://in-toto.io/Statement/v1', subject, predicateType, predicate: {} });
  const sig = key.sign(Buffer.from(`DSSEv1 ${IN_TOTO.length} ${IN_TOTO} ${payload.length} ${payload}`));
  return {
    mediaType: BUNDLE,
    verificationMaterial: { publicKey: { hint: 'aGludA==' } },
    dsseEnvelope: { payload: payload.toString('base64'), payloadType: IN_TOTO, signatures: [{ sig }] },
  };
}

export function signaturesIn(registry, repository = 'index') {
  const { content } = registry;
  const stored = ({ bytes, ...layer }) => {
    content.blobs.set(digestOf(bytes), bytes);
    return { ...layer, digest: digestOf(bytes), size: bytes.length };
  };
  const config = stored({ mediaType: EMPTY, bytes: bytesOf({}) });
  const manifestOf = (layers) => bytesOf({ schemaVersion: 2, mediaType: MANIFEST, config, layers });
  const read = (tag) => JSON.parse(content.manifest(repository, tag)?.bytes ?? '{}');

  const addLayer = (digest, layer) => {
    const tag = `${tagFor(digest)}.sig`;
    content.putManifest(repository, tag, MANIFEST, manifestOf([...(read(tag).layers ?? []), stored(layer)]));
  };
  /** Lists it at the fallback tag. */
  const addBundle = (digest, bundle, listedAs = {}) => {
    const bytes = manifestOf([stored({ mediaType: BUNDLE, bytes: bytesOf(bundle) })]);
    const own = content.putManifest(repository, digestOf(bytes), MANIFEST, bytes);
    const entry = { mediaType: MANIFEST, artifactType: EMPTY, digest: own, size: bytes.length, ...listedAs };
    const manifests = [...(read(tagFor(digest)).manifests ?? []), entry];
    content.putManifest(repository, tagFor(digest), INDEX, bytesOf({ schemaVersion: 2, mediaType: INDEX, manifests }));
  };
  return {
    addLayer,
    addBundle,
    /** Signs `names`, and stores the signature under `digest`. Returns `digest`. */
    sign(key, digest, { format = 'bundle', names = digest } = {}) {
      if (format === 'tag') addLayer(digest, simpleSigning(key, names));
      else addBundle(digest, signedBundle(key, names));
      return digest;
    },
    remove(digest) {
      for (const tag of [tagFor(digest), `${tagFor(digest)}.sig`]) content.delete(repository, tag);
    },
    /** The requests that looked for a digest's signatures. */
    lookups: () => registry.requests.filter(({ path }) => /\/referrers\/|\/manifests\/sha256-/.test(path)),
  };
}
