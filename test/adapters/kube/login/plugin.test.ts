import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLIENT, isRunning, STALL, site, V1 } from './site.ts';

const AT_TERMINAL = { terminal: { stdin: true, stderr: true } };
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

test("a relative command starts from the kubeconfig's folder, and gets its args and env", async () => {
  const { kubeconfig, plugin, client } = await site();
  const user = plugin('give "$1-$OURS-$BOTH"', { args: ['arg'], env: [{ name: 'BOTH', value: 'file' }] });
  const seen = await client(kubeconfig(user), { env: { OURS: 'ours', BOTH: 'ours' } })();
  expect(seen.authorization).toBe('Bearer arg-ours-file');
});

test('KUBERNETES_EXEC_INFO holds the cluster only if the kubeconfig asks', async () => {
  const { server, lines, kubeconfig, plugin, client } = await site();
  const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a' } }];
  for (const provideClusterInfo of [false, true]) {
    const user = plugin('echo "$KUBERNETES_EXEC_INFO" >> info; give t', { provideClusterInfo });
    await client(kubeconfig(user, { extensions }))();
  }
  const cluster = { server: server.url, 'certificate-authority-data': btoa(server.ca), config: { audience: 'a' } };
  expect(lines('info').map((line) => JSON.parse(line))).toEqual([
    { kind: 'ExecCredential', apiVersion: V1, spec: { interactive: false } },
    { kind: 'ExecCredential', apiVersion: V1, spec: { interactive: false, cluster } },
  ]);
});

test.each([
  ['multiply', `[&a0 [x, x], ${[...Array(40).keys()].map((n) => `&a${n + 1} [*a${n}, *a${n}]`).join(', ')}]`],
  ['hold themselves', '&a [*a]'],
  ['repeat a long text', `[&a ${'x'.repeat(2000)}${', *a'.repeat(100)}]`],
  ['repeat a long key', `[&a {${'x'.repeat(1000)}: 1}${', *a'.repeat(200)}]`],
])('an extension whose aliases %s is refused, and the plugin is not run', async (_, yaml) => {
  const { save, lines, kubeconfig, plugin, client } = await site();
  const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: 'HERE' }];
  const plain = readFileSync(kubeconfig(plugin('give t', { provideClusterInfo: true }), { extensions }), 'utf8');
  const ask = client(save('aliased', plain.replace('"HERE"', yaml)));
  await expect(ask()).rejects.toThrow(/exec extension expands to over 131072 characters/);
  expect(lines('runs')).toEqual([]);
});

test('a plugin may give a client certificate', async () => {
  const { save, kubeconfig, plugin, client } = await site();
  const status = { clientCertificateData: CLIENT.cert, clientKeyData: CLIENT.key };
  save('answer', JSON.stringify({ apiVersion: V1, kind: 'ExecCredential', status }));
  expect(await client(kubeconfig(plugin('cat answer')))()).toMatchObject({ certified: true, authorization: undefined });
});

test('requests and clusters share one run, until its credential expires', async () => {
  const { clock, lines, kubeconfig, plugin, client } = await site();
  const expiry = clock.time + 3_600_000;
  const user = plugin(`give t ',"expirationTimestamp":"${new Date(expiry).toISOString()}"'`);
  const [one, other] = [client(kubeconfig(user)), client(kubeconfig(user))];
  await Promise.all([one(), one(), other()]);
  clock.time = expiry - 1000;
  await one();
  expect(lines('runs')).toHaveLength(1);
  clock.time = expiry + 1000;
  await one();
  expect(lines('runs')).toHaveLength(2);
});

test('a credential with no expiry is kept until it gets a 401', async () => {
  const { server, clock, lines, kubeconfig, plugin, client } = await site();
  const send = client(kubeconfig(plugin('give t$(grep -c . runs)')));
  await send();
  clock.time += 86_400_000;
  expect((await send()).authorization).toBe('Bearer t1');
  server.answer = ({ authorization }) => [authorization === 'Bearer t1' ? 401 : 200, {}];
  await Promise.all([send(), send(), send()]);
  expect(lines('runs')).toHaveLength(2);
});

