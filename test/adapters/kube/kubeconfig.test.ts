import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { chosenIn, loadKubeconfig } from '../../../lib/adapters/kube/kubeconfig.ts';

const directory = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
afterAll(() => rmSync(directory, { recursive: true }));

let files = 0;
function save(content, name = `config-${files++}`) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

const config = (name, user = 'token: hunter2', server = `https://${name}.example`) => `current-context: ${name}
clusters:
  - name: ${name}
    cluster:
      server: ${server}
users:
  - name: me
    user:
      ${user}
contexts:
  - name: ${name}
    context: { cluster: ${name}, user: me }
`;
const PROD = config('prod');
const summary = (loaded) => [loaded.getCurrentCluster().server, loaded.getCurrentUser().token];

test.each([
  ['a BOM and CRLF', `\uFEFF${PROD.replaceAll('\n', '\r\n')}`],
  ['UTF-16LE', Buffer.from(`\uFEFF${PROD}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${PROD}`, 'utf16le').swap16()],
  ['a repeated key, of which the last wins', config('old') + PROD],
  ['a block scalar', config('prod', 'token: |-\n        hunter2')],
  ['a value that Python wrote as bytes', config('prod', `token: !!binary ${btoa('hunter2')}`)],
  ['a merge key', config('prod', '<<: { token: hunter2 }')],
  ['JSON with tabs', JSON.stringify(load(PROD), null, '\t')],
  ['unused entries that are broken', `${PROD}  - context: null\n  - null\n  - { name: odd, context: 7 }\n`],
  ['document markers', `# mine\n---\n${PROD}---\n`],
  ['a half-filled context that is not in use', `${PROD}  - name: draft\n    context: { cluster: "", user: "" }\n`],
])('a file with %s reads like a clean one', (_, content) => {
  expect(summary(loadKubeconfig({ kubeconfig: save(content) }, {}))).toEqual(['https://prod.example', 'hunter2']);
});

test.each(['latin1', 'utf16le'] as const)('a file in %s with no BOM is refused by name', (encoding) => {
  const kubeconfig = save(Buffer.from(config('prod', 'token: café'), encoding));
  expect(() => loadKubeconfig({ kubeconfig }, {})).toThrow(`The kubeconfig ${kubeconfig} is not valid UTF-8`);
});

test('files in KUBECONFIG merge, the first entry of a name wins, and flags override', () => {
  const second = save(config('test', 'token: other'));
  const env = { KUBECONFIG: [join(directory, 'absent'), save(''), save(PROD), '', second].join(delimiter) };
  expect(summary(loadKubeconfig({}, env))).toEqual(['https://prod.example', 'hunter2']);
  expect(summary(loadKubeconfig({ context: 'test' }, env))).toEqual(['https://test.example', 'hunter2']);
  expect(summary(loadKubeconfig({ kubeconfig: second }, env))).toEqual(['https://test.example', 'other']);
});

test("a pod with no kubeconfig uses its service account's files", () => {
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1').stubEnv('KUBERNETES_SERVICE_PORT', '6443');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(chosenIn(loadKubeconfig({}, { HOME: directory, KUBERNETES_SERVICE_HOST: '127.0.0.1' }))).toMatchObject({
    cluster: { server: 'https://127.0.0.1:6443', caFile: expect.stringMatching(/serviceaccount.ca.crt$/) },
    user: { name: 'inClusterUser', tokenFile: expect.stringMatching(/serviceaccount.token$/) },
  });
});

test('with no kubeconfig there is no fallback to localhost', () => {
  expect(() => loadKubeconfig({}, { HOME: directory })).toThrow(/No kubeconfig at .*pass --kubeconfig/);
});

test.each([
  ['an open quote', config('prod', 'token: "hunter2'), /line \d+/],
  ['an unknown alias', config('prod', 'token: *hunter2'), /line 9/],
  ['an unknown tag', config('prod', 'token: !hunter2 x'), /line \d+/],
  ['a list where a token goes', config('prod', 'token: [hunter2]'), /the user me has no valid token/],
  ['only a token', 'hunter2', /not a usable kubeconfig/],
  ['nothing', '', /no current context\. Log in/],
  ['a context that is gone', PROD.replace('context: prod', 'context: old'), /no context "old".*one of: prod/],
  ['no such cluster', PROD.replace('cluster: prod', 'cluster: old'), /no server URL/],
])('a file with %s gets an error that holds no secret', (_, content, message) => {
  const read = () => loadKubeconfig({ kubeconfig: save(content) }, {});
  expect(read).toThrow(message);
  expect(read).toThrow(/^(?!.*hunter2)/s);
});
