import { pipeline, Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { PollerError } from '../../../base/errors.ts';
import { ByteReader } from './byte-reader.ts';
import { LAYER_LIMITS, MIB } from './limits.ts';

const ZSTD_FRAME = 0xfd2fb528;
/** The first bytes of bzip2 and of xz, in hex. */
const OTHER_FORMATS = /^(425a683[1-9]|fd377a58)/;
const isSkippable = (magic: number): boolean => magic >>> 4 === 0x184d2a5;

/**
 * Decompresses gzip or zstd, and passes plain bytes through. Like a container runtime, it goes by the first bytes,
 * because media types are often wrong.
 */
export async function* decompress(
  source: AsyncIterable<Buffer>,
  subject: string,
  remedy = 'Push it with gzip or zstd',
): AsyncGenerator<Buffer> {
  const reader = new ByteReader(source);
  const head = await reader.peek(4);
  const magic = head.length === 4 ? head.readUInt32LE() : 0;
  if ((magic & 0xffffff) === 0x088b1f) {
    // The callback can be empty, because a failure of either stream is thrown to whoever reads the gunzip stream.
    yield* pipeline(
      Readable.from(reader.rest(), { objectMode: false }),
      createGunzip({ chunkSize: MIB / 4 }),
      () => {},
    );
  } else if (magic === ZSTD_FRAME || isSkippable(magic)) {
    while ((await reader.peek(1)).length > 0) yield* zstdFrame(reader, subject);
  } else if (OTHER_FORMATS.test(head.toString('hex'))) {
    throw new PollerError('bad-layer', `${subject} is compressed with bzip2 or xz, which can't be read. ${remedy}.`);
  } else {
    yield* reader.rest();
  }
}

/**
 * Decodes one zstd frame (RFC 8878). The decoder has no back-pressure and allocates any window that a frame asks for,
 * so this checks the window and feeds it one block at a time.
 */
async function* zstdFrame(reader: ByteReader, subject: string): AsyncGenerator<Buffer> {
  const exactly = async (count: number): Promise<Buffer> => {
    const bytes = await reader.take(count);
    if (bytes.length < count) throw new Error('unexpected end of file');
    return bytes;
  };
  const start = await exactly(4);
  if (isSkippable(start.readUInt32LE())) {
    for (let left = (await exactly(4)).readUInt32LE(); left > 0; left -= MIB) await exactly(Math.min(left, MIB));
    return;
  }
  if (start.readUInt32LE() !== ZSTD_FRAME) throw new Error('invalid zstd frame');

  const flags = (await reader.peek(1))[0] ?? 0;
  const single = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : single;
  const header = await exactly(2 - single + ((1 << (flags & 3)) >> 1) + sizeBytes);
  const descriptor = header.readUInt8(1);
  const window = single
    ? header.subarray(-sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0)
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  if (window > LAYER_LIMITS.zstdWindowBytes) {
    const message = `${subject} needs a zstd window of over ${LAYER_LIMITS.zstdWindowBytes / MIB} MiB. Push it with a lower compression level.`;
    throw new PollerError('limit-exceeded', message);
  }

  const { Decompress } = await import('fzstd');
  const output: Buffer[] = [];
  const decoder = new Decompress((block) => output.push(Buffer.from(block.buffer, block.byteOffset, block.length)));
  let lead = [start, header];
  for (let last = false; !last; lead = []) {
    const blockHeader = await exactly(3);
    const fields = blockHeader.readUIntLE(0, 3);
    last = (fields & 1) === 1;
    const repeatsOneByte = ((fields >> 1) & 3) === 1;
    const body = await exactly((repeatsOneByte ? 1 : fields >> 3) + (last && flags & 4 ? 4 : 0));
    decoder.push(Buffer.concat([...lead, blockHeader, body]), last);
    yield* output.splice(0);
    // Yield to the event loop. A block unpacks to 128 KiB, and one downloaded chunk can hold thousands of blocks.
    await nextTurn();
  }
}
