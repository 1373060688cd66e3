import { chmod } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { temporaryFile } from '../../support/command.ts';
import { listen, login, OPENSHIFT, serveV1, site, V1 } from './site.ts';

const guarded = (scheme, more) => site({ registry: { auth: { scheme, users: { robot: 'right' } } }, ...more });

async function helper(script) {
  const path = await temporaryFile('docker-credential-fake', `#!/bin/sh\n${script}\n`);
  await chmod(path, 0o755);
  return dirname(path);
}

test('pod secrets go first, then the global secret, local logins and no login', async () => {
  const world = await guarded('basic', { customResources: OPENSHIFT });
  const { host, requests } = world.registry;
  const auths = (user) => ({ [host]: login(user), 'other.test': login('stranger') });
  world.secret('olm', 'new', { auths: auths('pod') });
  world.secret('olm', 'old', auths('legacy'), 'dockercfg');
  world.secret('openshift-config', 'pull-secret', { auths: auths('global') });
  const docker = JSON.stringify({ auths: auths('docker'), credHelpers: { [host]: 'fake' } });
  const env = {
    REGISTRY_AUTH_FILE: await temporaryFile('auth.json', JSON.stringify({ auths: auths('podman') })),
    DOCKER_CONFIG: dirname(await temporaryFile('config.json', Buffer.from(`\uFEFF${docker}\r\n`, 'utf16le'))),
    PATH: await helper(`read host; [ "$host" = ${host} ] && echo '{"Username":"helper","Secret":"right"}'`),
  };
  await world.catalog(world.registry.put('catalog', 'latest', V1), { secrets: ['new', 'old'] });
  const record = await world.status({ env });
  expect(requests.map(({ credential }) => credential)).toEqual([
    null,
    'pod',
    'legacy',
    'global',
    'podman',
    'helper',
    'docker',
    null,
  ]);
  expect(record.reason).toBe('unauthorized');
  expect(record.message).toContain('secret olm/new, secret olm/old, secret openshift-config/pull-secret');
  expect(record.message).not.toContain('right');
});

test('secrets and helpers that are of no use are named', async () => {
  const world = await guarded('bearer');
  world.secret('olm', 'broken', []);
  world.secret('olm', 'other', {}, 'unknown');
  await world.catalog(world.registry.put('catalog', 'latest', V1), { secrets: ['gone', 'broken', 'other'] });
  const REGISTRY_AUTH_FILE = await temporaryFile('auth.json', '{"credsStore":"fake"}');
  const { message } = await world.status({ env: { REGISTRY_AUTH_FILE, PATH: await helper('echo hunter2; exit 1') } });
  for (const clause of [
    'olm/gone does not exist',
    'olm/broken is not a valid',
    'olm/other is not of type',
    'docker-credential-fake gave no',
  ])
    expect(message).toContain(clause);
  expect(message).not.toContain('hunter2');
  const token = world.cluster.addUser('limited', [{ resources: ['catalogsources', 'pods', 'configmaps'] }]);
  expect((await world.status({ token })).message).toContain("Secret olm/broken can't be read");
});

test.each([200, 400, 401, 404, 405])('an identity token works where its POST is answered %i', async (status) => {
  const asked = [];
  const { host } = await listen(
    createServer(async (request, response) => {
      const { method, url, headers } = request;
      if (headers.authorization === 'Bearer good') return serveV1(request, response);
      if (!url.startsWith('/token'))
        return response.writeHead(401, { 'www-authenticate': `Bearer realm="http://${host}/token"` }).end();
      asked.push(
        method === 'POST'
          ? new URLSearchParams(await text(request)).get('refresh_token')
          : atob(headers.authorization.slice(6)),
      );
      response.writeHead(method === 'POST' ? status : 200).end('{"access_token":"good"}');
    }),
  );
  const world = await site();
  world.secret('olm', 'pull', { auths: { [host]: { ...login('user', ''), identitytoken: 'refresh' } } });
  await world.catalog(`${host}/catalog:latest`, { secrets: ['pull'] });
  expect((await world.status()).reason).toBe('same-digest');
  expect(asked).toEqual(status === 200 ? ['refresh'] : ['refresh', 'user:refresh']);
});

test.each(['basic', 'bearer'])(
  "%s: a namespace's secret never answers for another, in this pass or the next",
  async (scheme) => {
    const world = await guarded(scheme);
    const image = world.registry.put('catalog', 'latest', V1);
    const passwords = { a: 'right', b: null, c: 'wrong', d: 'wrong' };
    for (const [namespace, password] of Object.entries(passwords)) {
      if (password) world.addPullSecret({ namespace, name: 'pull', username: 'robot', password });
      await world.catalog(image, { namespace, secrets: ['pull'] });
    }
    for (const _ of [1, 2]) {
      const [a, ...others] = (await world.pass()).records;
      expect(a.registryDigest).toBe(V1.digest);
      expect(others).toHaveLength(3);
      for (const record of others) {
        expect(record).toMatchObject({ reason: 'unauthorized', registryDigest: null });
        expect(record.message.match(/\w+\/pull/g)).toEqual([`${record.namespace}/pull`]);
      }
    }
  },
);

test('an auth file that is not text is named, and a good login beside it still works', async () => {
  const world = await guarded('basic');
  const { host } = world.registry;
  const latin = Buffer.from(JSON.stringify({ auths: { [host]: { username: 'robot', password: 'café' } } }), 'latin1');
  const env = { REGISTRY_AUTH_FILE: await temporaryFile('auth.json', latin) };
  world.secret('olm', 'latin', latin);
  await world.catalog(world.registry.put('catalog', 'latest', V1), { secrets: ['latin', 'good'] });
  const { reason, message } = await world.status({ env });
  expect(reason).toBe('unauthorized');
  expect(message).toContain('Secret olm/latin is not valid text, and must be saved as UTF-8');
  expect(message).toContain('auth.json is not valid text');

  world.secret('olm', 'good', { auths: { [host]: { username: 'robot', password: 'right' } } });
  expect((await world.status({ env })).verdict).not.toBe('error');
});