test.each([
  ['', { command: 'no-such-plugin', installHint: 'Run:\n  brew install it' }, /not found\. Run: brew install it/],
  ['', { command: './bin' }, /could not be started \(EACCES\)/],
  ['read answer', { interactiveMode: 'Always' }, /needs a terminal/],
  ['read answer || { echo no input >&2; exit 3; }', {}, /exited with status 3 \(no input\)/],
  ['give hunter2; echo got hunter2 >&2; exit 1', {}, /\(got …\)/],
  ['echo bad "$@" >&2; exit 1', { args: ['--client-secret', 'hunter2'] }, /bad --client-secret …/],
  ['echo hunter2', {}, /printed no valid JSON/],
  ['echo \'{"status": "hunter2\'', {}, /printed no valid JSON/],
  ['give ""', {}, /neither a token nor a certificate/],
  ['give t \',"clientKeyData":"hunter2"\'', {}, /only one of a certificate and its key/],
  ['give t \',"expirationTimestamp":"soon"\'', {}, /not a time/],
  ['yes hunter2', {}, /more than 1 MiB/],
])('the failure of `%s` %j is named, with no secret', async (script, exec, message) => {
  const { kubeconfig, plugin, client } = await site();
  const error = await client(kubeconfig(plugin(script, exec)))().catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('hunter2');
});

test('with no terminal, a stalled plugin and its children are ended, once for all requests, and tried again later', async () => {
  const { clock, save, lines, kubeconfig, plugin, client } = await site();
  const user = plugin(`[ -f mended ] && give t && exit; echo Visit the portal >&2; ${STALL}`);
  const send = client(kubeconfig(user), { pluginLimitMs: 2000 });
  const errors = await Promise.all(Array.from({ length: 40 }, () => send().catch(({ message }) => message)));
  expect([...new Set(errors)]).toEqual([expect.stringMatching(/no answer in 2s, and was ended \(Visit the portal\)/)]);
  expect(lines('runs')).toHaveLength(1);
  await until(() => expect(lines('pids').map(isRunning)).toEqual([false, false]));
  save('mended', '');
  clock.time += 60_000;
  expect((await send()).authorization).toBe('Bearer t');
});

test("a helper that a plugin leaves running doesn't hold up its answer, and lives on", async () => {
  const { lines, kubeconfig, plugin, client } = await site();
  const seen = await client(kubeconfig(plugin('sleep 300 & echo $! > pids; give t')))();
  const [helper] = lines('pids');
  onTestFinished(() => void process.kill(Number(helper)));
  expect([seen.authorization, isRunning(helper)]).toEqual(['Bearer t', true]);
});

test('a pass that is cut off stops waiting, and the next gets the answer of the same run', async () => {
  const { save, lines, kubeconfig, plugin, client } = await site();
  const path = kubeconfig(plugin('until [ -f go ]; do sleep 0.1; done; give t'));
  const cutOff = new AbortController();
  const first = client(path, {}, { signal: cutOff.signal })();
  await until(() => expect(lines('runs')).toHaveLength(1));
  cutOff.abort();
  await expect(first).rejects.toThrow('no answer in time');
  save('go', '');
  expect([(await client(path)()).authorization, lines('runs')]).toEqual(['Bearer t', ['run']]);
});

test('at a terminal, plugins prompt one at a time, and no time limit hurries them', async () => {
  const { clock, save, lines, kubeconfig, plugin, client } = await site();
  const script = 'echo in >> order; until [ -f go ]; do sleep 0.1; done; sleep 1.5; echo out >> order; give t';
  const options = { ...AT_TERMINAL, pluginLimitMs: 1 };
  const sends = [1, 2].map(() => client(kubeconfig(plugin(script)), options, { timeoutMs: 1400 }));
  const early = sends.map((send) => send());
  await until(() => expect(lines('order')).toEqual(['in']));
  clock.time += 600_000;
  const late = sends.map((send) => send());
  // This one can't prompt, so it doesn't queue.
  await client(kubeconfig(plugin('give t', { interactiveMode: 'Never' })), options)();
  save('go', '');
  await Promise.all([...early, ...late]);
  expect(lines('order')).toEqual(['in', 'out', 'in', 'out']);
});
