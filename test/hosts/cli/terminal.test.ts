import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { render } from '../../../lib/hosts/cli/terminal.ts';

const HIDDEN = /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/u;
const PIECES = [
  ...'\u202e\u2066\u200f\u061c\u00ad\ufeff\u{e0041}\u2028\u0085\u001b\u007f\0\t\n\\\'":# 0aé😀',
  '\\u202e',
];
const text = fc.string({ unit: fc.constantFrom(...PIECES) });
const values = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.dictionary(text, text)));

test.each([
  ['yaml', load],
  ['json', JSON.parse],
])('-o %s hides no character, in a key or a value, and parses to the same value', (format, parse) => {
  fc.assert(
    fc.property(values, (value) => {
      const printed = render(format, value, () => '');
      expect(printed).not.toMatch(HIDDEN);
      expect(parse(printed)).toEqual(value);
    }),
    { numRuns: 300 },
  );
});

test('only a string with a hidden character is quoted, and YAML gets no surrogate pair', () => {
  const ordinary = { name: 'é', lines: 'one\ntwo', none: null, absent: undefined, list: [1, true, 'yes'] };
  expect(render('yaml', { ...ordinary, message: 'a\u202eb\u{e0041}' }, () => '')).toBe(
    `${dump(ordinary)}message: "a\\u202eb\\U000e0041"\n`,
  );
});
