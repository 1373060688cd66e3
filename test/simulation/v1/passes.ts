import { drawFaults } from '../world/faults.ts';
import { startPoller } from '../world/poller.ts';

/** Returns a function that runs one or two pollers' passes at once. Each write to a ClusterCatalog is judged as it lands. */
export function createV1Passes(world, violate, writes) {
  const { cluster, catalogs, network, clock, random, count, trace } = world;
  const pollers = [];
  const report = (record) => {
    trace(JSON.stringify(record));
    if (record.event === 'catalog.checked' && record.action !== 'none')
      count(`${record.name} ${record.failure ?? record.action}`);
    const catalog = catalogs.find(({ name, locked }) => locked && name === record.name);
    if (catalog && record.failure === 'unpack-failed')
      count(`lock kept from a tag that is ${catalog.pushed.at(-1).quality}`);
    if (record.reason === 'internal') violate(`${record.name}: ${record.message}`);
  };

  function judge({ name, body, subresource }) {
    const catalog = catalogs.find((one) => one.name === name);
    const { resourceVersion, annotations } = catalog.object().metadata;
    if (!body.metadata?.resourceVersion) return violate(`${name} was written with no precondition`);
    if (body.metadata.resourceVersion !== resourceVersion) return count('lost race');
    if (!body.spec && !subresource) {
      const others = Object.keys(body.metadata.annotations).filter((key) => key !== 'catalog-poller/controls');
      if (!catalog.locked || others.length > 0)
        violate(`${name} got the annotations ${JSON.stringify(body.metadata.annotations)}`);
      return count('controls recorded');
    }
    if (catalog.locked === (subresource === 'status')) return violate(`${name} was rolled in the other way`);
    const ref = body.spec?.source.image.ref ?? '';
    const resolved = catalog.object().status.resolvedSource.image.ref;
    const quality = catalog.pushed.find(({ digest }) => ref.endsWith(digest))?.quality;
    if (quality === 'unlabelled' || quality === 'unparsable') violate(`the spec of ${name} got an ${quality} image`);
    if (ref === resolved) return count('spec put back');
    if ('catalog-poller/hold' in annotations) violate(`${name} was rolled under a hold`);
    if (name === 'gated' && !ref.endsWith(annotations['catalog-poller/approved']))
      violate(`gated got ${ref} unapproved`);
  }

  return async ({ stormy, during }) => {
    const faultFor = stormy ? drawFaults(world) : () => undefined;
    network.hooks = {
      sent: (request) => {
        request.isWrite = request.server === 'api' && request.method !== 'GET';
        request.poller = request.user;
      },
      async arrived(request) {
        if (stormy && request.isWrite && random.chance(0.05)) {
          pollers.find(({ name }) => name === request.user)?.kill();
          count('process death');
        }
        if (stormy && random.chance(request.resource === 'clustercatalogs' && request.isWrite ? 0.5 : 0.03))
          await during();
        return faultFor(request);
      },
      applying(request) {
        if (!request.isWrite) return;
        writes.push(`${clock.now()} ${request.user} ${request.method} ${request.path}`);
        trace(`${writes.at(-1)} ${request.resource === 'clustercatalogs' ? JSON.stringify(request.body) : ''}`);
        if (request.resource === 'clustercatalogs') judge(request);
      },
      ended() {},
    };
    const seats = stormy && random.chance(0.5) ? [0, 1] : [0];
    if (seats.length > 1) count('two pollers at once');
    for (const seat of seats)
      if (pollers[seat]?.isDead() ?? true) pollers[seat] = startPoller(world, `poller-${seat}`, report);
    let running = true;
    const waitMs = stormy ? random.pick([0, 0, 3000]) : 10_000;
    const all = Promise.all(seats.map((seat) => pollers[seat].pass(waitMs))).finally(() => {
      running = false;
    });
    while (running) await world.advance(500);
    await all;
    await network.drained();
    cluster.requests.length = 0;
  };
}
