import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '../../../lib/demo/embedded.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { copyOf, csvsIn, original, store } from './objects.ts';

/** Made an hour ago, with copies in `default` and the first `copied` teams. */
async function clusterWith(teams, copied = teams, options = {}) {
  const world = await startEmbedded({ clock: { now: () => Date.now() - 3_600_000 }, ...options });
  onTestFinished(() => world.stop());
  const names = Array.from({ length: teams }, (_, n) => `team-${n}`);
  for (const name of ['ops', ...names]) world.cluster.create('namespaces', { metadata: { name } });
  const source = original('ops', 'etcd.v1');
  const copies = ['default', ...names.slice(0, copied)].map((namespace) => copyOf(source, namespace));
  if (!options.customResources) for (const csv of [source, ...copies]) await store(world.cluster.request, csv);
  const run = async (args = [], rules = undefined) =>
    command(['copies', '--kubeconfig', await world.writeKubeconfig(world.cluster.addUser('ann', rules)), ...args]);
  return { ...world, source, run };
}

test('a healthy cluster shows its cost and exits with 0', async () => {
  const { status, out, err } = await (await clusterWith(3)).run();
  expect([status, err]).toEqual([0, '']);
  expect(out).toMatch(
    /^NAMESPACE +ORIGINAL +COPIES +SIZE\nops +etcd.v1 +4 +\d+ kB\n\n4 copies of 1 op.*No faults found.\n$/,
  );
});

test('400 missing copies are one paragraph for people, and 400 items for scripts', async () => {
  const { run } = await clusterWith(400, 0);
  const [people, scripts] = await Promise.all([run(), run(['-o', 'json'])]);
  expect([people.status, scripts.status]).toEqual([1, 1]);
  expect(people.out.match(/^error: .*/gm)).toEqual(['error: ClusterServiceVersion */etcd.v1 (copy-missing)']);
  expect(people.out).toMatch(/400 copies from ops are missing.*\n.*team-0.* and 395 more/);
  expect(scripts.items).toHaveLength(400);
  expect(scripts.items[0]).toEqual({
    cluster: 'embedded',
    code: 'copy-missing',
    severity: 'error',
    object: { kind: 'ClusterServiceVersion', namespace: 'team-0', name: 'etcd.v1' },
    message: expect.any(String),
    evidence: [expect.any(String)],
    remedy: expect.any(String),
  });
  expect(JSON.parse(scripts.out).cost).toMatchObject([{ cluster: 'embedded', copies: 1, copiesDisabled: false }]);
});

const may = (...resources) => [{ resources }];
test.each([
  ['/metrics', may('clusterserviceversions', 'namespaces', 'olmconfigs'), 0, /^note: .*ann may not get \/metrics/],
  ['namespaces', may('clusterserviceversions', 'olmconfigs'), 2, /^error: Missing copies .* list namespaces/],
  ['the OLMConfig', may('clusterserviceversions', 'namespaces'), 2, /^error: Missing copies .* get olmconfigs/],
  ['CSVs', may('pods'), 2, /^error: ann may not list clusterserviceversions/],
])('a user who may not read %s is told so', async (_, rules, status, err) => {
  expect(await (await clusterWith(3)).run([], rules)).toMatchObject({ status, err: expect.stringMatching(err) });
});

test('-n covers the copies in one namespace', async () => {
  const { run } = await clusterWith(3, 1);
  expect((await run(['-n', 'team-0'])).status).toBe(0);
  expect((await run(['-n', 'team-1', '-o', 'json'])).items).toMatchObject([{ object: { namespace: 'team-1' } }]);
  expect(await run(['-n', 'typo'])).toMatchObject({ status: 2, err: expect.stringContaining('no namespace typo') });
});

test('-n needs no cluster-wide right, and says what it left out', async () => {
  const { run, cluster } = await clusterWith(2, 1);
  const rules = [{ namespaces: ['ops', 'team-0', 'team-1'], resources: ['clusterserviceversions'] }];
  const healthy = await run(['-n', 'team-0'], rules);
  expect(healthy).toMatchObject({ status: 0, err: expect.stringMatching(/^note: Missing copies .*all namespaces/m) });
  expect(healthy.out).toContain(
    'No faults found in the copies that exist. This audit could not have detected every missing copy.',
  );
  expect((await run(['-n', 'team-1'], rules)).out).not.toContain('No faults found.');

  await cluster.request('PATCH', `${csvsIn('team-0')}/etcd.v1`, { spec: { displayName: 'edited' } });
  expect(await run(['-n', 'team-0', '-o', 'json'], rules)).toMatchObject({ status: 1, items: [{ severity: 'error' }] });
});

test('--sample with no right to the metrics is unchecked, not quiet', async () => {
  const rules = may('clusterserviceversions', 'namespaces', 'olmconfigs');
  const { status, out, err } = await (await clusterWith(1)).run(['--sample', '1s'], rules);
  expect([status, err]).toEqual([2, expect.stringContaining('error: The update hot loop was not looked for')]);
  expect(out).not.toContain('No faults found');
});

test('a copy whose original may not be read is unchecked, not an orphan', async () => {
  const result = await (await clusterWith(1)).run(['-n', 'team-0', '-o', 'json'], [{ namespaces: ['team-0'] }]);
  expect(result).toMatchObject({ status: 2, items: [], err: expect.stringContaining('from ops were not checked') });
});

test("an object's text can't drive the terminal", async () => {
  const { run, cluster, source } = await clusterWith(1, 0);
  const copy = copyOf(source, 'team-0');
  copy.metadata.annotations['olm.operatorNamespace'] = '\u001b[2Jx';
  await store(cluster.request, copy);
  const { out } = await run();
  expect(out).toContain('copy-orphaned');
  expect(out).not.toContain('\u001b');
});

test('a cluster with no OLM is named, and the others are still audited', async () => {
  const [good, bare] = await Promise.all([clusterWith(1), clusterWith(0, 0, { customResources: [] })]);
  const clusters = Object.entries({ good, bare }).map(([name, world]) => ({
    name,
    mode: 'observe',
    kubeconfig: world.kubeconfigPath,
  }));
  const result = await command(['copies', '--config', await temporaryFile('c.json', JSON.stringify({ clusters }))]);
  expect(result).toMatchObject({ status: 2, err: expect.stringMatching(/^error: bare: .*runs OLM/) });
  expect(result.out).toMatch(/^Cluster good\n.*2 copies/s);
});

test("a remedy's command names the cluster of its finding", async () => {
  const { cluster, kubeconfigPath } = await clusterWith(1);
  await cluster.request('PATCH', `${csvsIn('team-0')}/etcd.v1`, { metadata: { labels: { 'olm.copiedFrom': null } } });
  const clusters = [{ name: 'prod', mode: 'observe', kubeconfig: kubeconfigPath }];
  const config = await temporaryFile('c.json', JSON.stringify({ clusters }));
  const { items } = await command(['copies', '--config', config, '-o', 'json']);
  const label = `kubectl --kubeconfig=${kubeconfigPath} label csv etcd.v1 -n team-0 olm.copiedFrom=ops`;
  expect(items).toMatchObject([{ code: 'copy-unlabelled', remedy: expect.stringContaining(label) }]);
});
