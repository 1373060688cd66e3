import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellWord } from '../../../lib/domain/diagnosis/commands.ts';
import { condition, EARLIER, examine, NOW, object, unresolved, waiting } from './objects.ts';
import { BAD, GOOD, lock, ROLLED, SERVED, stuckUpgrade, UPGRADED } from './upgrade.ts';

const SUBSCRIPTION = 'subscription.operators.coreos.com/demo';
const RECONNECTED =
  "kubectl -n olm wait catalogsource/main '--for=jsonpath={.status.connectionState.lastObservedState}=READY' --timeout=10m";
const ANNOTATE = 'kubectl -n ops annotate operatorgroup/og --overwrite operatorframework.io/bundle-unpack-timeout';
const PAUSE = [`${ANNOTATE}=paused`, 'sleep 15'];

function ways(change, options = { served: SERVED }) {
  const [finding] = examine((world) => {
    stuckUpgrade(world);
    change?.(world);
  }, options);
  return { finding, ...Object.fromEntries(finding.recovery.map((way) => [way.way, way])) };
}

const unmet = (world) => {
  world.next.status = { phase: 'Pending', reason: 'RequirementsNotMet', lastTransitionTime: UPGRADED };
  world.deployment = null;
};

test('the way back pins the catalog, and removes the failed CSV without its Deployment', () => {
  const { finding, back } = ways();

  expect(finding.evidence.at(-1)).toContain(`from ${GOOD} to ${BAD} at ${ROLLED}: that brought demo.v2`);
  expect(back.commands).toEqual([
    `catalog-poller pin olm/main --to ${GOOD} --reason 'demo.v2 failed'`,
    RECONNECTED,
    'kubectl -n ops get csv/demo.v1',
    ...PAUSE,
    'kubectl -n ops delete csv/demo.v2 --cascade=orphan --ignore-not-found',
    `kubectl -n ops patch csv/demo.v1 --subresource=status --type=merge -p '{"status":{"phase":"Pending"}}'`,
    `kubectl -n ops patch ${SUBSCRIPTION} --subresource=status --type=merge -p '{"status":{"currentCSV":"demo.v1","installedCSV":"demo.v1"}}'`,
    `${ANNOTATE}-`,
    "kubectl -n ops wait csv/demo.v1 '--for=jsonpath={.status.phase}=Succeeded' --timeout=10m",
  ]);
  expect(back.interrupts).toMatch(/keeps running.*CRDs and their objects stay/);
});

test('the way forward approves the fix, and has fail-forward on only while it is needed', () => {
  const { forward } = ways(lock);

  expect(forward.commands).toEqual([
    `catalog-poller approve olm/main --now --reason 'demo.v2 failed' "\${FIXED:?}"`,
    'catalog-poller sync olm/main',
    RECONNECTED,
    `kubectl -n ops patch operatorgroup/og --type=merge -p '{"spec":{"upgradeStrategy":"TechPreviewUnsafeFailForward"}}'`,
    expect.stringMatching(/^for try in /),
    'kubectl -n ops wait csv/demo.v2 --for=delete --timeout=30m',
    `kubectl -n ops patch operatorgroup/og --type=merge -p '{"spec":{"upgradeStrategy":"Default"}}'`,
  ]);
  expect(forward.interrupts).toContain('CRDs and their objects stay');
});

/** Runs the loop of the way forward. Its kubectl gives the Subscription's currentCSV by the number of annotations so far. */
function annotationsUntilMoved(currentCsv) {
  const loop = ways().forward.commands.find((command) => command.startsWith('for '));
  const script = `n=0; sleep() { :; }; date() { echo now; }
    kubectl() { if [ "$3" = get ]; then ${currentCsv}; else n=$((n + 1)); echo "$*"; fi; }
    ${loop}`;
  return execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\n').filter(Boolean);
}

