// One job each for 200 clusters, through the real schedule and worker handlers, with and without 10 that never answer.
import { strictEqual } from 'node:assert';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { scheduleHandler } from '../lib/aws/schedule.ts';
import { workerHandler } from '../lib/aws/worker.ts';
import { parseConfig } from '../lib/config/load.ts';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { systemClock as clock } from '../lib/time/clock.ts';
import { DEAD_LETTERS, QUEUE, startAws } from '../test/aws/aws-server.ts';
import { invocation } from '../test/aws/events.ts';
import { listen } from '../test/scenarios/world/loopback.ts';
import { storeCatalogs } from './support/catalogs.ts';
import { compare, row, seconds, times } from './support/report.ts';

const [CLUSTERS, CATALOGS, BATCH] = [200, 4, 10];
const names = Array.from({ length: CLUSTERS }, (_, n) => `cluster-${n}`);

const [world, aws] = await Promise.all([startEmbedded(), startAws(clock)]);
process.env.AWS_ENDPOINT_URL = aws.url;
const images = Array.from({ length: CATALOGS }, (_, n) => {
  const content = buildImage({ version: `${n}` });
  return { image: world.registry.put(`index-${n}`, 'latest', content), digest: content.digest };
});
await storeCatalogs(world.cluster.request, CATALOGS, images);
const silent = createServer((socket) => socket.resume().on('error', () => {}));
const silentUrl = `http://127.0.0.1:${await listen(silent)}`;
const config = parseConfig(
  JSON.stringify({ clusters: names.map((name) => ({ name, mode: 'roll', secret: name })) }),
  '',
);
const env = { CATALOG_POLLER_QUEUE_URL: QUEUE, CATALOG_POLLER_DEAD_LETTER_URL: DEAD_LETTERS };
let invocations = 0;

/** Until the last healthy cluster is checked. `workersAt` gives Lambda's concurrency after so many seconds. */
async function tick(hanging, workersAt) {
  // The worst case: each is in another batch.
  const hangs = (n) => hanging && n % (CLUSTERS / 10) === 0;
  for (const [n, name] of names.entries()) {
    aws.secrets.set(name, hangs(n) ? world.kubeconfigText.replace(world.cluster.url, silentUrl) : world.kubeconfigText);
  }
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const finished = [];
  const write = (line) => {
    const { event, ok, checked } = JSON.parse(line);
    if (event === 'cluster.checked' && ok && checked === CATALOGS) finished.push(elapsed());
  };
  const host = { config, env, clock, write };
  await scheduleHandler(host)({}, { ...invocation(), awsRequestId: `tick-${invocations++}` });

  const running = new Set();
  while (aws.queues[QUEUE].length + running.size > 0) {
    while (aws.queues[QUEUE].length > 0 && running.size < workersAt(elapsed())) {
      const work = workerHandler(host)({ Records: aws.queues[QUEUE].splice(0, BATCH) }, invocation());
      running.add(work);
      work.then(() => running.delete(work));
    }
    await sleep(5);
  }
  strictEqual(finished.length, hanging ? CLUSTERS - 10 : CLUSTERS);
  world.cluster.requests.length = 0;
  return { seconds: Math.max(...finished) };
}

for (const [work, workersAt] of [
  ['200 clusters through the queue, 10 of them hanging', () => Number.POSITIVE_INFINITY],
  // How Lambda scales up for a queue that was idle.
  ['the same, from 5 workers and 5 more a second', (elapsed) => 5 + 5 * elapsed],
]) {
  const { mixed, healthy } = await compare(3, {
    healthy: () => tick(false, workersAt),
    mixed: () => tick(true, workersAt),
  });
  const ratio = mixed.seconds / healthy.seconds;
  row({
    work,
    measured: seconds(mixed.seconds),
    baseline: `200 healthy: ${seconds(healthy.seconds)}`,
    result: times(ratio),
    target: '1.2×',
    met: ratio <= 1.2,
  });
}
silent.close();
await Promise.all([world.stop(), aws.stop()]);
