import * as z from 'zod';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { isDigest } from '../../domain/image/digest.ts';
import type { SignatureFinding } from '../../domain/signatures/judge.ts';
import { LIMITS } from '../registry/limits.ts';
import type { Repository } from '../registry/repository.ts';

export const SIGN_PREDICATE = 'https://sigstore.dev/cosign/sign/v1';
const SIMPLE_SIGNING = 'application/vnd.dev.cosign.simplesigning.v1+json';
const BUNDLE = /^application\/vnd\.dev\.sigstore\.bundle[.+]/;
/**
 * The artifact types that may be a signature. The config types are included because, in the fallback tag's index,
 * cosign 3 gives the type of the empty config and not that of the bundle.
 */
const MAY_BE_SIGNATURE = /sigstore|cosign\.artifact\.sig|^application\/vnd\.oci\.(empty|image\.config)\.v1\+json$/;

const annotations = z.record(z.string(), z.string()).nullish();
const descriptor = z.object({
  digest: z.string().refine(isDigest),
  size: z.number(),
  mediaType: z.string().nullish(),
  artifactType: z.string().nullish(),
  annotations,
});
const referrersIndex = z.object({ manifests: z.array(descriptor).nullable() });
const signatureManifest = z.object({ layers: z.array(descriptor).nullish(), annotations });

type Descriptor = z.infer<typeof descriptor>;

/** One layer of a signature's manifest. Nothing in it has been verified. */
export interface StoredSignature {
  format: 'tag' | 'bundle';
  bytes: Buffer;
  annotations: Record<string, string>;
}

/**
 * Reads a digest's signatures from the three places where cosign puts them. Anything that could not be read goes in
 * `skipped` and doesn't throw, because a failure in one place must not hide a valid signature in another.
 */
export async function findSignatures(
  repository: Repository,
  digest: string,
): Promise<{ signatures: StoredSignature[]; skipped: SignatureFinding[] }> {
  const skipped: SignatureFinding[] = [];
  const unread = (cause: string): [] => {
    skipped.push({ kind: 'unread', cause });
    return [];
  };
  const attempt = <T>(read: Promise<T[]>): Promise<T[]> => read.catch((error) => unread(asPollerError(error).message));
  /** Keeps the last entries of a list that is too long. cosign appends, so the last entries are the newest. */
  const bounded = <T>(all: T[]): T[] => {
    if (all.length > LIMITS.signatures) unread(`only the last ${LIMITS.signatures} of ${all.length} entries are read`);
    return all.slice(-LIMITS.signatures);
  };
  // This annotation is not signed, so it is used only to skip a download. The type inside the signed statement decides
  // what counts as a signature.
  const isAttestation = (one: Pick<Descriptor, 'annotations'>): boolean => {
    const other = (one.annotations?.['dev.sigstore.bundle.predicateType'] ?? SIGN_PREDICATE) !== SIGN_PREDICATE;
    if (other) skipped.push({ kind: 'attestation' });
    return other;
  };
  const fetchSmall = async ({ digest: part, size }: Descriptor, kind: 'manifest' | 'smallBlob'): Promise<Buffer[]> => {
    const tooLarge = `a signature is larger than ${LIMITS.signatureBytes / 1024} KiB`;
    if (size > LIMITS.signatureBytes) return unread(tooLarge);
    const bytes = await repository[kind](part);
    if (!bytes) return unread(`the registry lists the signature ${part}, and lacks it`);
    return bytes.length > LIMITS.signatureBytes ? unread(tooLarge) : [bytes];
  };
  const atTag = async (tag: string): Promise<Buffer[]> => {
    const tagged = await repository.digestOfTag(tag).catch((error: unknown) => {
      if (hasCode(error, 'not-found')) return null;
      throw error;
    });
    if (!tagged) return [];
    const bytes = await repository.manifest(tagged);
    return bytes ? [bytes] : unread(`the tag ${tag} changed while it was read`);
  };
  const byApi = async (): Promise<Buffer[]> => {
    const page = await repository.referrers(digest);
    if (page?.more) unread('only the first page of its referrers is read');
    return page ? [page.index] : [];
  };
  const layersIn = (bytes: Buffer): Descriptor[] => {
    const manifest = readJson(signatureManifest, bytes);
    if (!manifest) skipped.push({ kind: 'invalid' });
    if (!manifest || isAttestation(manifest)) return [];
    return (manifest.layers ?? []).filter(
      ({ mediaType }) => mediaType === SIMPLE_SIGNING || BUNDLE.test(mediaType ?? ''),
    );
  };

  const tag = digest.replace(':', '-');
  const referred = async (): Promise<Buffer[]> => {
    // Read both the referrers API and the fallback tag, because a mirror may have copied the tag into a registry that
    // has the API.
    const indexes = (await Promise.all([attempt(byApi()), attempt(atTag(tag))])).flat();
    const listed = indexes
      .flatMap((bytes) => {
        const index = readJson(referrersIndex, bytes);
        return index ? (index.manifests ?? []) : unread('its list of referrers is not an image index');
      })
      .filter((one) => (!one.artifactType || MAY_BE_SIGNATURE.test(one.artifactType)) && !isAttestation(one));
    const distinct = [...new Map(listed.map((one) => [one.digest, one])).values()];
    return (await Promise.all(bounded(distinct).map((one) => attempt(fetchSmall(one, 'manifest'))))).flat();
  };
  const manifests = await Promise.all([attempt(atTag(`${tag}.sig`)), referred()]);
  // Signatures in the tag format mostly share one payload.
  const blobs = new Map<string, Promise<Buffer[]>>();
  const signatures = manifests
    .flatMap((ofFormat) => bounded(ofFormat.flatMap(layersIn)))
    .map(async (layer): Promise<StoredSignature[]> => {
      const blob = blobs.get(layer.digest) ?? attempt(fetchSmall(layer, 'smallBlob'));
      blobs.set(layer.digest, blob);
      const format = layer.mediaType === SIMPLE_SIGNING ? 'tag' : 'bundle';
      return (await blob).map((bytes) => ({ format, bytes, annotations: layer.annotations ?? {} }));
    });
  return { signatures: (await Promise.all(signatures)).flat(), skipped };
}
