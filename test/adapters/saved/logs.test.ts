import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { isOlmLog } from '../../../lib/adapters/saved/logs.ts';
import { healthy, objectsOf } from '../../domain/diagnosis/objects.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { treeOf } from './doctor.ts';

const HEALTHY = dump({ kind: 'List', items: objectsOf(healthy()) });
const NOISE = '\nthe object has been modified\n';
const logOf = (namespace, container) => `namespaces/${namespace}/pods/p/${container}/${container}/logs/current.log`;

test.each([
  ['every byte', Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))],
  ['a run of NULs', Buffer.alloc(200_000)],
  ["gzip's first bytes", Buffer.from('1f8b0800', 'hex')],
])('a log that starts with %s is scanned, in a directory or by name', async (_, start) => {
  const log = Buffer.concat([start, Buffer.from(NOISE), Buffer.of(0xc3)]);
  const tree = await treeOf({ 'all.yaml': HEALTHY, [logOf('olm', 'catalog-operator')]: log });
  const { status, err, items } = await command([
    'doctor',
    '-f',
    tree,
    '-f',
    await temporaryFile('any.LOG', log),
    '-o',
    'json',
  ]);
  expect({ status, err, codes: items.map(({ code }) => code) }).toEqual({
    status: 0,
    err: '',
    codes: ['noise', 'noise'],
  });
});

test('nothing is said of other logs, or of empty lists', async () => {
  const tree = await treeOf({
    'all.yaml': HEALTHY,
    'jobs.yaml': 'apiVersion: batch/v1\nitems: null\nkind: JobList\n',
    'pods.json': '{"apiVersion": "v1", "items": [], "kind": "PodList"}',
    [logOf('etcd', 'etcd')]: `\0${NOISE}`,
  });
  const alone = await command(['doctor', '-f', `${tree}/all.yaml`]);
  expect(alone).toMatchObject({ status: 0, err: '' });
  expect(await command(['doctor', '-f', tree, '-f', `${tree}/jobs.yaml`])).toEqual(alone);
});

test.each([
  [logOf('openshift-operator-lifecycle-manager', 'collect-profiles'), true],
  [logOf('olmv1-system', 'manager'), true],
  [logOf('team-a', 'registry-server'), true],
  ['case/catalog-operator-7d9f.log', true],
  [logOf('team-a', 'kiln-operator-controller'), false],
  [logOf('stockholm', 'manager'), false],
  [`/home/me/olm/${logOf('etcd', 'etcd')}`, false],
])("%s is OLM's: %s", (path, expected) => {
  expect(isOlmLog(path)).toBe(expected);
});
