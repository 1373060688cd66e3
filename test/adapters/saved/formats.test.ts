import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { command, temporaryFile } from '../../support/command.ts';
import { tarOf, zipOf } from './archive.ts';
import { catalog, examine } from './doctor.ts';

const withImage = (image) => dump(catalog({ image: 'IMAGE' })).replace('IMAGE', image);
const NOISY = `${'fine\n'.repeat(30_000)}${'the object has been modified\n'.repeat(9000)}`;
const GATHER = {
  'gather/olm/pods/a/current.log': NOISY,
  'gather/etcd/snapshot.db': Buffer.alloc(200_000),
  'gather/olm/._catalogs.yaml': Buffer.alloc(9),
  [`gather/${'deep/'.repeat(40)}catalogs.yaml`]: dump(catalog()),
};

test.each([
  ['an unquoted value', withImage('{{ .Values.image }}'), /Helm template\. Render it first/],
  ['a quoted value', withImage('"{{ .Values.image }}:{{ .Chart.Version }}"'), /Helm template/],
  ['a condition', `{{- if .Values.on }}\n${dump(catalog())}{{- end }}\n`, /Helm template/],
  ['Jinja', `{% if on %}\n${dump(catalog())}{% endif %}\n`, /is a template, .* Render it first/],
  [
    'describe',
    '$ oc describe sub demo\r\nName:    demo \r\nNamespace:  ops\r\nKind:  Subscription\r\n',
    /kubectl describe/,
  ],
  ['a table', 'NAME   PACKAGE   SOURCE\ndemo   demo      tools\n', /table from kubectl get/],
  ['xz', Buffer.from('fd377a585a000004', 'hex'), /archive \(xz\) .* Unpack it/],
  ['half a zip', zipOf(GATHER).subarray(0, 900), /cut off or damaged/],
  ['a PackageManifest', 'kind: PackageManifest\nmetadata: {name: demo}\n', /hold no catalog/],
  ['other kinds', 'kind: Secret\n', /hold no catalog/],
])('%s is called what it is, and not healthy', async (_, content, message) => {
  const { status, err, text } = await examine(content);
  expect({ status, err }).toEqual({ status: 2, err: expect.stringMatching(message) });
  expect(text).toMatch(/^Nothing was checked/);
});

test("braces in a description, or in a cluster's own objects, make no template", async () => {
  expect((await examine(catalog({ updateStrategy: {}, description: '{{ x }}' }))).status).toBe(1);
  const cut = `${dump(catalog({ description: 'a\n{{ $x }}' }, { resourceVersion: '1' }))} bad: [`;
  expect((await examine(cut)).err).toMatch(/, line \d+: /);
});

test.each([
  ['tar', () => tarOf(GATHER)],
  ['tar.gz', async () => gzipSync(await tarOf(GATHER))],
  ['zip', () => zipOf(GATHER)],
])('a must-gather is read as a %s', async (_, archive) => {
  expect(await examine(await archive())).toMatchObject({
    status: 1,
    err: '',
    items: [
      { code: 'empty-update-strategy' },
      { object: { name: expect.stringMatching(/saved:gather.*current.log$/) } },
    ],
    skipped: [{ unread: false, message: '2 files with no object of a kind that is read.' }],
  });
});

test('one compressed file is read', async () => {
  const text = Buffer.from(dump(catalog()));
  // A zstd frame of one raw block, since Node 20 can't write one.
  const frame = Buffer.from('28b52ffd0000000000', 'hex');
  frame.writeUIntLE(text.length * 8 + 1, 6, 3);
  for (const bytes of [gzipSync(text), Buffer.concat([frame, text])])
    expect(await examine(bytes)).toEqual(await examine(catalog()));
});

test.each([
  ['tar', (bytes) => bytes],
  ['tar.gz', gzipSync],
])('what comes before a bad entry, after it, and before the cut in a %s still counts', async (_, packed) => {
  const files = { 'bad.yaml': 'kind: Pod\na: [', 'good.yaml': dump(catalog()), 'long.log': 'fine\n'.repeat(2e6) };
  const bytes = packed(await tarOf(files));
  const { status, err, codes } = await examine(bytes.subarray(0, bytes.length / 2));
  expect({ status, codes }).toEqual({ status: 2, codes: ['empty-update-strategy'] });
  expect(err).toMatch(/saved:bad.yaml, line .*\n.*cut off or damaged/);
});

test('the limits are held by what the headers say, with nothing unpacked', async () => {
  expect((await examine(zipOf({ 'all.yaml': 'x' }, 2 ** 30))).err).toContain('all.yaml is over 500 MiB');
  const many = Object.fromEntries(Array.from({ length: 33 }, (_, index) => [`${index}.bin`, 'x']));
  expect((await examine(zipOf(many, 2 ** 31))).err).toContain('over 64 GiB');
});

test('an archive in a directory is named', async () => {
  const root = dirname(await temporaryFile('gather.tar.gz', gzipSync(await tarOf(GATHER))));
  writeFileSync(join(root, 'catalog.yaml'), dump(catalog()));
  expect((await command(['doctor', '-f', root])).out).toMatch(/Skipped:\n {2}Archives .*gather.tar.gz/);
});

test('compressed files are read in a directory and in an archive, past a damaged one', async () => {
  const packed = gzipSync(dump(catalog()));
  const root = dirname(await temporaryFile('catalog.yaml.gz', packed));
  expect((await command(['doctor', '-f', root])).out).toContain('empty-update-strategy');
  expect(await examine(await tarOf({ 'a.json.gz': packed.subarray(0, 30), 'b.yaml.gz': packed }))).toMatchObject({
    status: 2,
    err: expect.stringContaining('a.json.gz is cut off'),
    codes: ['empty-update-strategy'],
  });
});
