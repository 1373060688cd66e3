import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { outcomeOf } from './parsers.ts';

const SIZE = 2 ** 20;
/** No measure of speed: linear work on this much takes well under a second, and quadratic work many minutes. */
const HUNG_AFTER_MS = 20_000;

const cluster = (field) => `clusters:\n- name: a\n  mode: roll\n  ${field}`;

// In each template, … stands for one fragment repeated.
const CASES = [
  ['challenge', ['…', 'Bearer realm="…', 'Bearer a…!'], ['a', ' ', ',', '"', '\\', 'a=', 'a="', 'a ']],
  [
    'auth file',
    ['{"auths":{"…":{"auth":"dTpw"}}}', '{"auths":{"a":{"auth":"…"}}}'],
    ['a', '*', '.', '/', ':1', '*a', '/v2'],
  ],
  ['auth file', ['{"auths":{":…x":{"auth":"dTpw"}}}', '{"auths":{"…x":{"auth":"dTpw"}}}'], ['1', '/']],
  ['auth file', ['…'], ['[', '{"auths":']],
  ['local auth file', ['{"auths":{"…x":{"auth":"dTpw"}}}'], ['a', '/', '/v1', ':']],
  ['HTTPS_PROXY', ['…'], ['a', ':', '@', '/']],
  ['NO_PROXY', ['…', ':…x'], ['1', ':1', ' ', 'a,', '/']],
  ['config file', [`${cluster('')}\nregistries: {allowed: ["*…!", "a…!"]}`], ['a', '.a', '/a']],
  ['duration', ['…', '…x', '1.…x'], ['1', '.', '1s', '1.', ' ', '-']],
  ['Retry-After', ['…', '…x'], ['1', ' ', '(', 'Jan ']],
  ['manifest', ['…', '{"manifests":[…{}]}', '{"config":{"digest":"sha256:…"}}'], ['[', '{},', 'a', '"signatures"']],
  ['config file', ['…'], ['[', '{a: ', '- ', '? ', ' ', '\n', '---\n', 'a', '"', '&a ', '!']],
  [
    'config file',
    ['…: 1', '*…', 'a: !…', cluster('candidateDeadline: "…x"'), cluster('namespaces: ["…!"]')],
    ['a', '1', ' '],
  ],
  ['reference', ['…', '…!', 'a@…', 'a.b/…!', '…@a'], ['a', ':', '@', '/', 'a.', 'a-', '@sha1:', ':@']],
  ['imageID', ['…', '…://'], ['a', '@', 'a://']],
].flatMap(([parser, templates, fragments]) => templates.map((template) => ({ parser, template, fragments })));

test.each(CASES)(
  '$parser: 1 MB in $template gives a result or a short typed error',
  ({ parser, template, fragments }) => {
    for (const fragment of fragments) {
      const text = template.replace('…', () => fragment.repeat(SIZE / fragment.length));
      // A test's own timeout can't stop a regular expression; this one can.
      const run = () => {
        const { error } = runInNewContext(
          'parse()',
          { parse: () => outcomeOf(parser, text) },
          { timeout: HUNG_AFTER_MS },
        );
        expect(error?.message.length ?? 0).toBeLessThan(5000);
      };
      expect.soft(run, `repeating ${JSON.stringify(fragment)}`).not.toThrow();
    }
  },
  180_000,
);
