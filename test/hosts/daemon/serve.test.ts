import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '../../../lib/demo/embedded.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { until } from '../../scenarios/world/until.ts';
import { RARELY, SECRET, startCli, startServe } from './daemon-process.ts';

async function world(...names) {
  const embedded = await startEmbedded({ autoTickMs: 50 });
  onTestFinished(() => embedded.stop());
  const { registry, cluster } = embedded;
  const put = (name, version, behaviour) => registry.put(name, 'latest', buildImage({ version, behaviour }));
  const add = (name) => embedded.addCatalog({ namespace: 'olm', name, image: put(name, 'v1'), pollInterval: '240m' });
  names.forEach(add);
  await cluster.settle();
  return {
    ...embedded,
    put,
    add,
    env: { KUBECONFIG: embedded.kubeconfigPath },
    served: (name, version) => until(`${name} to serve ${version}`, () => `${cluster.probe('olm', name)}` === version),
    heads: () => registry.requests.filter(({ method, path }) => method === 'HEAD' && path.endsWith('/latest')).length,
    podsStarted: () =>
      cluster.requests.filter((r) => r.method === 'POST' && r.path.includes('/pods') && !r.dryRun && r.status === 201)
        .length,
  };
}

const passesOf = (serve, trigger) => serve.logged('cluster.checked').filter((record) => record.trigger === trigger);

async function statusOf(url, options, write = (sending) => sending.end()) {
  const sending = request(url, options);
  write(sending);
  const [{ statusCode }] = await once(sending, 'response');
  sending.destroy();
  return statusCode;
}

test('it rolls what lags at the start, ticks with a run id a pass, and stops cleanly', async () => {
  const { env, put, served } = await world('main');
  put('main', 'v2');

  const serve = await startServe(['--schedule', '* * * * * *'], env);
  await served('main', 'v2');
  await until('two ticks', () => passesOf(serve, 'schedule').length >= 2);

  expect(serve.url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]/);
  expect(await (await fetch(`${serve.url}/metrics`)).text()).toContain('"main"');
  expect(await serve.stop()).toBe(0);
  const passes = serve.logged('cluster.checked');
  expect(new Set(passes.map(({ runId }) => runId)).size).toBe(passes.length);
  expect(serve.logged('server.stopped')).toHaveLength(1);
  expect(serve.out).toEqual([]);
});