test('the way forward makes OLM resolve again until the Subscription has moved on', () => {
  expect(annotationsUntilMoved('[ $n -lt 3 ] && printf demo.v2 || printf demo.v2.1')).toEqual(
    Array(3).fill(`-n ops annotate ${SUBSCRIPTION} --overwrite catalog-poller/retried-at=now`),
  );
  expect(annotationsUntilMoved('printf demo.v3')).toEqual([]);
});

test('a failed request does not end that loop, and 60 tries do', () => {
  expect(annotationsUntilMoved('return 1')).toHaveLength(60);
});

/** demo.v1 has Succeeded and now crashes. OLM checked demo.v2 before the plan had made it an owner of the account. */
function fixWaits(world) {
  stuckUpgrade(world);
  world.csv.status = { phase: 'Installing', reason: 'InstallWaiting', lastTransitionTime: UPGRADED };
  world.deployment.metadata.ownerReferences = [{ kind: 'ClusterServiceVersion', name: 'demo.v1' }];
  world.pod.status = waiting('CrashLoopBackOff');
  const message = 'Service account is owned by another ClusterServiceVersion';
  world.next.status = {
    phase: 'Pending',
    reason: 'RequirementsNotMet',
    lastTransitionTime: UPGRADED,
    requirementStatus: [{ kind: 'ServiceAccount', name: 'demo', status: 'PresentNotSatisfied', message }],
  };
}

test.each(['RequirementsNotMet', 'RequirementsUnknown'])(
  'a fix that waits with %s for a crashing version needs only fail-forward',
  (reason) => {
    const findings = examine((world) => {
      fixWaits(world);
      world.next.status.reason = reason;
    });
    expect(findings).toMatchObject([{ code: 'operator-crashed', recovery: [{ way: 'forward' }] }]);
    const [{ summary, commands }] = findings[0].recovery;
    expect(summary).toContain("OLM won't start demo.v2 while demo.v1 is unhealthy");
    expect(summary).not.toContain('publish');
    expect(commands).toEqual([
      `kubectl -n ops patch operatorgroup/og --type=merge -p '{"spec":{"upgradeStrategy":"TechPreviewUnsafeFailForward"}}'`,
      'kubectl -n ops wait csv/demo.v1 --for=delete --timeout=30m',
      `kubectl -n ops patch operatorgroup/og --type=merge -p '{"spec":{"upgradeStrategy":"Default"}}'`,
    ]);
  },
);

test.each([
  [
    'the crashing version declines it',
    ({ next }) => Object.assign(next.status, { reason: 'OperatorConditionNotUpgradeable' }),
  ],
  ['its plan has failed', ({ plan }) => Object.assign(plan.status, { phase: 'Failed' })],
  [
    'the cluster is too old for it',
    ({ next }) => next.status.requirementStatus.push({ message: 'minKubeVersion (1.40.0) > server version (1.34.3)' }),
  ],
])('fail-forward is not offered for a waiting fix if %s', (_, change) => {
  const findings = examine((world) => {
    fixWaits(world);
    change(world);
  });
  expect(findings.find(({ code }) => code === 'operator-crashed').recovery).toEqual([]);
});

const BLAMED = condition(
  'ResolutionFailed',
  'ConstraintsNotSatisfiable',
  'constraints not satisfiable: clusterserviceversion demo.v1 exists and is not referenced by a subscription',
);

test('a failure that blames a deleted CSV is stale, unless files may have left the CSV out', () => {
  const deleted = (world) => unresolved(world, BLAMED);
  expect(examine(deleted)).toMatchObject([
    {
      code: 'stale-resolution',
      remedy: expect.stringMatching(/annotate \S+demo --overwrite catalog-poller\/retried-at=/),
    },
  ]);
  expect(examine(deleted, { dump: true })).toMatchObject([{ code: 'cause-unknown' }]);
});

