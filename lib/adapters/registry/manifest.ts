import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import type { Platform } from '../../domain/image/content.ts';
import { isDigest } from '../../domain/image/digest.ts';

/**
 * The manifest types that we accept. If a type were missing, a registry would convert the manifest and report a digest
 * that nodes never see.
 */
export const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.docker.distribution.manifest.v1+prettyjws',
  'application/vnd.docker.distribution.manifest.v1+json',
];

const digest = z.string().refine(isDigest);
const name = z.string().max(64);
const child = z.object({
  digest,
  platform: z.object({ os: name.optional(), architecture: name.optional() }).nullish(),
  annotations: z.record(z.string(), z.unknown()).nullish(),
});
const manifest = z.union([
  z.object({ manifests: z.array(child) }),
  z.object({ config: z.object({ digest }) }),
  z.object({ schemaVersion: z.literal(1) }),
]);

type Manifest =
  | { kind: 'index'; children: { digest: string; platform: Platform | null }[] }
  | { kind: 'image'; config: string | null };

export function parseManifest(bytes: Buffer, subject: string): Manifest {
  const parsed = readJson(manifest, bytes);
  if (!parsed) {
    throw new PollerError('bad-response', `${subject} is not an image manifest. Check that the host is a registry.`);
  }
  if ('config' in parsed) return { kind: 'image', config: parsed.config.digest };
  if ('schemaVersion' in parsed) return { kind: 'image', config: null };
  const children = parsed.manifests
    .filter((entry) => entry.platform?.os !== 'unknown' && !entry.annotations?.['vnd.docker.reference.type'])
    .map(({ digest, platform }) => ({
      digest,
      platform: platform?.os && platform.architecture ? `${platform.os}/${platform.architecture}` : null,
    }));
  return { kind: 'index', children };
}

const signed = z.object({ schemaVersion: z.literal(1), signatures: z.array(z.object({ protected: z.string() })) });
const signatureHeader = z.object({ formatLength: z.number().int().nonnegative(), formatTail: z.string() });

/** The bytes that a manifest's digest covers. For signed schema 1 that leaves out the signatures. */
export function digestedBytes(bytes: Buffer): Buffer {
  const signature = bytes.includes('"signatures"') ? readJson(signed, bytes)?.signatures[0] : undefined;
  const header = signature && readJson(signatureHeader, Buffer.from(signature.protected, 'base64url'));
  if (!header) return bytes;
  return Buffer.concat([bytes.subarray(0, header.formatLength), Buffer.from(header.formatTail, 'base64url')]);
}
