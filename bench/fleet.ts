// The daemon on 100 clusters, each with 10 catalogs and 500 operators. All are one embedded cluster under 100 names,
// except that each has its own state namespace. FLEET_CLUSTERS and FLEET_CLI choose another size or another build.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { listenOnLoopback } from '../lib/demo/loopback.ts';
import { storeCatalogs } from './support/catalogs.ts';
import { CLI } from './support/process.ts';
import { storeRealSizedOperators } from './support/real-sizes.ts';
import { megabytes, row, seconds } from './support/report.ts';

const [CLUSTERS, CATALOGS, OPERATORS] = [Number(process.env.FLEET_CLUSTERS ?? 100), 10, 500];

/** Operators don't change here, so each answer about them is serialised once. */
const answers = new Map();
const listen = (begin) =>
  listenOnLoopback((raw) => {
    const exchange = begin(raw);
    if (!['subscriptions', 'clusterserviceversions'].includes(exchange.entry.resource)) return exchange;
    const key = `${raw.url} ${raw.headers.accept}`;
    const apply = () => {
      if (!answers.has(key)) {
        const { status, body } = exchange.apply();
        answers.set(key, { status, body: Buffer.from(JSON.stringify(body)) });
      }
      return answers.get(key);
    };
    return { ...exchange, apply };
  });

const { cluster, registry, kubeconfigPath, stop } = await startEmbedded({ listen });
const images = Array.from({ length: CATALOGS }, (_, n) => {
  const content = buildImage({ version: `${n}` });
  return { image: registry.put(`index-${n}`, 'latest', content), digest: content.digest };
});
await storeCatalogs(cluster.request, CATALOGS, images);
await storeRealSizedOperators(cluster.request, OPERATORS, CATALOGS);
const clusters = Array.from({ length: CLUSTERS }, (_, n) => ({
  name: `c${n}`,
  mode: 'roll',
  kubeconfig: kubeconfigPath,
  context: 'embedded',
  stateNamespace: `state-${n}`,
  catalogs: [{ name: '*', interval: '1m' }],
}));
writeFileSync(`${kubeconfigPath}.json`, JSON.stringify({ clusters }));

const flags = ['--config', `${kubeconfigPath}.json`, '--port', '0', '--schedule', '* * * * *'];
const env = { AWS_EC2_METADATA_DISABLED: 'true' };
const daemon = spawn(process.execPath, [process.env.FLEET_CLI ?? CLI, 'serve', ...flags], {
  env,
  stdio: ['ignore', 'ignore', 'pipe'],
});
const lines = createInterface(daemon.stderr)[Symbol.asyncIterator]();
const proc = (file) => readFileSync(`/proc/${daemon.pid}/${file}`, 'utf8');
const peak = () => (Number(/VmHWM:\s*(\d+)/.exec(proc('status'))[1]) * 1024) / 1e6;
const cpu = () => (Number(proc('stat').split(' ')[13]) + Number(proc('stat').split(' ')[14])) / 100;

/** Waits until every catalog has been checked. A check that read no operators would cost nothing. */
async function round() {
  const [cpuBefore, requestsBefore] = [cpu(), registry.requests.length];
  const checked = new Set();
  let failed = 0;
  while (checked.size < CLUSTERS * CATALOGS) {
    const { value, done } = await lines.next();
    if (done) throw new Error('The daemon ended.');
    const line = value.startsWith('{') ? JSON.parse(value) : {};
    if (line.event === 'cluster.checked' && !line.ok && ++failed > CLUSTERS) throw new Error(line.message);
    if (line.event === 'catalog.checked' && line.health !== 'healthy' && ++failed > CLUSTERS * CATALOGS)
      throw new Error(value);
    if (line.event === 'catalog.checked' && line.health === 'healthy') checked.add(`${line.cluster} ${line.name}`);
  }
  if (failed > 0) console.error(`${failed} passes or checks failed, and were repeated.`);
  cluster.requests.length = 0;
  return { cpu: cpu() - cpuBefore, peak: peak(), requests: registry.requests.length - requestsBefore };
}

try {
  const first = await round();
  row({
    work: `\`serve\` on ${CLUSTERS} clusters of ${CATALOGS} catalogs and ${OPERATORS} operators: the first pass`,
    measured: `${megabytes(first.peak)}; ${seconds(first.cpu)} of CPU`,
    target: '400 MB',
    met: first.peak <= 400,
  });
  row({
    work: `its registry requests, for ${CATALOGS} shared images`,
    measured: `${first.requests}`,
    target: 'a HEAD and a GET an image',
    met: first.requests <= 2 * CATALOGS + 2,
  });
  const next = await round();
  row({
    work: 'the same, by the end of the next scheduled check',
    measured: `${megabytes(next.peak)}; ${seconds(next.cpu)} of CPU; ${next.requests} registry requests`,
    target: '400 MB',
    met: next.peak <= 400,
  });
} finally {
  daemon.kill('SIGKILL');
  await stop();
}
