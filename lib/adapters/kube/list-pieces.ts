/**
 * Where a list may be cut. Quotes inside a JSON string are escaped, so this text always lies between two objects. The
 * two objects may be nested inside one item, though.
 */
const BETWEEN = '},{"apiVersion":';
const PIECE_BYTES = 64 * 1024;

/**
 * Parses a Kubernetes list as it arrives, and yields it as several shorter lists, so that the whole is never in memory.
 * If a cut falls inside an item, the piece doesn't parse, and a later cut is tried. Only the last piece can throw a
 * SyntaxError.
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