test('1,000 events for one image cost at most 5 registry checks and one roll', async () => {
  const { env, put, served, heads, podsStarted } = await world('main', 'other');
  const serve = await startServe(RARELY, env);
  const before = heads();
  const image = put('main', 'v2');

  // Ten requests of 100 events, so that a slow machine still sends them within the 2 s.
  const [host] = image.split('/');
  const mediaType = 'application/vnd.oci.image.manifest.v1+json';
  const event = { action: 'push', target: { mediaType, repository: 'main', tag: 'latest' }, request: { host } };
  const body = JSON.stringify({ events: Array(100).fill(event) });
  for (let n = 0; n < 10; n++) {
    const answer = await fetch(`${serve.url}/hooks/distribution?token=${SECRET}`, { method: 'POST', body });
    expect(await answer.json()).toEqual({ images: [image] });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await served('main', 'v2');
  await until('both passes', () => passesOf(serve, 'webhook:distribution').length >= 2);

  expect(heads() - before).toBeLessThanOrEqual(5);
  expect(podsStarted()).toBe(1);
});

test('a push that follows the check of an earlier one is not missed', async () => {
  const { env, put, served } = await world('main');
  const serve = await startServe(RARELY, env);
  await serve.hook(put('main', 'v1'));
  await until('the first check', () => passesOf(serve, 'webhook:generic').length);

  await serve.hook(put('main', 'v2'));

  expect(await served('main', 'v2')).toBe(true);
});

test('an unrelated push asks no registry, and a catalog made since the start is found', async () => {
  const { env, put, add, served, registry } = await world('main');
  const serve = await startServe(RARELY, env);
  const before = registry.requests.length;
  await serve.hook(`${registry.host}/unrelated:latest`);
  await until('its pass', () => passesOf(serve, 'webhook:generic').length);
  expect(registry.requests).toHaveLength(before);

  add('late');
  await served('late', 'v1');
  await serve.hook(put('late', 'v2'));

  expect(await served('late', 'v2')).toBe(true);
});

test('a slow roll holds up neither another push nor SIGTERM, and is left for the next poller', async () => {
  const { env, put, served, cluster } = await world('slow', 'quick');
  const serve = await startServe(RARELY, env);
  await serve.hook(put('slow', 'v2', 'slow:600'));
  await until('the slow roll', () => serve.logged('roll.step').some(({ step }) => step === 'wait'));

  await serve.hook(put('quick', 'v2'));
  await served('quick', 'v2');

  expect(await (await fetch(serve.url)).text()).toMatch(/catalogs? (is|are) rolling/);
  expect(await serve.stop()).toBe(0);
  expect(cluster.list('pods', 'olm', 'catalog-poller/role=candidate')).toHaveLength(1);
  expect(cluster.probe('olm', 'slow')).toEqual(['v1']);
});

test('a roll that outlasts its pass is finished with no tick', async () => {
  const { env, put, served } = await world('main');
  const serve = await startServe(RARELY, env);

  await serve.hook(put('main', 'v2', 'slow:16'));
  await served('main', 'v2');
  await until('the second pass', () => passesOf(serve, 'continue').length);

  expect(serve.logged('catalog.checked').map(({ action }) => action)).toEqual(['none', 'rolling', 'rolled']);
});

test('two replicas that get the same push start one pod', async () => {
  const { env, put, served, podsStarted } = await world('main');
  const replicas = await Promise.all([startServe(RARELY, env), startServe(RARELY, env)]);
  const image = put('main', 'v2');

  await Promise.all(replicas.map(({ hook }) => hook(image)));
  await served('main', 'v2');
  await until('both passes', () => replicas.every((serve) => passesOf(serve, 'webhook:generic').length));

  expect(podsStarted()).toBe(1);
});

test('a cluster that hangs does not hold up another, or the exit', async () => {
  const [hung, well] = await Promise.all([world('main'), world('main')]);
  hung.cluster.intercept = () => 'hang';
  const entry = (name, { kubeconfigPath }) => ({ name, mode: 'roll', kubeconfig: kubeconfigPath });
  const config = `${well.kubeconfigPath}-fleet.yaml`;
  await writeFile(config, JSON.stringify({ clusters: [entry('hung', hung), entry('well', well)] }));
  const serve = await startServe([...RARELY, '--config', config], {});

  await serve.hook(well.put('main', 'v2'));
  await well.served('main', 'v2');

  expect(serve.logged('cluster.checked')[0].cluster).toBe('well');
  expect(await serve.stop()).toBe(0);
});

test('each port has only its own routes, and the page answers to no foreign name', async () => {
  const serve = await startServe([...RARELY, '--hooks-port', '0', '--metrics-port', '0'], (await world()).env);
  const [main, hooks, metrics] = serve.logged('server.listening').map(({ url }) => url);
  const routes = (url, host) =>
    Promise.all(
      ['/', '/metrics', '/hooks/generic', '/healthz', '/readyz'].map((path) =>
        statusOf(url + path, { method: path.includes('hooks') ? 'POST' : 'GET', headers: { host } }),
      ),
    );

  expect(await routes(main, 'localhost:9000')).toEqual([200, 200, 401, 200, 200]);
  expect(await routes(main, '[::1]:9000')).toEqual([200, 200, 401, 200, 200]);
  expect(await routes(main, 'localhost.example.test')).toEqual([403, 403, 401, 200, 200]);
  expect(await routes(hooks, 'hooks.example.test')).toEqual([404, 404, 401, 200, 200]);
  expect(await routes(metrics, 'localhost')).toEqual([404, 200, 404, 200, 200]);
  await serve.stop();
  expect(serve.logged('hook.refused')).toMatchObject([{ sender: 'generic', status: 401 }]);
});

test('a body over 1 MiB gets 413 before it has ended, and one of 1 MiB is taken', async () => {
  const serve = await startServe(RARELY, (await world()).env);
  const url = `${serve.url}/hooks/generic?token=${SECRET}`;
  const body = '{"image":"r.test/a:1"}'.padEnd(1024 * 1024);
  const declared = { method: 'POST', headers: { 'content-length': 2 ** 30 } };

  expect(await statusOf(url, declared, (sending) => sending.flushHeaders())).toBe(413);
  expect(await statusOf(url, { method: 'POST' }, (sending) => sending.write(`${body} `))).toBe(413);
  expect((await fetch(url, { method: 'POST', body: body.repeat(8) })).status).toBe(413);
  expect((await fetch(url, { method: 'POST', body })).status).toBe(202);
  await serve.stop();
  expect(serve.err.join()).not.toContain(SECRET);
});

test('with no secret, the hooks are off and the log says so', async () => {
  const serve = await startServe(RARELY, { ...(await world()).env, CATALOG_POLLER_WEBHOOK_SECRET: '' });

  expect((await serve.hook('r.test/a:1')).status).toBe(404);
  expect(serve.logged('warning')[0].message).toContain('CATALOG_POLLER_WEBHOOK_SECRET');
});

test.each([
  [['--schedule', 'hourly'], 'Write a cron expression'],
  [['--schedule', '0 0 31 2 *'], 'Write a cron expression'],
  [['--port', '70000'], 'A port is a number'],
  [['--host', ''], 'Name an address'],
  [['--hooks-host', '127.0.0.1'], 'Add --hooks-port'],
  [['--hooks-port', 'TAKEN'], 'Change --hooks-host or --hooks-port'],
])('serve %j exits 2 and says what to do', async (args, advice) => {
  const { env, registry, cluster } = await world();
  const taken = new URL(registry.url).port;
  const cli = startCli(['serve', '--port', '0', ...args.map((arg) => arg.replace('TAKEN', taken))], env);

  expect((await cli.closed)[0]).toBe(2);
  expect(cli.err[0]).toContain(advice);
  expect(cluster.requests).toEqual([]);
});

test('unknown senders share one series', async () => {
  const serve = await startServe(RARELY, (await world()).env);
  for (const sender of ['qauy', 'constructor']) await fetch(`${serve.url}/hooks/${sender}`, { method: 'POST' });

  const metrics = await (await fetch(`${serve.url}/metrics`)).text();

  expect(metrics.match(/webhook_requests_total\{.*/g)).toEqual([expect.stringMatching(/sender="unknown".* 2$/)]);
});
