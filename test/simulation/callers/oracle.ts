import { MINUTE, ROLL_AFTER_MINUTES, windowIsOpen } from '../world/controls.ts';
import { digestIn, NAMESPACE, STATE_NAMESPACE, stateOf } from '../world/objects.ts';
import { controlsIn, SOAK } from './config.ts';
import { CATALOG, UPSTREAMS } from './world.ts';

const AFTER = UPSTREAMS.map((site) => `after ${site}`);
const WAITS = ['gate', ...AFTER, 'window', 'delay'];
const HOLDS = ['config hold', 'catalog hold', 'cluster hold'];
/** The controls that each cause of a change may pass. None passes the mode. */
const PASSES = {
  pin: [...WAITS, ...HOLDS, 'rollback'],
  rollback: [...WAITS, 'rollback'],
  emergency: WAITS,
  approval: ['gate'],
  roll: [],
};
/** These are in the cluster, and no config file has a say in them. */
const ALWAYS = ['catalog hold', 'cluster hold', 'rollback'];
/** A poller may see a pod serve just before the Service does. */
const SERVICE_LAG = 2000;

/**
 * Judges each change of prod's spec by the controls that the team has put in force, whoever makes the change. It knows
 * them from the daemon's config file, and never from what the product recorded.
 */
export function createCallersOracle(world) {
  const { sites, images, pushes, clock, count } = world;
  const { prod } = sites;
  const violations = [];
  /** The controls of the daemon's last pass without faults, less any that a later file of the daemon lacked. */
  let inForce = [];
  /** The controls that this pass lifts, until an Event says that it has. */
  let unannounced = [];
  /** When each cluster first served each version, by `${cluster} ${version}`. */
  const firstServed = new Map();
  /** When prod's spec last got each version. */
  const namedAt = new Map([[pushes[0].traits.version, 0]]);
  /** The versions that prod's state should know as rolled back. */
  let rolledBack = new Set();
  /** The approval whose emergency digest is in the spec. */
  let emergency = null;

  function violate(what) {
    if (violations.includes(what)) return;
    violations.push(what);
    world.trace(`VIOLATION ${what}`);
  }

  world.ticked = (site) => {
    for (const version of site.cluster.probe(NAMESPACE, CATALOG)) {
      if (!firstServed.has(`${site.name} ${version}`)) firstServed.set(`${site.name} ${version}`, clock.now());
      if (site === prod && !namedAt.has(version)) violate(`prod serves ${version}, which its spec has never named`);
    }
  };
  for (const site of Object.values(sites)) world.ticked(site);

  const approvalNow = () => JSON.parse(prod.annotation('approval') ?? '{}');
  const isNew = (content) => content !== images.named(prod.digest());
  const hasSoaked = (site, { version }) => clock.now() - firstServed.get(`${site} ${version}`) >= SOAK - SERVICE_LAG;

  /** Whether each control forbids the content now, for a pass that began at `since`. */
  const FORBIDS = {
    mode: () => true,
    gate: isNew,
    window: (_, since) => !windowIsOpen(since) && !windowIsOpen(clock.now()),
    delay: ({ firstPushedAt }) => clock.now() < firstPushedAt + ROLL_AFTER_MINUTES * MINUTE,
    'config hold': () => true,
    'catalog hold': () => prod.annotation('hold') !== undefined,
    'cluster hold': () => Boolean(prod.cluster.get('configmaps', STATE_NAMESPACE, 'cluster-hold')),
    rollback(content) {
      const { digest, at } = approvalNow();
      const approvedAgain = images.named(digest) === content && Date.parse(at) > namedAt.get(content.version);
      return rolledBack.has(content.version) && !approvedAgain;
    },
    ...Object.fromEntries(
      UPSTREAMS.map((site) => [`after ${site}`, (content) => isNew(content) && !hasSoaked(site, content)]),
    ),
  };
  const forbidding = ({ file, startedAt }, content) =>
    [...new Set([...inForce, ...controlsIn(file), ...ALWAYS])].filter((one) => FORBIDS[one](content, startedAt));

  function causeOf(image) {
    if (JSON.parse(prod.annotation('pinned') ?? '{}').pinned === image) return 'pin';
    const couldRollBack = images.named(prod.digest()).behaviour && namedAt.has(images.named(image).version);
    // The tag or an approval may lead there too, so the poller's word says which rules to judge it by.
    if (couldRollBack && stateOf(prod.cluster, CATALOG)?.roll?.provenance.cause === 'rollback') return 'rollback';
    const { digest, now } = approvalNow();
    if (images.named(digest) !== images.named(image)) return 'roll';
    return now ? 'emergency' : 'approval';
  }

  const fixStands = () => emergency !== null && emergency.at === approvalNow().at;
  const isPushedSince = ({ at }, digest) => pushes.some((push) => push.digest === digest && push.at > Date.parse(at));

  return {
    violations,
    violate,
    /** What prod's state knows, for a backup. */
    knowledge: () => new Set(rolledBack),
    stateReplaced(knowledge) {
      // Content that a person has let serve again since the backup is no longer forbidden.
      rolledBack = new Set([...knowledge].filter((version) => rolledBack.has(version)));
    },
    passesBegin(callers) {
      const daemon = callers.find(({ name }) => name === 'daemon');
      const kept = daemon ? controlsIn(daemon.file) : inForce;
      unannounced = inForce.filter((control) => !kept.includes(control));
      inForce = inForce.filter((control) => kept.includes(control));
    },
    event({ reason }) {
      if (reason !== 'ControlsChanged') return;
      for (const control of unannounced) count(`announced end of ${control}`);
      unannounced = [];
    },
    /** Only for passes that met no fault. */
    passesEnded(callers) {
      if (unannounced.length > 0) violate(`the daemon lifted ${unannounced.join(' and ')} with no Event`);
      const [caller, other] = callers;
      if (other) return;
      if (caller.name === 'daemon') inForce = controlsIn(caller.file);
      const tagged = images.named(pushes.at(-1).digest);
      if (!isNew(tagged) || prod.annotation('pinned')) return;
      const [control, ...others] = forbidding(caller, tagged);
      if (!control && fixStands()) count('emergency fix kept');
      if (!control || others.some((one) => !AFTER.includes(one)) || controlsIn(caller.file).includes(control)) return;
      count(`held only by ${control}`);
      count(`${caller.name} held by a control that its config lacks`);
      if (control === 'rollback') count(`${caller.name} held by a rollback`);
    },
    /** Just before a write of the spec is applied. */
    commit({ site, body, poller: caller }) {
      if (
        site !== 'prod' ||
        ![undefined, prod.catalog().metadata.resourceVersion].includes(body.metadata?.resourceVersion)
      )
        return;
      const { image } = body.spec;
      const [from, to] = [prod.digest(), image].map((one) => images.named(one));
      const cause = causeOf(image);
      count(`change by ${caller.name}`);
      count(`change: ${cause}`);
      for (const control of forbidding(caller, to)) {
        if (PASSES[cause].includes(control)) count(`${cause} past ${HOLDS.includes(control) ? 'a hold' : 'a control'}`);
        else violate(`${caller.name} gave prod ${to.version} (${cause}) despite ${control}`);
      }
      if (cause === 'roll' && fixStands()) {
        if (isPushedSince(emergency, digestIn(image))) count('emergency fix replaced by a later push');
        else violate(`${caller.name} replaced the emergency fix ${from.version} with the earlier push ${to.version}`);
      }
      emergency = cause === 'emergency' ? approvalNow() : null;
      if (cause === 'rollback') rolledBack.add(from.version);
      rolledBack.delete(to.version);
      namedAt.set(to.version, clock.now());
    },
  };
}
