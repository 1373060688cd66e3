import { buildImage } from '../../lib/demo/images.ts';
import { inProcess } from '../support/in-process.ts';

export const STATE_NAME = 'catalogsource.olm.main';

/** A world where the catalog olm/main, in roll mode, serves `first`. `before` runs ahead of its pod's pull. */
export async function oneCatalog({ first = buildImage({ version: '1' }), catalog, before, ...options } = {}) {
  const world = await inProcess(options);
  const { cluster, registry } = world;
  const push = (content) => registry.put('catalog', 'latest', content);
  const image = push(first);
  before?.(world, image);
  const annotations = { 'catalog-poller/mode': 'roll', ...catalog?.annotations };
  world.addCatalog({ namespace: 'olm', name: 'main', image, ...catalog, annotations });
  await world.advance();
  return {
    ...world,
    image,
    push,
    /** One pass, and the first catalog's record. */
    async sync(overrides = {}, poller = undefined) {
      const result = await world.pass(overrides, poller);
      if (!result.cluster.ok) throw new Error(result.cluster.message);
      return result.records[0];
    },
    served: () => cluster.probe('olm', 'main'),
    pods: () => cluster.list('pods', 'olm').filter((pod) => !pod.metadata.deletionTimestamp),
    /** The bodies of the pods that the poller created. */
    started: () =>
      cluster.requests
        .filter(
          ({ method, resource, dryRun, status }) =>
            method === 'POST' && resource === 'pods' && !dryRun && status === 201,
        )
        .map(({ body }) => body),
    stateObject: () => cluster.get('configmaps', 'catalog-poller', STATE_NAME),
    warnings: () => world.log.filter(({ event }) => event === 'warning').map(({ message }) => message),
  };
}