test('a deleted CSV is not said to be in the way', () => {
  const findings = examine((world) => {
    Object.assign(world, { csv: null, deployment: null, set: null, pod: null });
    Object.assign(world.subscription.status, { state: 'UpgradePending', lastUpdated: NOW, conditions: [BLAMED] });
  });
  expect(findings).toMatchObject([{ message: expect.not.stringContaining('in the way') }]);
});

test('a pin is lifted only after the fix is approved', () => {
  const { forward } = ways((world) => {
    lock(world);
    world.catalog.metadata.annotations['catalog-poller/pinned'] = JSON.stringify({ original: 'a', pinned: 'b' });
  });
  expect(forward.commands.slice(0, 3).map((command) => command.split(' ')[1])).toEqual(['approve', 'unpin', 'sync']);
});

test('fail-forward that is on stays on, and the way back removes every failed version', () => {
  const { back, forward } = ways((world) => {
    world.group.spec = { upgradeStrategy: 'TechPreviewUnsafeFailForward' };
    world.next.spec.replaces = 'demo.v1.5';
    world.between = object('ClusterServiceVersion', 'ops/demo.v1.5', {
      metadata: { creationTimestamp: UPGRADED },
      spec: { replaces: 'demo.v1' },
      status: { phase: 'Replacing' },
    });
  });
  expect(forward.commands.join()).not.toContain('operatorgroup');
  expect(back.commands).toContain(
    'kubectl -n ops delete csv/demo.v1.5 csv/demo.v2 --cascade=orphan --ignore-not-found',
  );
});

test('a Deployment that only the failed version has is deleted on the way back', () => {
  const { back } = ways(({ next }) => next.spec.install.spec.deployments.push({ name: 'extra' }));
  expect(back.commands).toContain('kubectl -n ops delete deployment extra --ignore-not-found');
});

test('a CSV that never times out is reinstalled, and the settings that are set aside come back', () => {
  const { forward } = ways((world) => {
    unmet(world);
    world.subscription.spec.startingCSV = "v1'; x";
    world.group.metadata.annotations = { 'operatorframework.io/bundle-unpack-timeout': '20m' };
  });
  expect(forward.commands.slice(1)).toEqual([
    ...PAUSE,
    `kubectl -n ops patch ${SUBSCRIPTION} --type=merge -p '{"spec":{"startingCSV":null}}'`,
    'kubectl -n ops delete csv/demo.v1 csv/demo.v2 --cascade=orphan --ignore-not-found',
    `kubectl -n ops patch ${SUBSCRIPTION} --subresource=status --type=merge -p '{"status":{"currentCSV":null,"installedCSV":null,"state":null}}'`,
    `${ANNOTATE}=20m`,
    `kubectl -n ops wait ${SUBSCRIPTION} '--for=jsonpath={.status.state}=AtLatestKnown' --timeout=10m`,
    `kubectl -n ops patch ${SUBSCRIPTION} --type=merge -p '{"spec":{"startingCSV":"v1'\\''; x"}}'`,
  ]);
});

test.each([
  ['there is no record', undefined, {}],
  ['it reads files', undefined, { dump: true }],
  [
    'the upgrade came long after the roll',
    undefined,
    { served: [SERVED[0], { digest: BAD, from: '2029-12-31T12:00:00Z' }] },
  ],
  [
    'OLM writes spec.image',
    ({ catalog }) => Object.assign(catalog.metadata, { annotations: { 'olm.catalogImageTemplate': 'a' } }),
    { served: SERVED },
  ],
])('manual approval stands in for a pin when %s', (_, change, options) => {
  const { back } = ways(change, options);
  expect(back.commands[0]).toBe(
    `kubectl -n ops patch ${SUBSCRIPTION} --type=merge -p '{"spec":{"installPlanApproval":"Manual"}}'`,
  );
  expect(back.interrupts).toContain('back to Automatic');
});

test('after a further roll, the pin is still to what served before the upgrade', () => {
  const { back } = ways(undefined, { served: [...SERVED, { digest: `sha256:${'c'.repeat(64)}`, from: NOW }] });
  expect(back.commands[0]).toContain(GOOD);
});

