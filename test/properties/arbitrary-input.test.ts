import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseDockerConfig } from '../../lib/adapters/registry/docker-config.ts';
import { outcomeOf, PARSERS } from './parsers.ts';

const RUNS = { seed: 1, numRuns: 300 };
const DIGEST = `sha256:${'a'.repeat(64)}`;
const anyText = fc.string({ unit: 'binary' });
const madeOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
const oddKey = fc.constantFrom('__proto__', 'constructor', 'toString', '', '<<');
const anyValue = fc.oneof(fc.jsonValue({ maxDepth: 2 }), anyText, fc.dictionary(oddKey, fc.jsonValue({ maxDepth: 1 })));

/** A valid document with arbitrary values here and there, which gets past a parser's first check. */
function damaged(value) {
  let kept = fc.constant(value);
  if (Array.isArray(value)) kept = fc.tuple(...value.map(damaged));
  else if (typeof value === 'object') {
    kept = fc.record(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, damaged(inner)])));
  }
  return fc.oneof({ weight: 30, arbitrary: kept }, anyValue);
}
const json = (...documents) => fc.oneof(...documents.map(damaged)).map((value) => JSON.stringify(value));

const AUTHS = {
  'https://registry.test:5000/v2/team': { auth: btoa('user:secret') },
  '*.test:5000': { username: 'user', password: 'secret', identitytoken: 'token' },
};
const CONFIG = {
  clusters: [
    { name: 'a', mode: 'roll', namespaces: ['olm'], candidateDeadline: '15m' },
    { name: 'b', mode: 'observe', eks: { name: 'b', endpoint: 'https://cluster.test' } },
  ],
  registries: {
    allowed: ['*.test'],
    hosts: [{ host: 'registry.test:5000', plainHttp: true }],
    mirrors: [{ source: 'registry.test/team', mirrors: ['mirror.test/team'] }],
  },
  notifications: { format: 'json', driftAfter: '1h' },
};
const SIGNATURE = { protected: btoa(JSON.stringify({ formatLength: 18, formatTail: btoa('}') })) };

const NEARLY_VALID = {
  challenge: madeOf('Bearer ', 'Basic ', 'realm=', 'realm="x"', 'service', '=', '"', '\\', ',', ' ', '\t', 'é'),
  'auth file': json({ auths: AUTHS, credHelpers: { 'registry.test': 'pass' }, credsStore: 'pass' }),
  'legacy auth file': json(AUTHS),
  'local auth file': json({ auths: AUTHS }),
  HTTPS_PROXY: madeOf('http://', 'socks5://', 'proxy.test', ':', '3128', '@', '%', '[', ']', '/', ' '),
  NO_PROXY: madeOf('192.0.2.0', '2001:db8::', '%eth0', '/', '/24', '/999', '-1', ',', '*', '.test', ':443', ' '),
  duration: madeOf('1', '0', '99999', '.', '-', '+', 'h', 'm', 's', 'ms', 'µs', 'd', ' ', 'e9', '1h', '30m'),
  'Retry-After': madeOf('1', '-', ' ', 'Tue, ', '01 Jan ', '2030 ', '00:00:07', ' GMT', '.'),
  manifest: json(
    { manifests: [{ digest: DIGEST, platform: { os: 'linux', architecture: 'amd64' }, annotations: { a: 'b' } }] },
    { config: { digest: DIGEST } },
    { schemaVersion: 1, signatures: [SIGNATURE] },
  ),
  'config file': fc.oneof(
    json(CONFIG),
    damaged(CONFIG).map((value) => dump(value)),
    madeOf('clusters:', '\n', '  ', '- ', '&a ', '*a', '<<: ', '!!', '[', '{', '"', '---', '? ', '\uFEFF', '%', '\0'),
  ),
};

test.each(Object.keys(NEARLY_VALID))('any %s gives a result or a typed error of one line', (parser) => {
  let results = 0;
  const property = fc.property(fc.oneof(anyText, { weight: 4, arbitrary: NEARLY_VALID[parser] }), (text) => {
    const { value, error } = outcomeOf(parser, text);
    if (error) expect(error.message).toMatch(/^.+$/);
    else expect(value).not.toBeNaN();
    if (value !== undefined) results++;
  });
  fc.assert(property, { ...RUNS, numRuns: 1000 });
  expect(results, 'inputs that got as far as a result').toBeGreaterThan(5);
});

test('the config file that is damaged here is valid when whole', () => {
  expect(PARSERS['config file'](dump(CONFIG))).toMatchObject({ registries: CONFIG.registries });
});

test('any realm survives quoting in a challenge', () => {
  const property = fc.property(fc.string({ minLength: 1 }), madeOf(',', ' '), (realm, gap) => {
    const header = `Basic realm="x", Bearer service=a,${gap}realm="${realm.replace(/["\\]/g, '\\$&')}"${gap}`;
    expect(PARSERS.challenge(header).parameters.get('realm')).toBe(realm);
  });
  fc.assert(property, RUNS);
});

test('any password of text survives an auth file, and is in no error when the file is cut short', () => {
  const property = fc.property(anyText, fc.nat(), (rest, at) => {
    const password = `hunter2${rest}`;
    const auth = Buffer.from(`user:${password}`).toString('base64');
    const text = JSON.stringify({ auths: { 'registry.test:5000': { password, auth } } });
    expect(PARSERS['auth file'](text)).toMatchObject([{ username: 'user', password }]);
    expect(parseDockerConfig(text.slice(0, at % text.length), 'f').problems).toEqual([
      'f is not a valid Docker auth file',
    ]);
  });
  fc.assert(property, RUNS);
});

test('a duration is the sum of its terms', () => {
  const term = fc.tuple(fc.nat(9999), fc.constantFrom(['h', 3_600_000], ['m', 60_000], ['s', 1000], ['ms', 1]));
  const property = fc.property(fc.array(term, { minLength: 1 }), (terms) => {
    const sum = terms.reduce((total, [amount, [, ms]]) => total + amount * ms, 0);
    expect(PARSERS.duration(terms.map(([amount, [unit]]) => amount + unit).join(''))).toBe(sum);
  });
  fc.assert(property, RUNS);
});

test('a config file, valid or not, reads the same as YAML, with CRLF and a BOM, or as JSON', () => {
  const property = fc.property(damaged(CONFIG), (value) => {
    const json = JSON.stringify(value);
    const yaml = dump(JSON.parse(json));
    const read = (text) => outcomeOf('config file', text).value;
    expect(read(`\uFEFF${yaml.replaceAll('\n', '\r\n')}`)).toEqual(read(yaml));
    expect(read(json)).toEqual(read(yaml));
  });
  fc.assert(property, RUNS);
});
