// How long the status page takes, from a browser's request to its first full frame, with the built daemon behind it.
import { ok, strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { shortDigest } from '../lib/domain/image/digest.ts';
import { launch } from '../test/browser/chromium.ts';
import { until } from '../test/scenarios/world/until.ts';
import { storeCatalogs } from './support/catalogs.ts';
import { startOperatorFleet } from './support/operator-fleet.ts';
import { CLI, timeNode } from './support/process.ts';
import { compare, ms, row } from './support/report.ts';

const [CATALOGS, IMAGES] = [1000, 200];
const [CLUSTERS, OPERATORS] = [100, 50];
const FIRST_PASS_LIMIT_MS = 600_000;

/** Each view is a path, and a check that the page shows all that it should. */
async function measure(env, clusters, views) {
  const daemon = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--schedule', '0 0 29 2 *'], {
    env: { AWS_EC2_METADATA_DISABLED: 'true', ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(daemon, 'close');
  const log = [];
  createInterface(daemon.stderr).on('line', (line) => log.push(JSON.parse(line)));
  const logged = (wanted) => log.filter(({ event }) => event === wanted);
  try {
    for (const event of ['cluster.checked', 'preflight.checked'])
      await until(`${event} of each cluster`, () => logged(event).length >= clusters, FIRST_PASS_LIMIT_MS);
    const failed = logged('cluster.checked').find((record) => !record.ok);
    ok(!failed, `A first pass failed, so the page would be incomplete: ${JSON.stringify(failed)}`);
    const [{ url }] = logged('server.listening');
    const loads = Object.entries(views).map(([work, [path, check]]) => [work, () => load(url + path, check)]);
    for (const [work, { all, answer, height }] of Object.entries(await compare(7, Object.fromEntries(loads)))) {
      const result = `${ms(answer / 1000)} to the last byte; ${height.toLocaleString('en')} px tall`;
      row({ work, measured: ms(all / 1000), result, target: '1 s', met: all < 1000 });
    }
  } finally {
    daemon.kill();
    await closed;
  }
}

async function load(url, check) {
  const page = await browser.newPage({ viewport: { width: 1120, height: 900 } });
  await page.goto(url);
  const figures = await page.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const [{ responseEnd }] = performance.getEntriesByType('navigation');
    return { all: performance.now(), answer: responseEnd, height: document.documentElement.scrollHeight };
  });
  await check((selector) => page.locator(selector).allTextContents());
  await page.close();
  return figures;
}

async function manyCatalogs() {
  const { cluster, registry, kubeconfigPath, stop } = await startEmbedded();
  const images = Array.from({ length: IMAGES }, (_, n) => {
    const content = buildImage({ version: `${n}` });
    return { image: registry.put(`index-${n}`, 'latest', content), digest: content.digest };
  });
  await storeCatalogs(cluster.request, CATALOGS, images);
  // A quarter are held, each for a reason of its own, and the registry has lost the tags of another quarter.
  for (const [n, { metadata }] of cluster.list('catalogsources').entries()) {
    const path = `/apis/operators.coreos.com/v1alpha1/namespaces/${metadata.namespace}/catalogsources/${metadata.name}`;
    if (Number(metadata.name.split('-')[1]) % 4 === 0)
      await cluster.request('PATCH', path, { metadata: { annotations: { 'catalog-poller/hold': `ticket ${n}` } } });
  }
  for (let n = 0; n < IMAGES; n += 4) registry.put(`index-${n}`, 'latest', buildImage({ version: `${n}.1` }));
  registry.intercept = ({ path }) => (Number(/index-(\d+)/.exec(path)?.[1]) % 4 === 1 ? { status: 404 } : undefined);

  const lists = (rows) => async (texts) => {
    strictEqual((await texts('#catalogs .row')).length, rows);
    strictEqual((await texts('.tally a')).join(), '250 check failed,250 held,500 in sync');
  };
  await measure({ KUBECONFIG: kubeconfigPath }, 1, {
    'the overview of 1,000 catalogs, in Chromium': ['/', lists(CATALOGS)],
    'the same, filtered to the 500 of one state, unfolded': ['/?state=in-sync', lists(500)],
  }).finally(stop);
}

async function manyClusters() {
  const { push, staging, config, stop } = await startOperatorFleet(CLUSTERS, OPERATORS);
  const everyInstall = async (texts) => {
    strictEqual((await texts('.operator')).length, OPERATORS);
    const names = await texts('.box > p:first-child, .box > details > p');
    strictEqual(names.join(', ').split(', ').length, CLUSTERS * OPERATORS);
    const boxes = (await texts('.box')).join();
    for (const word of ['→', 'of soak left', 'failed']) ok(boxes.includes(word), `No box says "${word}".`);
  };
  const everyCluster = async (texts) => strictEqual((await texts('#installs tbody tr')).length, CLUSTERS);
  const allAwait = (awaited) => async (texts) => {
    const digests = await texts('#catalogs .row .digests');
    strictEqual(digests.filter((text) => text.includes(`→ ${awaited}`)).length, CLUSTERS);
    ok((await texts('.decision .changes tbody tr')).length >= OPERATORS / 5);
  };
  try {
    const env = { CATALOG_POLLER_CONFIG: await config(true) };
    // The soak begins when staging is first checked, and the other clusters' first passes must find it.
    for (const name of staging) await timeNode([CLI, 'sync', '--cluster', name], { env });
    await measure(env, CLUSTERS, {
      '`/operators` for 100 clusters and 50 operators, during a soak': ['/operators', everyInstall],
      "one operator's page on that fleet": ['/operators/operator-0', everyCluster],
    });
    const awaited = shortDigest(push(3));
    await measure({ CATALOG_POLLER_CONFIG: await config(false) }, CLUSTERS, {
      'the overview, when all 100 clusters await the approval of one digest': ['/', allAwait(awaited)],
    });
  } finally {
    await stop();
  }
}

const browser = await launch();
try {
  await manyCatalogs();
  await manyClusters();
} finally {
  await browser.close();
}