test('with the earlier CSV gone, only a recent roll makes it a failed upgrade', () => {
  const gone = (world) => {
    world.csv = null;
    world.subscription.status.conditions = [];
  };
  expect(ways(gone).back.summary).toContain('afresh');
  expect(ways(gone, {}).finding.recovery).toEqual([]);
  expect(ways(gone, { served: SERVED, now: '2030-01-03T00:00:00Z' }).finding.recovery).toEqual([]);
});

test('a plan that failed before its CSV leaves only the Subscription to put back', () => {
  const { finding, back } = ways((world) => {
    Object.assign(world, { next: null, deployment: null });
    world.csv.status = { phase: 'Succeeded' };
    Object.assign(world.subscription.status, { state: 'UpgradePending', installedCSV: 'demo.v1', conditions: [] });
    world.plan.metadata.creationTimestamp = UPGRADED;
    world.plan.status = { phase: 'Failed', message: 'error validating existing CRs against new CRD' };
  });
  expect(finding.code).toBe('unsafe-crd-upgrade');
  expect(finding.remedy).not.toContain('delete the Subscription');
  expect(back.commands.join()).not.toContain('delete');
  expect(back.commands.join()).toContain('"currentCSV":"demo.v1"');
});

test('a plan that failed after its CSV explains the clash between the two CSVs', () => {
  const findings = examine((world) => {
    stuckUpgrade(world);
    unmet(world);
    world.plan.spec.clusterServiceVersionNames = ['demo.v2'];
    world.plan.status = { phase: 'Failed', message: 'error validating existing CRs against new CRD' };
  });
  expect(findings).toMatchObject([{ code: 'unsafe-crd-upgrade', recovery: [{ way: 'back' }, { way: 'forward' }] }]);
});

test('a failed plan is no finding once its Subscription has gone back', () => {
  const findings = examine(({ plan, subscription }) => {
    plan.spec.clusterServiceVersionNames = ['demo.v2'];
    plan.status = { phase: 'Failed', message: 'error validating existing CRs against new CRD' };
    subscription.status.conditions = [condition('InstallPlanFailed', 'InstallComponentFailed')];
  });
  expect(findings).toEqual([]);
});

test.each([
  ['has only just begun', (world) => Object.assign(world.pod, { status: waiting('ContainerCreating') })],
  [
    'the running version declines',
    (world) => {
      unmet(world);
      world.next.status.reason = 'OperatorConditionNotUpgradeable';
    },
  ],
  ['names an object like a flag', ({ next }) => next.spec.install.spec.deployments.push({ name: '--all' })],
])('there are no commands for an upgrade that %s', (_, change) => {
  expect(ways(change, { served: SERVED, now: UPGRADED }).finding.recovery).toEqual([]);
});

const crashed = { terminated: { exitCode: 1 } };
test.each([
  [waiting('ErrImagePull').containerStatuses[0], "its image can't be pulled"],
  [{ name: 'main', state: crashed }, 'its pod crashes'],
  [{ name: 'main', state: { running: {} }, lastState: crashed }, 'its pod crashes'],
])('in its first seconds, %j comes before a catalog that OLM has yet to reach', (container, cause) => {
  const { finding } = ways(
    ({ pod, catalog, catalogPod }) => {
      pod.status = { phase: 'Running', containerStatuses: [container] };
      catalog.status.connectionState.lastObservedState = 'CONNECTING';
      catalogPod.status.conditions[0].lastTransitionTime = ROLLED;
    },
    { now: UPGRADED, focus: { namespaces: ['ops'], name: 'demo' } },
  );
  expect(finding).toMatchObject({ severity: 'error', message: `The operator demo.v2 can't run, because ${cause}.` });
});

