import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatReference, parseReference, withoutUserInfo } from '../../../lib/domain/image/reference.ts';

const RUNS = { seed: 20_300_101, numRuns: 500 };
const DIGEST = `sha256:${'ab'.repeat(32)}`;

test.each([
  ['catalog', 'docker.io', 'library/catalog', 'latest', null],
  ['team/catalog:v1', 'docker.io', 'team/catalog', 'v1', null],
  ['index.docker.io/catalog', 'docker.io', 'library/catalog', 'latest', null],
  ['localhost/catalog', 'localhost', 'catalog', 'latest', null],
  ['localhost:5000', 'docker.io', 'library/localhost', '5000', null],
  ['Mirror/catalog', 'mirror', 'catalog', 'latest', null],
  ['[::1]:5000/a/b__c--d:_V.1', '[::1]:5000', 'a/b__c--d', '_V.1', null],
  [`quay.io/a@${DIGEST}`, 'quay.io', 'a', null, DIGEST],
  [`quay.io:443/a:v1@${DIGEST}`, 'quay.io:443', 'a', 'v1', DIGEST],
])('reads %s', (text, registry, repository, tag, digest) => {
  expect(parseReference(text)).toEqual({ registry, repository, tag, digest });
});

test.each([
  ['https://quay.io/a', 'Remove the scheme'],
  ['quay.io/a:v1\n', 'white space'],
  ['quay.io/Catalog', 'lower-case'],
  ['quay.io/a/../b', 'lower-case'],
  ['quay.io//a', 'lower-case'],
  ['', 'lower-case'],
  ['quay.io/a:', 'a tag is'],
  ['quay.io/a:-v1', 'a tag is'],
  [`quay.io/a:${'v'.repeat(129)}`, 'a tag is'],
  ['quay.io/a@sha256:abc', 'a digest is'],
  ['quay.io:99999/a', 'not a host name'],
  ['-quay.io/a', 'not a host name'],
  [`quay.io/${'a'.repeat(250)}`, 'over 255'],
])('refuses %j, and says why', (text, why) => {
  expect(() => parseReference(text)).toThrow(why);
});

test.each([
  'robot:hunter2@quay.io/a:v1',
  'https://robot:hunter2@quay.io/a',
  `robot:hunter2@quay.io/a@${DIGEST}`,
  'robot:hunter2@quay.io',
  'robot:a/hunter2@quay.io',
])('a password pasted into %s is not repeated', (text) => {
  expect(withoutUserInfo(text)).not.toContain('hunter2');
  expect(() => parseReference(text)).toThrow(/^(?!.*hunter2).*not an image reference/);
});

const reference = fc
  .record({
    registry: fc.stringMatching(/^([a-z][a-z0-9]{0,5}\.example|localhost|10\.0\.0\.[1-9]|\[::1\])(:[1-9]\d{0,3})?$/),
    repository: fc
      .array(fc.stringMatching(/^[a-z0-9]{1,6}((\.|_|__|-{1,3})[a-z0-9]{1,6}){0,2}$/), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.join('/')),
    tag: fc.option(fc.stringMatching(/^\w[\w.-]{0,127}$/)),
    digest: fc.option(fc.stringMatching(/^sha256:[a-f0-9]{64}$/), { freq: 2 }),
  })
  .filter(({ tag, digest }) => tag !== null || digest !== null);

test('any valid reference reads back as it was written', () => {
  const property = fc.property(reference, (parts) => {
    const text = formatReference(parts);
    expect(parseReference(text)).toEqual(parts);
    expect(withoutUserInfo(text)).toBe(text);
  });
  fc.assert(property, RUNS);
});

test('a damaged reference is refused, or still makes a URL that stays within its repository', () => {
  const damage = fc.constantFrom('', '/', '..', '/../', ':', '@', '?', '#', '%2e', '\\', ' ', 'A', 'é', '\0');
  const property = fc.property(reference, fc.nat(60), fc.nat(3), damage, (parts, at, cut, inserted) => {
    const text = formatReference(parts);
    let parsed = null;
    try {
      parsed = parseReference(text.slice(0, at) + inserted + text.slice(at + cut));
    } catch (error) {
      expect(error).toMatchObject({ code: 'invalid-reference' });
      return;
    }
    const path = `/v2/${parsed.repository}/manifests/${parsed.digest ?? parsed.tag}`;
    expect(new URL(`https://${parsed.registry}${path}`)).toMatchObject({ pathname: path, username: '', search: '' });
  });
  fc.assert(property, RUNS);
});
