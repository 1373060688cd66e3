import { createHash } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { extract, type Header } from 'tar-stream';
import { messageOf, PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import { algorithmOf, shortDigest } from '../../../domain/image/digest.ts';
import { ArchiveError } from './archive-error.ts';
import { decompress } from './decompress.ts';
import type { BlobSource, Layer } from './image.ts';
import { LAYER_LIMITS, MIB, unpackLimitFor } from './limits.ts';

/**
 * Called for each entry, and may read any part of its content, or none. `offset` is the position of the entry's header
 * in the archive.
 */
type Visit = (header: Header, content: AsyncIterable<Buffer>, offset: number) => Promise<void>;

/**
 * Streams one layer's entries. The digests are checked last, so trust what `visit` saw only once this function has
 * resolved.
 */
export async function eachEntry(repository: BlobSource, layer: Layer, visit: Visit): Promise<void> {
  const subject = `The layer ${shortDigest(layer.digest)} of ${repository.name}`;
  const mismatch = (what: string): PollerError =>
    new PollerError(
      'digest-mismatch',
      `${subject} ${what}. ${repository.remedy ?? 'Check the registry and any proxy in front of it, or push the image again'}.`,
    );
  const tooLarge = (what: string): PollerError =>
    new PollerError('limit-exceeded', `${subject} ${what}. Check the image for files that don't belong in it.`);
  if (layer.size > LAYER_LIMITS.layerBytes) throw tooLarge(`is over ${LAYER_LIMITS.layerBytes / MIB} MiB`);

  const blob = await repository.blob(layer.digest);
  const packedHash = createHash(algorithmOf(layer.digest));
  const unpackedHash = createHash(algorithmOf(layer.diffId));
  let received = 0;
  let unpacked = 0;

  async function* download(): AsyncGenerator<Buffer> {
    for await (const chunk of blob as AsyncIterable<Buffer>) {
      received += chunk.length;
      if (received > layer.size) throw mismatch(`is longer than the ${layer.size} bytes that its manifest states`);
      packedHash.update(chunk);
      yield chunk;
    }
  }
  const packed = download();
  async function* archive(): AsyncGenerator<Buffer> {
    for await (const chunk of decompress(packed, subject)) {
      unpacked += chunk.length;
      if (unpacked > unpackLimitFor(received)) {
        throw tooLarge(
          `unpacks to over ${Math.floor(unpacked / MIB)} MiB from ${Math.ceil(received / 1024)} KiB, like a decompression bomb`,
        );
      }
      unpackedHash.update(chunk);
      yield chunk;
    }
  }

  try {
    let damage: string | undefined;
    await untar(archive(), visit).catch((error: unknown) => {
      if (error instanceof PollerError) throw error;
      damage = oneLine(messageOf(error), 120);
    });
    // Finish the download, even after a fault. Only the digest tells a damaged download from a damaged image, and the
    // two need different advice.
    for await (const _ of packed);
    if (received < layer.size) {
      throw new PollerError(
        'bad-layer',
        `${subject} is cut off after ${received} of ${layer.size} bytes. ${repository.remedy ?? 'Try again, or push the image again'}.`,
      );
    }
    if (!layer.digest.endsWith(`:${packedHash.digest('hex')}`)) throw mismatch("doesn't match its digest");
    if (damage !== undefined) {
      throw new ArchiveError(
        `${subject} is cut off or is not a tar archive (${damage}). Build and push the image again.`,
      );
    }
    if (!layer.diffId.endsWith(`:${unpackedHash.digest('hex')}`))
      throw mismatch("doesn't unpack to the digest in the image's config");
  } finally {
    blob.destroy();
  }
}

export async function untar(archive: AsyncIterable<Buffer>, visit: Visit): Promise<void> {
  const entries = extract({ allowUnknownFormat: true } as Parameters<typeof extract>[0]);
  const source = Readable.from(archive, { objectMode: false });
  let failure: unknown;
  // When the source fails, the entry that is being read reports only that it was destroyed. Keep the real cause here.
  source.once('error', (error) => {
    failure = error;
  });
  pipeline(source, entries as unknown as NodeJS.WritableStream, () => {});
  try {
    for await (const entry of entries) {
      const chunks = (entry as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
      // A directory's size means nothing, and its stream may never end.
      const empty = entry.header.type === 'directory';
      const next = async (): Promise<IteratorResult<Buffer>> =>
        empty ? { done: true, value: undefined } : chunks.next();
      // This iterator has no `return` method, so a visitor that stops early doesn't close the archive.
      await visit(entry.header, { [Symbol.asyncIterator]: () => ({ next }) }, entry.offset);
      while (!(await next()).done);
    }
  } catch (error) {
    throw failure instanceof PollerError || !(error instanceof PollerError) ? (failure ?? error) : error;
  } finally {
    source.destroy();
  }
}
