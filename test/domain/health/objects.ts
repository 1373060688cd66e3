// Objects of the namespace n, with times given in minutes before now.

import { operatorPlan } from '../../../lib/domain/approval/plan.ts';
import { SCHEMAS } from '../../../lib/domain/diagnosis/objects.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';
import { operatorPod } from '../../../lib/domain/health/details.ts';
import { operatorsIn } from '../../../lib/domain/health/subscription.ts';

export const NOW = Date.parse('2030-01-01T12:00:00Z');
export const at = (minutes) => NOW - minutes * 60_000;
export const ago = (minutes) => new Date(at(minutes)).toISOString();
export const period = (from, until) => ({ from: at(from), until: at(until) });

export const step = (phase, reason, minutes) => ({ phase, reason, lastTransitionTime: ago(minutes) });
export const ran = (minutes) => step('Succeeded', 'InstallSucceeded', minutes);
export const fell = (minutes) => step('Failed', 'ComponentUnhealthy', minutes);
export const waiting = (minutes) => step('Installing', 'InstallWaiting', minutes);
export const timedOut = (minutes) => step('Failed', 'InstallCheckFailed', minutes);
export const replacing = (minutes) => step('Replacing', 'BeingReplaced', minutes);

/** Its status is the last of its history. */
export const csv = (name, history, replaces, { created = history[0].lastTransitionTime, ...status } = {}) =>
  SCHEMAS.ClusterServiceVersion.parse({
    metadata: { namespace: 'n', name, creationTimestamp: created },
    spec: {
      replaces,
      version: name.split('.v')[1],
      install: { spec: { deployments: [{ name: name.split('.')[0] }] } },
    },
    status: { ...history.at(-1), conditions: history, ...status },
  });

export const subscription = (name, status = {}, source = 'main') =>
  SCHEMAS.Subscription.parse({
    metadata: { namespace: 'n', name, creationTimestamp: ago(1) },
    spec: { name, source },
    status: { state: 'AtLatestKnown', currentCSV: `${name}.v1`, installedCSV: `${name}.v1`, ...status },
  });

export const condition = (type, more) => ({ conditions: [{ type, status: 'True', ...more }] });

/** A pod of the Deployment a. Its container last exited `crashed` minutes ago, after it had run for `lived`. */
export function pod({
  created = 600,
  restarts = 0,
  crashed,
  lived = 1,
  exit,
  backOff,
  ready,
  of,
  set = 'a-1',
  ...more
} = {}) {
  const terminated =
    restarts > 0 ? { exitCode: 1, startedAt: ago(crashed + lived), finishedAt: ago(crashed), ...exit } : null;
  const state = backOff ? { waiting: { reason: 'CrashLoopBackOff' } } : {};
  return operatorPod.parse({
    metadata: {
      ...{ namespace: 'n', name: `${set}-x`, creationTimestamp: ago(created), ...more },
      ownerReferences: [{ kind: 'ReplicaSet', name: set }],
    },
    spec: { containers: [{ env: of && [{ name: 'OPERATOR_CONDITION_NAME', value: of }] }] },
    status: {
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: ago(crashed ?? created) }],
      containerStatuses: [{ name: 'manager', restartCount: restarts, state, lastState: { terminated } }],
    },
  });
}

export const plan = (name, replaces, { phase = 'Complete', created = 100, steps } = {}) =>
  operatorPlan.parse({
    metadata: { name: `install-${name}`, creationTimestamp: ago(created) },
    spec: { clusterServiceVersionNames: [name] },
    status: { phase, plan: steps, bundleLookups: [{ identifier: name, replaces, path: 'example.com/a@sha256:ab12' }] },
  });

export const snapshotOf = (objects) => new ObjectSnapshot(objects, { now: NOW, covers: () => true });

/** The details are those of the operator a. */
export const judged = (objects, details) =>
  operatorsIn(snapshotOf(objects), details && new Map([['n/a', { pods: [], plans: [], ...details }]]));
