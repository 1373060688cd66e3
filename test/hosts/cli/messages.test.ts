import { expect, test } from 'vitest';
import { apiError } from '../../../lib/adapters/kube/api-error.ts';
import { CATALOG_SOURCES, CLUSTER_CATALOGS } from '../../../lib/adapters/kube/resources.ts';
import { catalogTable } from '../../../lib/hosts/cli/views/catalogs.ts';
import { serving } from './locked.ts';

const FORBIDDEN = { message: 'User "ann" cannot patch resource "catalogsources"' };

test('--help lists every command under a job', async () => {
  const { out } = await (await serving()).run('--help');
  expect(out).toMatch(/^Keep catalogs current:\n {2}preflight /m);
  expect(out).toMatch(/^For rare cases:\n {2}unlock /m);
  expect(out).not.toMatch(/^Commands:/m);
});

test("a hold that is forbidden asks for a person's account, and not for a wider role", async () => {
  const world = await serving();
  world.cluster.intercept = ({ verb }) => (verb === 'patch' ? { status: 403, body: FORBIDDEN } : undefined);
  const { status, err } = await world.run('hold', 'main');
  expect([status, err]).toEqual([2, expect.stringMatching(/may not patch the catalog olm\/main.*a person's account/)]);
  expect(err).not.toMatch(/grant/i);
});

test('-n is suggested only for a resource that is in a namespace', () => {
  const refusal = (resource) => apiError('list', { resource }, 403, Buffer.from(JSON.stringify(FORBIDDEN))).message;
  expect(refusal(CATALOG_SOURCES)).toContain('with -n');
  expect(refusal(CLUSTER_CATALOGS)).not.toContain('with -n');
});

test.each([
  [{ gate: 'manual' }, 'stays on it until you approve another digest'],
  [{ 'roll-after': '24h' }, 'the new digest has waited out the delay'],
  [{}, 'the poller rolls the catalog back to the digest of'],
])('approve says what follows the approved roll, with the settings %j', async (annotations, sequel) => {
  const world = await serving(annotations);
  const left = world.push('2.0.0');
  world.push('3.0.0');
  expect((await world.run('approve', 'main', left)).out).toContain(sequel);
});

test.each([
  ['it gains admin rights', true],
  ['no upgrade gains admin rights', false],
])('a shortened WAITING FOR cell keeps the warning in "%s": %s', async (finding, warns) => {
  const { items } = await (await serving()).run('status', '-o', 'json');
  const cause = `${'x '.repeat(50)}${finding}${' y'.repeat(50)}`;
  const table = catalogTable(items, () => ({ message: [], waitingFor: { cause } }), 0, false);
  expect(table).toContain(' … ');
  expect(table.includes('gains admin rights')).toBe(warns);
});
