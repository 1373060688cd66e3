import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { configuredAnnotations } from '../../../lib/adapters/config/controls.ts';
import { loadConfig, parseConfig } from '../../../lib/adapters/config/load.ts';
import { temporaryFile } from '../../support/command.ts';

const CLEAN = `clusters:
  - name: prod
    mode: observe
    eks: { name: prod, region: eu-west-1 }
    candidateDeadline: 1h30m
    namespaces: [olm]
`;
const withKey = (line) => `${CLEAN}    ${line}\n`;

test('a file is read with its defaults', () => {
  expect(parseConfig(CLEAN, 'f').clusters).toEqual([
    expect.objectContaining({ mode: 'observe', candidateDeadline: 5_400_000, stateNamespace: 'catalog-poller' }),
  ]);
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a BOM', `\uFEFF${CLEAN}`],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['JSON with tabs', JSON.stringify(load(CLEAN), null, '\t')],
  ['document markers', `---\n${CLEAN}---\n`],
])('with %s it reads the same', async (_, content) => {
  expect(loadConfig(await temporaryFile('c', content))).toEqual(parseConfig(CLEAN, 'f'));
});

test.each([
  [withKey('excludeName: [a]'), 'clusters[0]: unknown key "excludeName". Did you mean "excludeNames"?'],
  [CLEAN.replace('mode', 'mdoe'), 'f: clusters[0]: unknown key "mdoe". Did you mean "mode"?'],
  [CLEAN.replace('region', 'Region'), 'clusters[0].eks: unknown key "Region". Did you mean "region"?'],
  [withKey('colour: red'), 'The keys here are name, mode'],
  [CLEAN.replace('    mode: observe\n', ''), 'clusters[0].mode: state the mode'],
  [CLEAN.replace('1h30m', '1d'), 'the largest unit is the hour, so write 24h'],
  [CLEAN.replace('1h30m', '10'), 'it has no unit, so write 10m'],
  [CLEAN.replace('[olm]', '[]'), 'leave the key out for all'],
  [withKey('secret: s'), 'Keep only one way to reach the cluster'],
  [`${CLEAN}  - { name: prod, mode: roll }`, 'clusters[1].name: "prod" is used twice'],
  [withKey('mode: roll'), 'f, line 7: duplicated mapping key'],
  [`${CLEAN}---\n${CLEAN}`, '2 YAML documents'],
  ['', 'clusters: list the clusters'],
])('mistake %# is named', (text, message) => {
  expect(() => parseConfig(text, 'f')).toThrow(message);
});

test("a kubeconfig's path is relative to the config file", async () => {
  const path = await temporaryFile('c', 'clusters: [{ name: a, mode: roll, kubeconfig: kube/a }]');
  expect(loadConfig(path).clusters[0].kubeconfig).toBe(join(dirname(path), 'kube/a'));
});

test.each(['latin1', 'utf16le'] as const)('a file in %s with no BOM is refused by name', async (encoding) => {
  const path = await temporaryFile('c', Buffer.from(withKey('context: café'), encoding));
  expect(() => loadConfig(path)).toThrow(
    `The config file ${path} is not valid UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.`,
  );
});

test('outside rollNamespaces, only an entry that states a mode has a CatalogSource rolled', () => {
  const catalogs = [{ name: 'chosen', mode: 'roll' }];
  const text = JSON.stringify({ clusters: [{ name: 'a', mode: 'roll', rollNamespaces: ['olm'], catalogs }] });
  const [cluster] = parseConfig(text, 'config.json').clusters;
  const annotationsFor = (namespace, name) => configuredAnnotations(cluster, namespace, name, () => []);
  const stated = (namespace, name) => Object.assign({}, ...annotationsFor(namespace, name))['catalog-poller/mode'];

  expect([stated('olm', 'main'), stated('', 'main')]).toEqual([undefined, undefined]);
  expect([stated('other', 'main'), stated('other', 'chosen')]).toEqual(['observe', 'roll']);
});
