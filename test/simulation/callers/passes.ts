import { isCommit } from '../invariants/permission.ts';
import { MINUTE } from '../world/controls.ts';
import { drawFaults } from '../world/faults.ts';

const TICK_MS = 1000;
const OVERTIME = 30 * MINUTE;

/** Returns a function that runs the passes of some callers on one cluster at once, and shows them to `oracle`. */
export function createCallerPasses(world, oracle, startCaller, writes) {
  const { sites, registry, network, clock, random, count, trace } = world;

  function report(caller, record) {
    trace(`${caller.name} [${caller.site.name}] reports ${record.action ?? record.event}: ${record.message}`);
    if (record.reason === 'internal') oracle.violate(`${caller.name}: ${record.message}`);
  }

  function hooksFor(callers, faultFor) {
    return {
      sent(request) {
        const { method, path, body, user, dryRun } = request;
        request.poller = callers.find(({ name }) => name === user);
        request.isWrite = method !== 'GET' && method !== 'HEAD' && !dryRun;
        if (request.isWrite) writes.push(`${clock.now()} ${user} ${method} ${path} ${JSON.stringify(body)}`);
      },
      arrived(request) {
        if (faultFor && request.isWrite && random.chance(0.05)) {
          count('process death');
          request.poller.kill();
        }
        return faultFor?.(request);
      },
      applying(request) {
        if (isCommit(request)) oracle.commit(request);
        if (request.resource === 'events' && request.isWrite) oracle.event(request.body);
      },
      ended({ isWrite, user, site, method, path, answer }) {
        if (isWrite) trace(`${user} [${site}] ${method} ${path} -> ${answer?.status ?? 'no answer'}`);
      },
    };
  }

  return async function passes(names, { site = sites.prod, stormy = false, waitMs = 8000 } = {}) {
    const callers = names.map((name) => startCaller(name, site));
    network.hooks = hooksFor(callers, stormy ? drawFaults(world) : null);
    if (site === sites.prod) oracle.passesBegin(callers);
    if (callers.length > 1) count('two callers at once');
    let over = false;
    const ended = Promise.all(callers.map((caller) => caller.run(waitMs, (record) => report(caller, record))))
      .then(network.drained)
      .finally(() => {
        over = true;
      });
    for (const limit = clock.now() + OVERTIME; !over && clock.now() < limit; ) await world.advance(TICK_MS, [site]);
    if (!over) return oracle.violate(`a pass was still running after ${OVERTIME / MINUTE} minutes`);
    await ended;
    if (site === sites.prod && !stormy) oracle.passesEnded(callers);
    for (const { requests } of [registry, ...Object.values(sites).map(({ cluster }) => cluster)]) requests.length = 0;
  };
}
