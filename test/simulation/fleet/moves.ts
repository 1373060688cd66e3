import { MINUTE } from '../world/controls.ts';
import { FATE_KINDS } from './releases.ts';

const OPERATORS = [
  [5, 'widget'],
  [4, 'gear'],
  [2, 'probe'],
  [0.7, 'ledger'],
];
export const FATES = FATE_KINDS.map((kind) => [kind === 'fine' ? 10 : 1, kind]);

/** What a step can be, as `{ name: [weight, act] }`. */
export function movesIn({ sites, releases, clock, random, trace }, oracle) {
  const all = Object.values(sites);
  const upstreams = all.filter(({ name }) => all.some(({ after }) => after.includes(name)));
  const downstreams = all.filter(({ after }) => after.length > 0);
  const backups = new Map();
  const inMinutes = (...minutes) => clock.now() + random.pick(minutes) * MINUTE;
  const say = (site, what, until) => trace(`${site.name}: ${what}${until ? ` until ${new Date(until).toJSON()}` : ''}`);

  /** A push brings no new version, or one, or several of one operator, and perhaps some of a second. */
  function push() {
    for (let operators = random.pick([0, 1, 1, 1, 2]); operators > 0; operators--) {
      const name = random.weighted(OPERATORS);
      for (let versions = random.pick([1, 1, 1, 2, 3]); versions > 0; versions--)
        releases.addVersion(name, random.weighted(FATES), random.chance(0.45));
    }
    releases.push();
  }

  function cutOff() {
    const site = random.pick(upstreams);
    if (clock.now() < site.unreachable.until) return;
    site.unreachable = { from: clock.now(), until: inMinutes(1, 5, 20), everyone: random.chance(0.5) };
    say(site, 'unreachable', site.unreachable.until);
  }

  function stopPollers() {
    const site = random.pick(all);
    site.pollersDownUntil = inMinutes(5, 12, 30);
    say(site, 'no poller', site.pollersDownUntil);
  }

  function drain() {
    const site = random.pick(all);
    const until = inMinutes(0.5, 2, 4, 7, 20);
    const drained = random.chance(0.5) ? site.allOperators : [random.pick(site.allOperators)];
    for (const operator of drained) operator.drainedUntil = until;
    say(site, `${drained.map(({ name }) => name)} drained`, until);
  }

  /** A version that ran well crashes from its next pod on, for a cause in that cluster. */
  function breakOperator() {
    const site = random.pick(upstreams);
    const operator = random.pick(site.allOperators);
    operator.overrides.set(operator.truth?.version, 'crash');
    operator.drainedUntil = Math.max(operator.drainedUntil, inMinutes(0.2));
    say(site, `${operator.name} breaks`);
  }

  function repairOperators() {
    const site = random.pick(all);
    for (const { truth, overrides } of site.allOperators) if (truth?.crashes > 0) overrides.set(truth.version, 'ok');
    say(site, 'what crashed is repaired');
  }

  async function unsubscribe() {
    const site = random.pick(upstreams);
    const operator = random.pick(site.operators);
    say(site, `${operator.name} loses its Subscription`);
    if (operator.subscribed) await operator.unsubscribe();
  }

  /** The first cluster, or every upstream, is away while versions come, and so will start later in the channel. */
  async function missVersions() {
    const name = random.pick(['widget', 'gear']);
    for (const site of random.pick([[sites.dev], upstreams])) {
      const operator = site.operators.find((one) => one.name === name && one.subscribed);
      if (operator) say(site, `${name} loses its Subscription`);
      await operator?.unsubscribe();
    }
    for (const kind of [random.weighted(FATES), 'fine']) releases.addVersion(name, kind);
    releases.push();
  }

  async function subscribe() {
    for (const site of all)
      for (const operator of site.operators.filter(({ subscribed }) => !subscribed)) {
        say(site, `${operator.name} is installed anew`);
        await operator.subscribe();
      }
  }

  function backUpState() {
    for (const site of all) backups.set(site, { configMaps: site.copyState(), marks: oracle.recordedOn(site) });
  }

  function replaceState(from) {
    const site = random.pick(all);
    const { configMaps = [], marks = [] } = from.get(site) ?? {};
    say(site, configMaps.length > 0 ? 'state restored' : 'state deleted');
    oracle.stateReplaced(site, marks);
    return site.replaceState(configMaps);
  }

  /** People mostly approve what the upstream cluster has. */
  function approve(now) {
    const site = random.pick([...downstreams, sites.prod]);
    const release = random.chance(0.6) ? sites[site.after[0]].named() : random.pick(releases.all.slice(-3));
    return site.approve(release, now);
  }

  return {
    wait: [18, () => undefined],
    push: [4, push],
    withdraw: [0.4, releases.withdraw],
    cutOff: [0.5, cutOff],
    stopPollers: [0.7, stopPollers],
    drain: [1.2, drain],
    breakOperator: [0.4, breakOperator],
    repairOperators: [1, repairOperators],
    unsubscribe: [0.4, unsubscribe],
    missVersions: [0.4, missVersions],
    subscribe: [2.5, subscribe],
    backUpState: [0.8, backUpState],
    restoreState: [0.5, () => replaceState(backups)],
    deleteState: [0.4, () => replaceState(new Map())],
    approve: [0.8, () => approve(false)],
    approveNow: [0.4, () => approve(true)],
    revoke: [1.5, () => Promise.all(downstreams.map((site) => site.revoke()))],
  };
}
