import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { codesOf, healthy, objectsOf, timedOut, waiting } from '../../domain/diagnosis/objects.ts';
import { command, temporaryFile } from '../../support/command.ts';

const world = healthy();
timedOut(world);
world.pod.status = waiting('ErrImagePull', 'né pas trouvé');
const OBJECTS = objectsOf(world);
const YAML = OBJECTS.map((object) => `---\n${dump(object)}`).join('');
const LIST = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: OBJECTS }, null, 2);
const STREAM = OBJECTS.map((object) => JSON.stringify(object, null, 2)).join('\n');

const doctor = (...paths) => command(['doctor', ...paths.flatMap((path) => ['-f', path]), '-o', 'json']);
const read = async (content) => doctor(await temporaryFile('dump', content));

test.each([
  ['a JSON List', LIST],
  ['a YAML List', dump({ kind: 'List', items: OBJECTS })],
  ['a JSON array', JSON.stringify(OBJECTS)],
  ['JSON objects in a row', STREAM.replaceAll('\n', '\r\n')],
  ['CRLF and a BOM', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${LIST.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['every object twice', YAML + YAML],
])('%s reads like YAML documents', async (_, content) => {
  const clean = await read(YAML);
  expect(clean).toMatchObject({ status: 1, err: '', items: [{ code: 'operator-image-pull' }, { code: 'noise' }] });
  expect(await read(content)).toEqual(clean);
});

test('foreign kinds change no finding, and are counted', async () => {
  const { out, ...rest } = await read(
    `${YAML}---\napiVersion: messaging.knative.dev/v1\nkind: Subscription\nspec: 1\n---\nkind: Secret\n---\n`,
  );
  expect(rest).toEqual({ status: 1, err: '', items: (await read(YAML)).items });
  expect(JSON.parse(out).skipped).toEqual([
    { file: null, unread: false, message: 'Objects of other kinds: 1 Subscription.messaging.knative.dev, 1 Secret.' },
  ]);
});

test('standard input', () => {
  const cli = process.env.SCENARIO_CLI ?? 'dist/cli/catalog-poller.js';
  const { status, stdout } = spawnSync(process.execPath, [cli, 'doctor', '-f', '-'], { input: YAML, encoding: 'utf8' });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^error: operator-image-pull: Deployment ops\/demo\n.*né pas trouvé/s);
});

test('a must-gather tree: typed lists, logs, and files that are none of ours', async () => {
  const root = dirname(await temporaryFile('timestamp', 'today'));
  const save = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  for (const [index, { apiVersion, kind, ...item }] of OBJECTS.entries()) {
    save(
      `namespaces/${item.metadata.namespace}/${index}.yaml`,
      dump({ apiVersion, kind: `${kind}List`, items: [item] }),
    );
  }
  save('namespaces/olm/pods/main/logs/current.log', 'ok\nlevel=warning msg="UNIQUE constraint failed: channel.name"\n');
  save('monitoring/rules.json', '{ cut off');

  const { status, err, items } = await doctor(root);

  expect({ status, err, codes: codesOf(items) }).toEqual({ status: 1, err: '', codes: ['operator-image-pull'] });
  expect(items.at(-1)).toMatchObject({ code: 'noise', object: { kind: 'Log' } });
});

test.each([
  ['kind: Secret\ndata:\n  key: s3cret\n bad: 1\n', /bad\.yaml, line 4: /],
  ['{"kind": "Secret"}\n{\n"key": "s3cret",\n"a" "b"\n}\n', /bad\.yaml, line 4: /],
  [
    'kind: List\nitems:\n- {}\n- kind: Subscription\n  metadata: {name: x}\n  spec: [s3cret]\n',
    /line 4: the Subscription .* malformed spec/,
  ],
])('a bad file is named, and the others still count: %j', async (content, message) => {
  const { status, err, items } = await doctor(await temporaryFile('bad.yaml', content), await temporaryFile('a', YAML));

  expect(err).toMatch(message);
  expect(err).not.toContain('s3cret');
  expect({ status, codes: codesOf(items) }).toEqual({ status: 2, codes: ['operator-image-pull'] });
});

test('nothing to read is not a clean bill of health', async () => {
  expect(await read('')).toMatchObject({ status: 2, err: expect.stringContaining('kubectl get -o yaml') });
  expect(await doctor('no-such-file')).toMatchObject({ status: 2, err: expect.stringContaining('Check the path') });
  expect(await command(['doctor', '-f', 'x', '--fix'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('not files'),
  });
});

test('a manifest may leave its name to the API server', async () => {
  const group =
    'apiVersion: operators.coreos.com/v1\nkind: OperatorGroup\nmetadata: {generateName: x-, namespace: x}\n';
  expect(await read(`${YAML}---\n${group}`)).toEqual(await read(YAML));
});

test('a namespace that the files lack is not called healthy', async () => {
  expect(await command(['doctor', '-f', await temporaryFile('a', YAML), '-n', 'typo'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('nothing in the namespace "typo"'),
  });
});

test('in a directory, each file that is not text is named, and the others still count', async () => {
  const root = dirname(await temporaryFile('good.yaml', YAML));
  writeFileSync(join(root, 'latin.yaml'), YAML, 'latin1');
  writeFileSync(join(root, 'ascii.yaml'), dump(world.subscription), 'utf16le');
  writeFileSync(join(root, 'unmarked.json'), LIST, 'utf16le');
  writeFileSync(join(root, 'olm-operator.log'), '\uFEFFthe object has been modified\r\n', 'utf16le');
  const { status, err, items } = await doctor(root);
  expect(status).toBe(2);
  expect(err.match(/[\w.]+(?= is not valid UTF-8)/g)).toEqual(['latin.yaml', 'unmarked.json']);
  expect(err).toMatch(/ascii.yaml, line 1: null byte .* save it as UTF-8/);
  expect(items).toMatchObject([{ code: 'operator-image-pull' }, { code: 'noise' }, { object: { kind: 'Log' } }]);
});

test('noise alone still gets the verdict that nothing is wrong', async () => {
  const dump = await temporaryFile('dump.json', JSON.stringify(objectsOf(healthy())));
  const log = await temporaryFile('olm.log', 'level=warning msg="the object has been modified"\n');

  const { status, out } = await command(['doctor', '-f', dump, '-f', log]);

  expect({ status, out }).toEqual({ status: 0, out: expect.stringMatching(/^Nothing is wrong\.\n\nnoise: Log /) });
});
