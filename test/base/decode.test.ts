import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { decodeChunks, decodeText, isUndecodable } from '../../lib/base/decode.ts';
import { readJson } from '../../lib/base/json.ts';
import { parseYamlDocuments } from '../../lib/base/yaml.ts';

const TEXT = '"café 😀"';
const utf16 = (text) => Buffer.from(text, 'utf16le');

/** After the byte order mark, a byte at a time, so that every character is split. */
async function streamed(bytes, fatal = true) {
  const chunks = [bytes.subarray(0, 3), ...[...bytes.subarray(3)].map((byte) => Buffer.of(byte))];
  return (await Readable.from(decodeChunks(Readable.from(chunks), { fatal })).toArray()).join('');
}

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE with a BOM', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16BE with a BOM', utf16(`\uFEFF${TEXT}`).swap16()],
])('%s is read', async (_, bytes) => {
  expect(decodeText(bytes, 'a.json')).toBe(TEXT);
  expect(await streamed(bytes)).toBe(TEXT);
  expect(readJson(z.string(), bytes)).toBe('café 😀');
});

test.each([
  ['Latin-1', Buffer.from('"café"', 'latin1')],
  ['UTF-8 that ends within a character', Buffer.from(TEXT).subarray(0, -2)],
  ['half a surrogate pair', utf16('\uFEFF"\uD83D"')],
])('%s is refused', async (_, bytes) => {
  const message = /^a\.json is not valid UTF-8.*\. Save it as UTF-8\.$/;
  expect(() => decodeText(bytes, 'a.json')).toThrow(message);
  await expect(streamed(bytes)).rejects.toSatisfy(isUndecodable);
  expect(await streamed(bytes, false)).toContain('\uFFFD');
  expect(readJson(z.unknown(), bytes)).toBeUndefined();
});

test.each([
  ['UTF-16LE with no BOM', utf16('"plain"')],
  ['UTF-16BE with no BOM', utf16('"plain"').swap16()],
  ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x31, 0, 0, 0])],
])('%s is refused by the parsers', (_, bytes) => {
  expect(() => parseYamlDocuments(decodeText(bytes, 'a.json'), 'a.json')).toThrow(
    /^a\.json, line 1: null byte .* save it as UTF-8\.$/,
  );
  expect(readJson(z.unknown(), bytes)).toBeUndefined();
});
