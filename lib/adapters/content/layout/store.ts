import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { PollerError } from '../../../base/errors.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { algorithmOf, digestOf, isDigest } from '../../../domain/image/digest.ts';
import { LIMITS } from '../../registry/limits.ts';
import type { BlobSource } from '../layers/image.ts';
import { MIB } from '../layers/limits.ts';
import type { LayoutFile, LayoutFiles } from './files.ts';

/** Gives the image reader the blobs of a layout, as a registry would. */
export class LayoutStore implements BlobSource {
  readonly name: string;
  readonly remedy = 'Copy or save the image again';
  /** Manifests that are not stored as blobs of the layout, such as its `index.json`. */
  readonly manifests = new Map<string, Buffer>();
  /** Blobs whose files are not named by their digests. */
  readonly blobs = new Map<string, LayoutFile>();
  readonly files: LayoutFiles;

  constructor(path: string, files: LayoutFiles) {
    this.name = oneLine(path, 300);
    this.files = files;
  }

  async manifest(digest: string): Promise<Buffer> {
    return this.manifests.get(digest) ?? this.smallBlob(digest);
  }

  async smallBlob(digest: string): Promise<Buffer> {
    const bytes = await this.bytesOf((await this.find(digest)) ?? this.lacks(`the blob ${digest}`), digest);
    if (digestOf(bytes, algorithmOf(digest)) === digest) return bytes;
    const message = `The blob ${digest} of ${this.name} doesn't match its digest. ${this.remedy}.`;
    throw new PollerError('digest-mismatch', message);
  }

  async blob(digest: string): Promise<Readable> {
    return ((await this.find(digest)) ?? this.lacks(`the layer ${digest}`)).open();
  }

  async find(digest: string): Promise<LayoutFile | null> {
    // The digest becomes part of a file path, so validate it first.
    if (!isDigest(digest)) throw this.invalid(`${quoted(digest)} is not a digest`);
    const [algorithm, hex] = digest.split(':');
    return (
      this.blobs.get(digest) ??
      (await this.files(`blobs/${algorithm}/${hex}`)) ??
      // skopeo's `dir:` format keeps blobs and manifests in the top directory.
      (await this.files(`${hex}`)) ??
      this.files(`${hex}.manifest.json`)
    );
  }

  /** Reads an index, a manifest or a config whole. */
  async bytesOf(file: LayoutFile, name: string): Promise<Buffer> {
    if (file.size <= LIMITS.manifestBytes) return buffer(await file.open());
    throw new PollerError(
      'limit-exceeded',
      `In ${this.name}, ${oneLine(name)} is over ${LIMITS.manifestBytes / MIB} MiB, which is too much for a manifest or a config. ${this.remedy}.`,
    );
  }

  lacks(what: string): never {
    throw new PollerError('not-found', `${this.name} lacks ${what}. ${this.remedy}.`);
  }

  invalid(clause: string): PollerError {
    return new PollerError('invalid-file', `In ${this.name}, ${clause}. ${this.remedy}.`);
  }
}
