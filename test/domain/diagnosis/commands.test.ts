import { expect, test } from 'vitest';
import { diagnose } from '../../../lib/domain/diagnosis/diagnose.ts';
import { SCHEMAS } from '../../../lib/domain/diagnosis/objects.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';
import { condition, healthy, NOW, objectsOf, unpackJob, unresolved } from './objects.ts';

function remedies(change) {
  const world = healthy();
  change(world);
  const aim = { kubectl: ['--context=east'], poller: ['--context=east'] };
  const objects = objectsOf(world).map((one) => SCHEMAS[one.kind].parse(one));
  const snapshot = new ObjectSnapshot(objects, { now: Date.parse(NOW), covers: () => true, aim });
  return diagnose(snapshot, { namespaces: [] })
    .findings.map(({ remedy }) => remedy)
    .join('\n');
}
const awaitsApproval =
  (name) =>
  ({ plan, subscription }) => {
    Object.assign(plan, { spec: {}, status: { phase: 'RequiresApproval' } });
    plan.metadata.name = name;
    subscription.status.installPlanRef = { name };
  };
const failsToUnpack = (reason, name) => (world) => {
  unresolved(world, condition('BundleUnpackFailed', 'BundleUnpackFailed', reason));
  world.job = unpackJob(reason, { name });
  world.subscription.metadata.name = name;
};
const orphaned = (world) => {
  const { csv } = world;
  const message = `constraints not satisfiable: clusterserviceversion ${csv.metadata.name} exists and is not referenced by a subscription`;
  unresolved(world, condition('ResolutionFailed', 'ConstraintsNotSatisfiable', message));
  world.csv = csv;
};

test.each([
  ['kubectl --context=east -n ops patch installplan/install-1 ', awaitsApproval('install-1')],
  ['patch installplan/PLAN ', awaitsApproval('--all')],
  ['kubectl --context=east -n ops delete csv demo', orphaned],
  ["kubectl --context=east -n olm logs 'job/a;b'", failsToUnpack('BackoffLimitExceeded', 'a;b')],
  ['unpack --for-subscription NAME -n ops --context=east', failsToUnpack('DeadlineExceeded', 'a;b')],
  ['`catalog-poller doctor --fix --context=east`', failsToUnpack('DeadlineExceeded', 'a;b')],
  [
    'catalog-poller adopt olm/main --context=east',
    ({ catalog }) => Object.assign(catalog.spec, { updateStrategy: { registryPoll: { interval: '0s' } } }),
  ],
])('a command names its cluster, and a name stays a name: %s', (command, change) => {
  expect(remedies(change)).toContain(command);
});
