import { onTestFinished } from 'vitest';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { buildImage } from '../../lib/demo/images.ts';
import { startCli, startServe } from '../hosts/daemon/daemon-process.ts';
import { until } from '../scenarios/world/until.ts';

/** The demo plays all its stories before it serves. */
const STORIES_LIMIT_MS = 180_000;

/** An embedded cluster, and the built CLI to serve it. */
export async function embedded() {
  const world = await startEmbedded({ autoTickMs: 50 });
  onTestFinished(() => world.stop());
  const push = (name, version, traits) => world.registry.put(name, 'latest', buildImage({ version, ...traits }));
  const add = (name, fields) => world.addCatalog({ namespace: 'olm', name, image: push(name, '1'), ...fields });
  const serve = async () => {
    await world.cluster.settle();
    const daemon = await startServe(['--schedule', '* * * * * *'], { KUBECONFIG: world.kubeconfigPath });
    // Or else it would join the page at any point of a test.
    await until('the preflight', () => daemon.logged('preflight.checked')[0]);
    return daemon;
  };
  return { ...world, push, add, serve };
}

/** `demo --serve`, once it has read its clusters. `env` is what the demo tells the reader to export. */
export async function demoFleet() {
  const demo = startCli(['demo', '--serve', '--port', '0'], {});
  const printed = (pattern) => until(`${pattern}`, () => pattern.exec(demo.out.join('\n'))?.[1], STORIES_LIMIT_MS);
  const url = await printed(/(http:\/\/127\S+)\/ until/);
  await until('the first passes', async () => !(await (await fetch(url)).text()).includes('class="panel notice '));
  return { ...demo, url, env: { CATALOG_POLLER_CONFIG: await printed(/export CATALOG_POLLER_CONFIG=(\S+)/) } };
}
