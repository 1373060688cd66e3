import { gunzipSync } from 'node:zlib';
import { buildImage, buildIndex, digestOf } from '../../../lib/demo/images.ts';
import { catalogFiles } from '../../reconcile/checks/content.ts';

/** zlib's streams run on a thread pool, outside virtual time, so the poller gets layers that need none. */
export function uncompressed(image) {
  const manifest = JSON.parse(image.manifest);
  manifest.layers = manifest.layers.map(({ digest }) => {
    const tar = gunzipSync(image.blobs.get(digest));
    image.blobs.set(digestOf(tar), tar);
    return { mediaType: 'application/vnd.oci.image.layer.v1.tar', digest: digestOf(tar), size: tar.length };
  });
  const bytes = Buffer.from(JSON.stringify(manifest));
  return { ...image, manifest: bytes, digest: digestOf(bytes) };
}

/** Every image that was pushed. Each digest that could name one leads back to what it was built from. */
export class Images {
  #byDigest = new Map();
  #byVersion = new Map();

  /** `version` names the content; `arm` and `note` change only the index. `bundles` are the versions on offer. */
  build(traits, now) {
    const image = uncompressed(buildImage({ ...traits, ...catalogFiles(...traits.bundles) }));
    const other = uncompressed(buildImage({ version: traits.arm, architecture: 'arm64' }));
    const index = buildIndex([image, other], { annotations: { note: traits.note } });
    const content = this.#byVersion.get(traits.version) ?? { ...traits, firstPushedAt: now };
    this.#byVersion.set(traits.version, content);
    for (const digest of [index.digest, image.digest, image.configDigest]) this.#byDigest.set(digest.slice(7), content);
    return index;
  }

  /** Takes a digest, a shortened one, an imageID or a pinned image. */
  named(text) {
    const hex = /[0-9a-f]{12,64}$/.exec(text ?? '')?.[0];
    return hex && (this.#byDigest.get(hex) ?? [...this.#byDigest].find(([full]) => full.startsWith(hex))?.[1]);
  }

  ofVersion(version) {
    return this.#byVersion.get(version);
  }
}
