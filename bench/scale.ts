// How `status` grows from 1,000 catalogs to 10,000, on the embedded cluster.
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { assertInSync, storeCatalogs } from './support/catalogs.ts';
import { CLI, timeNode } from './support/process.ts';
import { compare, megabytes, row, seconds, times } from './support/report.ts';

const worlds = [];

async function statusOf(count) {
  const world = await startEmbedded();
  worlds.push(world);
  const { cluster, registry, kubeconfigPath } = world;
  const images = Array.from({ length: count / 5 }, (_, n) => {
    const content = buildImage({ version: `${n}` });
    return { image: registry.put(`index-${n}`, 'latest', content), digest: content.digest };
  });
  await storeCatalogs(cluster.request, count, images);
  const cli = (command) => timeNode([CLI, command, '--kubeconfig', kubeconfigPath, '-o', 'json']);
  await cli('sync');
  return async () => {
    cluster.requests.length = 0;
    const { stdout, ...figures } = await cli('status');
    assertInSync(stdout, count);
    const pages = cluster.requests.filter(({ verb }) => verb === 'list').length;
    return { ...figures, pages, others: cluster.requests.length - pages };
  };
}

const { small, large } = await compare(5, { small: await statusOf(1000), large: await statusOf(10_000) });
await Promise.all(worlds.map((world) => world.stop()));

const cost = (figures) => `${seconds(figures.seconds)}, ${megabytes(figures.peak)}`;
const requests = ({ pages, others }) => `${pages} pages, ${others} others`;
const ratio = large.seconds / small.seconds;
row({
  work: '`status` on 10,000 catalogs, embedded cluster',
  measured: cost(large),
  baseline: `1,000: ${cost(small)}`,
  result: times(ratio),
  target: '11×',
  met: ratio <= 11,
});
row({
  work: 'its API requests',
  measured: requests(large),
  baseline: `1,000: ${requests(small)}`,
  target: 'only pages grow',
  met: large.others === small.others && large.pages <= 10 * small.pages,
});
