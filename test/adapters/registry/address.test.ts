import { expect, test, vi } from 'vitest';
import * as addresses from '../../../lib/adapters/registry/address.ts';
import { RegistryClient } from '../../../lib/adapters/registry/client.ts';
import { NO_CREDENTIALS } from '../../../lib/adapters/registry/credential.ts';
import { DIRECT, dialer } from '../../../lib/adapters/registry/network.ts';
import { ociRepository } from '../../../lib/adapters/registry/repository.ts';
import { systemClock } from '../../../lib/base/clock.ts';
import { parseReference } from '../../../lib/domain/image/reference.ts';
import { anotherRegistry, V1 } from './site.ts';

const checkAddress = vi.spyOn(addresses, 'checkAddress');
const checkedLookup = vi.spyOn(addresses, 'checkedLookup');

// Choosing an agent makes no connection.
test.each([
  '169.254.1.1',
  '2851995905',
  '0xa9fe0101',
  '0251.0376.1.1',
  '169.254.257',
  '169.254.1.1.',
  '[fe80::1]',
  '[febf::1]',
  '[::ffff:169.254.1.1]',
  '[64:ff9b::169.254.1.1]',
  '[fd00:ec2::1]',
])('%s is refused', (host) => {
  const proxied = { ...DIRECT, proxy: { http: 'proxy.test', https: 'proxy.test', noProxy: '' } };
  for (const network of [DIRECT, proxied])
    for (const scheme of ['http', 'https'])
      expect(() => dialer(network)(new URL(`${scheme}://${host}/`))).toThrow('link-local');
});

test.each(['169.253.255.255', '169.255.0.0', '10.0.0.1', '[fec0::1]', '169.254.1.1.test'])('%s is allowed', (host) => {
  expect(() => checkAddress(host)).not.toThrow();
});

test.each([
  ['169.254.1.1', 'refused-address'],
  [[{ address: '10.0.0.1' }, { address: 'fe80::1%eth0' }], 'refused-address'],
  [[{ address: '::ffff:169.254.1.1' }], 'refused-address'],
  [[{ address: '10.0.0.1' }], undefined],
])('a name that resolves to %j gives %s', async (found, code) => {
  const lookup = checkedLookup((_host, _options, done) => done(null, found, 4));
  expect((await new Promise((resolve) => lookup('a.test', {}, resolve)))?.code).toBe(code);
});

test('direct agents resolve names through the check', () => {
  const dial = dialer(DIRECT);
  const lookup = checkedLookup.mock.results.at(-1).value;
  expect(dial(new URL('http://a.test')).httpAgent.options.lookup).toBe(lookup);
  expect(dial(new URL('https://a.test')).httpsAgent.options.lookup).toBe(lookup);
});

test('behind a proxy, names are left to it, as the threat model says', () => {
  const resolve = vi.fn();
  checkedLookup.mockReturnValueOnce(resolve);
  const dial = dialer({ ...DIRECT, proxy: { http: '127.0.0.1:1', https: '127.0.0.1:1', noProxy: 'direct.test' } });
  expect(dial(new URL('https://a.test')).httpsAgent.proxy.host).toBe('127.0.0.1:1');
  expect(dial(new URL('http://a.test')).proxy).toMatchObject({ host: '127.0.0.1', port: 1 });
  expect(resolve).not.toHaveBeenCalled();
  // A host in NO_PROXY is still checked.
  expect(dial(new URL('https://direct.test')).httpsAgent.options.lookup).toBe(resolve);
});

test('the registry, its token service and each redirect are checked', async () => {
  const [registry, other] = [await anotherRegistry(), await anotherRegistry()];
  other.put('catalog', 'latest', V1);
  other.intercept = ({ path }) => (path === '/token' ? { status: 200, body: { token: 'good' } } : undefined);
  const elsewhere = other.url.replace('127.0.0.1', 'localhost');
  registry.intercept = ({ headers, path }) =>
    headers.authorization
      ? { status: 307, headers: { location: elsewhere + path } }
      : { status: 401, headers: { 'www-authenticate': `Bearer realm="${elsewhere}/token"` } };
  checkAddress.mockClear();
  const repository = ociRepository(
    new RegistryClient(systemClock),
    parseReference(`${registry.host}/catalog`),
    NO_CREDENTIALS,
  );
  expect(await repository.digestOfTag('latest')).toBe(V1.digest);
  expect(checkAddress.mock.calls.flat().slice(-4)).toEqual(['127.0.0.1', 'localhost', '127.0.0.1', 'localhost']);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});
