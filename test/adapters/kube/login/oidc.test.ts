import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { site, tlsServer } from './site.ts';

/** An issuer whose refresh tokens work once, and a kubeconfig whose ID token has expired. */
async function expired({ inForm = false, settings = {} } = {}) {
  const world = await site();
  const issuer = await tlsServer();
  const idToken = (lasts) =>
    `e30.${Buffer.from(JSON.stringify({ exp: Math.floor(world.clock.time / 1000) + lasts })).toString('base64url')}.c2ln`;
  const issued = [];
  issuer.answer = ({ path, authorization, body }) => {
    if (path === '/realm/.well-known/openid-configuration') return [200, { token_endpoint: `${issuer.url}/token` }];
    const form = new URLSearchParams(body);
    const known = inForm ? form.get('client_secret') === 's/1' : authorization === `Basic ${btoa('cli:s%2F1')}`;
    if (!known) return inForm ? [401, { error: 'invalid_client' }] : [400, { error: 'invalid_grant' }];
    if (form.get('refresh_token') !== `refresh-${issued.length}`)
      return [400, { error: 'invalid_grant', error_description: form.get('refresh_token') }];
    issued.push(idToken(3600));
    return [200, { access_token: 'a', id_token: issued.at(-1), refresh_token: `refresh-${issued.length}` }];
  };
  const config = {
    'idp-issuer-url': `${issuer.url}/realm/`,
    'idp-certificate-authority-data': btoa(issuer.ca),
    'client-id': 'cli',
    'client-secret': 's/1',
    'id-token': idToken(-5),
    'refresh-token': 'refresh-0',
    ...settings,
  };
  const path = world.kubeconfig({ 'auth-provider': { name: 'oidc', config } });
  return { ...world, issuer, issued, path, config };
}

test.each([false, true])('an expired token is refreshed, and written back (secret in the form: %s)', async (inForm) => {
  const { client, path, issued } = await expired({ inForm });
  const file = JSON.parse(readFileSync(path, 'utf8'));
  expect((await client(path)()).authorization).toBe(`Bearer ${issued[0]}`);
  Object.assign(file.users[0].user['auth-provider'].config, { 'id-token': issued[0], 'refresh-token': 'refresh-1' });
  expect(load(readFileSync(path, 'utf8'))).toEqual(file);
  expect([statSync(path).mode & 0o777, existsSync(`${path}.lock`)]).toEqual([0o600, false]);
});

test('clusters that share a user spend each refresh token once', async () => {
  const { client, clock, path, issued } = await expired();
  const sends = [client(path), client(path), client(path)];
  for (const count of [1, 2]) {
    await Promise.all(sends.map((send) => send()));
    expect(issued).toHaveLength(count);
    clock.time += 3_600_000;
  }
});

test('a refresh token that kubectl has stored meanwhile is the one used', async () => {
  const { client, clock, path, issued } = await expired();
  const send = client(path);
  await send();
  issued.push("kubectl's");
  writeFileSync(path, readFileSync(path, 'utf8').replace('refresh-1', 'refresh-2'));
  clock.time += 3_600_000;
  expect((await send()).authorization).toBe(`Bearer ${issued[2]}`);
});

test("tokens that can't be written back are kept in memory, with a warning", async () => {
  const { client, clock, path, issued } = await expired();
  writeFileSync(`${path}.lock`, '');
  const warnings = [];
  const send = client(path, { warn: (message) => warnings.push(message) });
  await send();
  clock.time += 3_600_000;
  expect((await send()).authorization).toBe(`Bearer ${issued[1]}`);
  expect(warnings[0]).toMatch(/Can't save the refreshed OIDC tokens.*\.lock/);
  expect(existsSync(`${path}.lock`)).toBe(true);
});

test.each([
  [{ 'refresh-token': 'hunter2' }, /^(?!.*hunter2).*answered 400 invalid_grant\)\. Log in again/],
  [{ 'refresh-token': null }, /no refresh-token/],
  [{ 'idp-certificate-authority-data': null }, /self.signed.*idp-certificate-authority/],
])('a refresh with %j fails by name, and leaves the file alone', async (settings, message) => {
  const { client, path } = await expired({ settings });
  const before = readFileSync(path, 'utf8');
  await expect(client(path)()).rejects.toThrow(message);
  expect(readFileSync(path, 'utf8')).toBe(before);
});

test('the write-back leaves each other value quoted or not, as it was', async () => {
  const { client, path } = await expired();
  const values = [
    'yes',
    "'yes'",
    'Off',
    'true',
    "'true'",
    '0123',
    "'0123'",
    '1.10',
    '123456789012345678901',
    'null',
    "'2026-01-01'",
  ];
  const padding = `# ${'longer than what is written '.repeat(99)}\n`;
  writeFileSync(
    path,
    `${readFileSync(path, 'utf8').replace('{', `{"preferences": { y: [${values.join(', ')}] },`)}\n${padding}`,
  );
  await client(path)();
  const written = readFileSync(path, 'utf8');
  expect(written).toContain(values.map((value) => `    - ${value}\n`).join(''));
  expect(written).toMatch(/refresh-token: refresh-1\n$/);
});
