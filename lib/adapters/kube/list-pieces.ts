/** A quote in a JSON string is escaped, so this is always between two objects, though perhaps two inside an item. */
const BETWEEN = '},{"apiVersion":';
const PIECE_BYTES = 64 * 1024;

/**
 * Parses a list as it arrives, as several shorter lists, so that the whole is never in memory. A cut inside an item
 * leaves a piece that doesn't parse, and a later cut is tried. Only the last piece can throw a SyntaxError.
 */
export async function* listPieces(body: AsyncIterable<Buffer>): AsyncGenerator<unknown> {
  let chunks: Buffer[] = [];
  let [size, cutAt] = [0, PIECE_BYTES];
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < cutAt) continue;
    const at = chunk.lastIndexOf(BETWEEN);
    if (at < 0) continue;
    const piece = parsed(Buffer.concat([...chunks.slice(0, -1), chunk.subarray(0, at), Buffer.from('}]}')]));
    if (piece === undefined) {
      cutAt = size * 2;
      continue;
    }
    chunks = [Buffer.from('{"items":['), chunk.subarray(at + 2)];
    [size, cutAt] = [chunk.length - at, PIECE_BYTES];
    yield piece;
  }
  yield JSON.parse(Buffer.concat(chunks).toString());
}

function parsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
