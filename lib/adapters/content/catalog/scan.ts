const NEWLINE = 0x0a;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const LIST = 0x5b;
const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;
/** After this many plain bytes of a string, a native search for its end pays off. */
const LONG_RUN = 128;

/**
 * Finds the offset at which something ends, or returns null if it needs more bytes. Each call gets the same bytes with
 * more appended, and continues where the last call stopped.
 */
export type Scan = (bytes: Buffer) => number | null;

export function delimiterEnd(delimiter: string, included: number): Scan {
  let from = 0;
  return (bytes) => {
    const at = bytes.indexOf(delimiter, from);
    from = Math.max(0, bytes.length - delimiter.length);
    return at < 0 ? null : at + included;
  };
}

export function objectEnd(): Scan {
  const state = { at: 0, depth: 0, inString: false };
  return (bytes) => {
    let { at, depth, inString } = state;
    for (let run = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        inString = !inString;
        run = 0;
      } else if (!inString) {
        if (byte === OPEN) depth++;
        else if (byte === CLOSE && --depth === 0) return at + 1;
      } else if (byte === BACKSLASH) at++;
      // A JSON string can't contain a raw newline, so the object is invalid and there is no need to read on.
      else if (byte === NEWLINE) return at + 1;
      else if (++run > LONG_RUN) {
        at = lastPlainByte(bytes, at);
        run = 0;
      }
    }
    Object.assign(state, { at, depth, inString });
    return null;
  };
}

/** Skips ahead within a string. Returns the offset of the last ordinary byte before the next quote or newline. */
function lastPlainByte(bytes: Buffer, from: number): number {
  const quote = bytes.indexOf(QUOTE, from);
  const run = bytes.subarray(from, quote < 0 ? bytes.length : quote);
  const newline = run.indexOf(NEWLINE);
  let last = (newline < 0 ? run.length : newline) - 1;
  while (run[last] === BACKSLASH) last--;
  return from + last;
}

/** Estimates how many keys and values some JSON holds, without parsing it. */
export function valuesIn(bytes: Uint8Array): number {
  let count = 0;
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === COMMA || byte === COLON || byte === LIST) count++;
  }
  return count;
}
