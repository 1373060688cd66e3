import { isCommit } from '../invariants/permission.ts';
import { MINUTE } from '../world/controls.ts';
import { drawFaults } from '../world/faults.ts';
import { CATALOG } from './estate.ts';
import { createPollers } from './pollers.ts';

const TICK_MS = 1000;
const OVERTIME = 30 * MINUTE;
const NEVER_WRITTEN = ['subscriptions', 'clusterserviceversions'];
/** What `waitingFor` says. These are only counted. */
const HOLDS = {
  'an upstream that could not be read': /can't be read/,
  'a failure upstream': /which failed on/,
  'a soak': /of soak left/,
  'an untested version': /has not run|replaced after|no upstream cluster/,
};

/** Returns a function that runs passes on several clusters at once, and shows all that they do to `oracle`. */
export function createRounds(world, oracle, writes, directory) {
  const { sites, registry, network, clock, random, count, trace } = world;
  const pollers = createPollers(world, directory, (record, poller) => {
    trace(`${poller.name} reports ${record.health ?? ''} ${record.action ?? ''}: ${record.message}`);
    if (record.reason === 'internal') oracle.violate(poller.site.name, record.message);
    if (record.event === 'plan.checked' && record.heldBy) count(`plan held by ${record.heldBy}`);
    if (record.event !== 'catalog.checked' || record.name !== CATALOG) return;
    poller.pass.checked = true;
    for (const [cause, words] of Object.entries(HOLDS)) if (words.test(record.waitingFor)) count(`held by ${cause}`);
  });
  const inTurn = Object.values(sites);
  let turns = 0;
  let faultFor = null;

  function faultOf(request) {
    const { poller, isWrite } = request;
    const site = sites[request.site];
    if (site && clock.now() < site.unreachable.until && (site.unreachable.everyone || site !== poller.site))
      return random.pick(['reset', 'reset', 'reset', 'hang']);
    if (faultFor && poller?.pass && random.chance(isWrite ? 0.03 : 0.001)) {
      count('process death');
      poller.pass.troubled = true;
      poller.kill();
    }
    return faultFor?.(request);
  }

  network.hooks = {
    sent(request) {
      const { method, path, body, user, site, dryRun } = request;
      request.poller = pollers.find(({ name }) => name === user);
      request.isWrite = method !== 'GET' && method !== 'HEAD' && !dryRun;
      if (!request.isWrite) return;
      writes.push(`${clock.now()} ${user} ${method} ${path} ${JSON.stringify(body)}`);
      if (site !== request.poller.site.name) oracle.violate(site, `${user} wrote to a cluster that is not its own`);
      const { resource, name } = request;
      if (NEVER_WRITTEN.includes(resource) || (isCommit(request) && name !== CATALOG))
        oracle.violate(site, `${user} sent ${method} ${path}`);
    },
    arrived(request) {
      const fault = faultOf(request);
      // A request to the registry does not say whose it is.
      const hit = request.poller ? [request.poller] : pollers;
      for (const { pass } of fault ? hit : []) if (pass) pass.troubled = true;
      return fault;
    },
    applying(request) {
      if (isCommit(request) && request.name === CATALOG) oracle.commit(request);
      if (request.isWrite && request.resource === 'installplans') oracle.planWrite(request);
    },
    ended: ({ user, site, method, path, answer }) =>
      trace(`${user ?? ''} [${site}] ${method} ${path} -> ${answer?.status ?? 'no answer'}`),
  };

  async function pass(poller, delay, waitMs) {
    await clock.sleep(delay);
    count('pass');
    poller.pass = { from: clock.now(), checked: false, troubled: false };
    await poller.run(waitMs);
    if (poller.pass.checked && !poller.pass.troubled) oracle.checked(poller.site, poller.pass.from);
    poller.pass = null;
  }

  /** A stormy round has faults, and one or two pollers, mostly of the next cluster in turn. */
  function drawPollers() {
    const { name } = random.chance(0.8) ? inTurn[turns++ % inTurn.length] : random.pick(inTurn);
    const first = random.pick(pollers.filter(({ site }) => site.name === name));
    const second = random.chance(0.15) ? random.pick(pollers.filter((one) => one !== first)) : [];
    const running = [first].concat(second).filter(({ site }) => clock.now() >= site.pollersDownUntil);
    if (running[1]?.site.name === name) count('two pollers at once');
    return running;
  }

  /** A calm round has one poller of each cluster. */
  return async function round({ stormy }) {
    const running = stormy
      ? drawPollers()
      : inTurn.map((site) => random.pick(pollers.filter((poller) => poller.site === site)));
    faultFor = stormy && random.chance(0.3) ? drawFaults({ ...world, images: { named: () => true } }) : null;
    const waitMs = () => (stormy ? random.pick([0, 600, 8000, 8000, 40_000]) : 30_000);
    let over = false;
    const ended = Promise.all(running.map((poller) => pass(poller, random.next() * 3000, waitMs())))
      .then(network.drained)
      .finally(() => {
        over = true;
      });
    for (const limit = clock.now() + OVERTIME; !over && clock.now() < limit; ) await world.advance(TICK_MS);
    if (over) await ended;
    else oracle.violate('a pass', `it was still running after ${OVERTIME / MINUTE} minutes`);
    for (const { requests } of [registry, ...Object.values(sites).map(({ cluster }) => cluster)]) requests.length = 0;
  };
}
