// Time and peak memory of the whole CLI as it audits 15 operators in 400 namespaces. It runs against the embedded API
// server, or against a real one under `test/cluster/run exec`, which it leaves full.
import { deepStrictEqual } from 'node:assert';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { adminAccess, clusterFile } from '../test/cluster/access.ts';
import { copyOf, csvsIn, original, store } from '../test/copies/objects.ts';
import { kubeClient } from '../test/scenarios/world/kube-client.ts';

const [OPERATORS, NAMESPACES, RUNS] = [15, 400, 3];
const MERGE = 'application/merge-patch+json';
const run = promisify(execFile);
const nameOf = (n) => `operator-${n}.v1.0.0`;

async function openCluster() {
  if (process.env.TEST_CLUSTER_DIR) {
    return { request: kubeClient(adminAccess()).request, kubeconfig: clusterFile('kubeconfig'), stop() {} };
  }
  const { cluster, kubeconfigPath, stop } = await startEmbedded();
  return { request: cluster.request, kubeconfig: kubeconfigPath, stop };
}

/** Returns the findings that the faults it plants should give. */
async function fill(request) {
  const list = async () => (await request('GET', '/api/v1/namespaces')).body.items.map(({ metadata }) => metadata.name);
  await request('POST', '/api/v1/namespaces', { metadata: { name: 'operators' } });
  for (let n = 0, left = NAMESPACES - (await list()).length; n < left; n++) {
    await request('POST', '/api/v1/namespaces', { metadata: { name: `team-${n}` } });
  }
  const targets = (await list()).filter((name) => name !== 'operators');
  for (let n = 0; n < OPERATORS; n++) {
    const source = original('operators', nameOf(n), { apis: 4 + (n % 9) });
    await store(request, source);
    await pLimit(8).map(targets, (namespace) => store(request, copyOf(source, namespace)));
  }
  const path = (namespace, n) => `${csvsIn(namespace)}/${nameOf(n)}`;
  await request('DELETE', path('team-10', 0));
  await request('PATCH', path('team-120', 1), { spec: { displayName: 'edited' } }, MERGE);
  await request('PATCH', path('team-230', 2), { metadata: { labels: { 'olm.copiedFrom': null } } }, MERGE);
  await store(request, copyOf(original('operators', nameOf(99)), 'team-340'));
  await request('PATCH', `${path('operators', 3)}/status`, { status: { phase: 'Failed' } }, MERGE);
  return [
    `copy-missing team-10/${nameOf(0)}`,
    `copy-edited team-120/${nameOf(1)}`,
    `copy-unlabelled team-230/${nameOf(2)}`,
    `copy-orphaned team-340/${nameOf(99)}`,
    ...targets.map((namespace) => `copy-stale ${namespace}/${nameOf(3)}`),
  ].sort();
}

/** The CLI as `npm run build` bundles it, and a preload that records its CPU time and peak memory. */
async function build(directory) {
  const options = { entryPoints: { 'catalog-poller': 'lib/cli/main.ts' }, outdir: directory, splitting: true };
  const script = `import { bundle } from './scripts/bundle.mjs'; await bundle(${JSON.stringify(options)});`;
  await run(process.execPath, ['--input-type=module', '-e', script]);
  await writeFile(join(directory, 'package.json'), '{"type":"module"}');
  // getrusage's peak would include the parent's, from before the exec.
  const preload = `const fs = require('node:fs');
    const usage = () => ({ ...process.cpuUsage(), status: fs.readFileSync('/proc/self/status', 'utf8') });
    process.on('exit', () => fs.writeFileSync(__dirname + '/usage', JSON.stringify(usage())));`;
  await writeFile(join(directory, 'peak.cjs'), preload);
}

async function measure(directory, args, expected) {
  const command = ['-r', join(directory, 'peak.cjs'), join(directory, 'catalog-poller.js'), ...args];
  const start = performance.now();
  const { code, stdout, stderr } = await run(process.execPath, command, { env: {}, maxBuffer: 1e8 }).catch((e) => e);
  const seconds = (performance.now() - start) / 1000;
  if (code !== 1) throw new Error(`copies exited with ${code}: ${stderr}`);
  const { items, cost } = JSON.parse(stdout);
  const found = items.map(({ code, object }) => `${code} ${object.namespace}/${object.name}`).sort();
  deepStrictEqual(found, expected);
  const { user, system, status } = JSON.parse(await readFile(join(directory, 'usage'), 'utf8'));
  const peak = (Number(/VmHWM:\s*(\d+)/.exec(status)[1]) * 1024) / 1e6;
  return { seconds, cpu: (user + system) / 1e6, peak, ...cost[0] };
}

const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-bench-'));
const cluster = await openCluster();
try {
  await build(directory);
  const expected = await fill(cluster.request);
  console.log(`${expected.length} planted faults; ${availableParallelism()} cores; Node ${process.version}\n`);
  console.log(
    '| mode | copies | size | read in full | time | CPU | peak RSS | load |\n| --- | --- | --- | --- | --- | --- | --- | --- |',
  );
  for (const flags of [[], ['--deep']]) {
    const args = ['copies', '--kubeconfig', cluster.kubeconfig, '--grace', '0s', '-o', 'json', ...flags];
    for (let n = 0; n < RUNS; n++) {
      const { copies, bytes, readInFull, seconds, cpu, peak } = await measure(directory, args, expected);
      const figures = [
        `${seconds.toFixed(1)} s`,
        `${cpu.toFixed(1)} s`,
        `${peak.toFixed(0)} MB`,
        loadavg()[0].toFixed(1),
      ];
      console.log(
        `| ${[flags[0] ?? 'default', copies, `${(bytes / 1e6).toFixed(0)} MB`, readInFull, ...figures].join(' | ')} |`,
      );
    }
  }
} finally {
  await Promise.all([cluster.stop(), rm(directory, { recursive: true })]);
}
