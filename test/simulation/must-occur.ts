import { CALLERS } from './callers/callers.ts';
import { CONTROLS } from './invariants/permission.ts';
import { FAULT_KINDS } from './world/faults.ts';

const STRATEGIES = ['surge', 'olm', 'recreate'];
const MID_ROLL = [
  'push',
  'editSpec',
  'changeImage',
  'recreate',
  'pin',
  'hold',
  'holdUntil',
  'holdCluster',
  'subscribe',
];

/** A run that met none of one of these has not shown that the poller survives it. */
export const MUST_OCCUR = [
  ...FAULT_KINDS,
  ...MID_ROLL.map((kind) => `mid-roll ${kind}`),
  'A to B to A',
  'digest deleted',
  "OLM's update pod mid-roll",
  'process death',
  'three pollers at once',
  'promotion',
  'crash after confirmation',
  'old pod put back',
  ...STRATEGIES.flatMap((strategy) => [`roll by ${strategy}`, `held by a control, with ${strategy}`]),
  // A pinned catalog is skipped, not held.
  ...Object.keys(CONTROLS).flatMap((control) => (control === 'a pin' ? [] : `held by ${control}`)),
  'a hold annotation came after the last read',
  'a cluster hold came after the last read',
  'roll through the manual gate, approved',
  'roll through the impact gate, approved',
  'roll through the impact gate, harmless',
  'roll in a window',
  'roll after a delay',
  'roll after a hold in the config expired',
  'Ready candidate discarded',
  'candidate kept while Subscriptions failed',
  'roll repeated beside its Terminating candidate',
  'record of a roll',
  'episode closed by a pin',
  'pinned at rest',
  'full history',
];

/** What even a short run with locked catalogs must meet. */
export const LOCK_ESSENTIALS = [
  ...['roll', 'approval', 'emergency', 'rollback'].map((cause) => `locked roll: ${cause}`),
  'delivery of a digest that the tag has left: approval',
  'takeover',
  'restart with a held tag',
  'put-back',
  'process death',
  'three pollers at once',
];

/** And a long one. */
export const MUST_OCCUR_LOCKED = [
  ...LOCK_ESSENTIALS,
  'locked roll: pin',
  'delivery of a digest that the tag has left: roll',
  ...['push', 'editSpec', 'recreate', 'pin', 'hold', 'restart', 'deletePod', 'putBack'].map(
    (kind) => `mid-roll ${kind}`,
  ),
  'restart with a broken tag',
  'A to B to A',
  'digest deleted',
  'write with its answer lost',
  'a cluster hold came after the last read',
  'roll through the manual gate, approved',
  'roll through the impact gate, harmless',
  'roll in a window',
  'roll after a delay',
];

/** What even a short run of a fleet must meet. */
export const FLEET_ESSENTIALS = [
  ...['a soak', 'a failure upstream', 'an untested version'].map((cause) => `held by ${cause}`),
  ...['drain', 'stopPollers'].map((move) => `move ${move}`),
  'install: proven version',
  'promotion to staging',
  'promotion to prod',
  'promotion of a digest that the tag has left',
  ...['on a first cluster', 'proven version', 'several operators'].map((kind) => `plan approval: ${kind}`),
  ...['after', 'consent'].map((check) => `plan held by ${check}`),
  'plan deletion',
  'process death',
  'arrival check',
];

/** And a long one. */
export const MUST_OCCUR_FLEET = [
  ...FLEET_ESSENTIALS,
  ...['step on the way', 'untested but approved', 'approved with --now', 'neighbour with an approval'].map(
    (kind) => `plan approval: ${kind}`,
  ),
  ...['it was not the newest', 'the catalog no longer offered it', 'it lacked evidence'].map(
    (why) => `plan deletion: ${why}`,
  ),
  ...['hold', 'up-to', 'timing'].map((check) => `plan held by ${check}`),
  ...['at once', 'late', 'one time', 'periodically', 'on one cluster'].map((how) => `version that crashes ${how}`),
  ...['withdraw', 'breakOperator', 'unsubscribe', 'missVersions', 'restoreState', 'deleteState'].map(
    (move) => `move ${move}`,
  ),
  ...['step on the way', 'untested but approved', 'approved with --now'].map((kind) => `install: ${kind}`),
  ...['a drain', 'a soak began again', 'a failure ended'].map((what) => `install after ${what}`),
  'held by an upstream that could not be read',
  'two pollers at once',
  'write with its answer lost',
];

/** What a run of ClusterCatalogs must meet. */
export const MUST_OCCUR_V1 = [
  ...['tagged', 'locked', 'gated'].flatMap((name) =>
    ['rolled', 'held', 'unpack-failed'].map((end) => `${name} ${end}`),
  ),
  ...['unlabelled', 'unparsable'].map((quality) => `lock kept from a tag that is ${quality}`),
  'controls recorded',
  'spec put back',
  'lost race',
  'restart of catalogd',
  'process death',
  'two pollers at once',
  'write with its answer lost',
  'calm',
];

/** What even a short run of callers with different configs and rights must meet. */
export const CALLER_ESSENTIALS = [
  ...Object.keys(CALLERS).map((caller) => `${caller} held by a control that its config lacks`),
  ...['gate', 'after staging-a', 'window', 'delay', 'config hold', 'cluster hold', 'rollback'].map(
    (control) => `held only by ${control}`,
  ),
  ...['roll', 'approval', 'emergency', 'rollback'].map((cause) => `change: ${cause}`),
  ...['deleteState', 'restoreState', 'renameCluster'].map((move) => `move ${move}`),
  'emergency fix kept',
  'arrival check',
];

/** And a long one. */
export const MUST_OCCUR_CALLERS = [
  ...CALLER_ESSENTIALS,
  // An administrator of only the catalog's namespace can't read the state, and so never rolls.
  ...Object.keys(CALLERS).flatMap((caller) => (caller === 'namespace-admin' ? [] : `change by ${caller}`)),
  ...['after staging-b', 'mode', 'catalog hold'].map((control) => `held only by ${control}`),
  'no-nodes held by a rollback',
  'announced end of after staging-b',
  'emergency fix replaced by a later push',
  'pin past a hold',
  'two callers at once',
  'process death',
  'write with its answer lost',
];