test('a new pod that is Ready between its crashes is a warning, until it has run for a while', () => {
  const flapping = (now, restartCount = 2) =>
    examine(
      ({ pod }) => {
        pod.metadata.creationTimestamp = ROLLED;
        const lastState = { terminated: { exitCode: 1, finishedAt: UPGRADED } };
        pod.status.containerStatuses = [{ name: 'main', ready: true, restartCount, lastState }];
      },
      { now },
    );
  expect(flapping(UPGRADED)).toMatchObject([{ code: 'operator-crashed', severity: 'warning' }]);
  expect(flapping(UPGRADED, 1)).toEqual([]);
  expect(flapping('2030-01-01T00:35:00Z')).toEqual([]);
});

test("the log to read is the crashing pod's, not the working one's", () => {
  const { finding } = ways(({ pod }) => Object.assign(pod, { status: waiting('CrashLoopBackOff') }));
  expect(finding.remedy).toContain('-n ops logs demo-5d8f-0 --previous');
});

test('a shell reads each quoted word back as it was', () => {
  const words = ['', 'a b', "it's", '$(x)', '`x`', '~', '*', '{a,b}', '"', '\\', '!x', 'a\nb', '=a', '#'];
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

const LACKS = {
  package: 'no operators found in package demo in the catalog referenced by subscription demo',
  channel: 'no operators found in channel stable of package demo in the catalog referenced by subscription demo',
};

function lacking(what, metadata, options = { served: SERVED }) {
  return examine(({ subscription, csv }) => {
    subscription.spec.channel = 'stable';
    subscription.status.conditions = [condition('ResolutionFailed', 'ConstraintsNotSatisfiable', LACKS[what])];
    Object.assign(subscription.metadata, metadata);
    const properties = [{ type: 'olm.package', value: { packageName: 'demo', version: '1.0.0' } }];
    csv.metadata.annotations = { 'operatorframework.io/properties': JSON.stringify({ properties }) };
  }, options)[0];
}
const edited = (time, field = 'f:channel') => ({
  generation: 2,
  managedFields: [
    { time: EARLIER, fieldsV1: { 'f:spec': { 'f:name': {} } } },
    { time, fieldsV1: { 'f:spec': { [field]: {} } } },
  ],
});

test.each([
  ['package', { generation: 1 }],
  ['package', edited('2030-01-01T00:10:00Z')],
  ['channel', { generation: 1 }],
  ['channel', edited(NOW, 'f:config')],
])('the roll that dropped a %s is blamed, and the name is not', (what, metadata) => {
  const { message, remedy, recovery } = lacking(what, metadata);
  expect(message).toContain(`last roll has dropped the ${what}`);
  expect(remedy).not.toContain('Correct');
  expect(recovery).toMatchObject([{ way: 'back', commands: [expect.stringContaining(`--to ${GOOD}`), RECONNECTED] }]);
});

test('with no record, the catalog is still blamed for a name that has worked', () => {
  expect(lacking('package', { generation: 1 }, {})).toMatchObject({
    message: expect.stringMatching(/^The catalog has dropped the package demo,/),
    recovery: [],
  });
});

test('after several rolls the last is not singled out, and the digest that had it is named', () => {
  const served = [...SERVED, { digest: `sha256:${'c'.repeat(64)}`, from: NOW }];
  const { message, recovery } = lacking('package', { generation: 1 }, { served });
  expect(message).not.toContain('last roll');
  expect(recovery[0].summary).toContain(GOOD);
});

test('a channel that was edited after the roll is to be corrected, and one edited before it may be either', () => {
  expect(lacking('channel', edited(NOW))).toMatchObject({ remedy: expect.stringMatching(/^Correct/), recovery: [] });
  expect(lacking('channel', edited('2030-01-01T00:10:00Z')).remedy).toMatch(/may have caused this.*Correct/);
});

test('a right package in a catalog that was changed since points to spec.source', () => {
  expect(lacking('package', edited(NOW, 'f:source'))).toMatchObject({
    remedy: expect.stringContaining('spec.source'),
    recovery: [],
  });
});
