import { expect, test } from 'vitest';
import { codesOf, condition, EARLIER, event, examine, NOW, object, ownedPod, unresolved, waiting } from './objects.ts';

const down = (change) => (world) => {
  world.catalog.status.connectionState.lastObservedState = 'TRANSIENT_FAILURE';
  change(world);
};
const podIs = (status, probe) =>
  down((world) => {
    world.catalogPod.status = status;
    world.event = probe && event(world.catalogPod, 'Unhealthy', `${probe} probe failed: timeout`);
  });
const exited = (terminated, name = 'registry-server') =>
  waiting('CrashLoopBackOff', '', { name, lastState: { terminated } });
const crashed = (message, name) => podIs(exited({ exitCode: 1, message }, name));
const refused = (why, grpcPodConfig) => (world) => {
  world.catalogPod = null;
  world.catalog.spec.grpcPodConfig = grpcPodConfig;
  world.catalog.status = {
    reason: 'RegistryServerError',
    message: `error creating new pod: main-: pods "main-" is forbidden: ${why}`,
  };
};
const failing = (message) => condition('ResolutionFailed', 'ErrorPreventedResolution', message);

// The headline, the remedy, whether an earlier image would help, and the fault.
test.each([
  ['Pod Security', 'securityContextConfig to restricted', false, refused('violates PodSecurity "restricted:v1.30"')],
  [
    'Pod Security',
    'set-workload-user-id',
    false,
    refused('violates PodSecurity', { securityContextConfig: 'restricted' }),
  ],
  [
    'SecurityContextConstraints',
    'service account main',
    false,
    refused('unable to validate against any security context constraint'),
  ],
  ['ResourceQuota', 'Raise the quota', false, refused('exceeded quota: pods')],
  ['ResourceQuota', 'Add a LimitRange', false, refused('failed quota: q: must specify limits.cpu')],
  ['admission webhook', 'Exempt', false, refused('admission webhook "p.example.com" denied the request')],
  [
    'runs as root',
    'USER 1001',
    false,
    podIs(waiting('CreateContainerConfigError', 'container has runAsNonRoot and image will run as root')),
  ],
  ["can't write", 'legacy', false, crashed('Error: open db-42: permission denied')],
  ["can't write", 'legacy', false, crashed('mkdir: /tmp/db: Permission denied')],
  ['ResourceQuota', 'Lower the minimum', false, refused('minimum cpu usage per Container is 50m, but request is 10m')],
  ['crashes', 'a probe may be killing', true, podIs(exited({ exitCode: 137 }))],
  ['architecture', 'nodeSelector', true, crashed('exec /bin/opm: exec format error')],
  ['architecture', 'nodeSelector', true, crashed('exec container process `/bin/opm`: Exec format error')],
  ['no server', 'extractContent', true, podIs(waiting('CreateContainerError', 'executable file `opm` not found'))],
  [
    'cache in its image',
    '--cache-only',
    true,
    crashed('level=fatal msg="integrity check failed: cache requires rebuild"'),
  ],
  ['refuses the content', 'opm validate', true, crashed('failed to load or rebuild cache: invalid index')],
  ['lacks a directory', 'cacheDir', true, crashed('stat /tmp/cache: no such file or directory', 'extract-content')],
  ['no server', 'extractContent', true, podIs(waiting('CreateContainerError', 'no command specified'))],
  ['starts too slowly', '--cache-only', false, podIs(exited({ exitCode: 137 }), 'Startup')],
  ['liveness probe', 'more CPU', false, podIs(exited({ exitCode: 2 }), 'Liveness')],
  ['crashes', 'logs main-1', true, podIs(exited({ exitCode: 1 }), 'Startup')],
  ['crashes', '--previous', true, podIs(exited({ exitCode: 2, startedAt: EARLIER, finishedAt: EARLIER }), 'Startup')],
  ['out of memory', 'memory limit', false, podIs(exited({ exitCode: 137, reason: 'OOMKilled' }), 'Startup')],
  ['Evicted', 'delete pod main-1', false, podIs({ ...exited({ exitCode: 137 }), phase: 'Failed', reason: 'Evicted' })],
  ['refuses access', 'spec.secrets', false, podIs(waiting('ErrImagePull', 'unauthorized'))],
  ['TLS', 'its CA', false, podIs(waiting('ErrImagePull', 'x509: unknown authority'))],
  ["doesn't have it", 'Correct spec.image', true, podIs(waiting('ErrImagePull', 'manifest unknown'))],
  [
    "doesn't have it",
    'mirror',
    true,
    podIs(waiting('ErrImagePull', 'rpc error: code = NotFound desc = failed to pull')),
  ],
  ['scheduled', 'tolerations', false, podIs({ conditions: [condition('PodScheduled', 'Unschedulable', '', 'False')] })],
  [
    'its pod is Ready',
    'port 50051',
    false,
    down(({ catalog }) => Object.assign(catalog.status.connectionState, { lastConnect: NOW })),
  ],
  [
    'spec is invalid',
    'sourceType',
    false,
    (world) => Object.assign(world.catalog, { status: { reason: 'SpecInvalidError' } }),
  ],
  [
    'spec.address',
    "Start the catalog's server",
    false,
    down((world) => {
      world.catalog.spec = { sourceType: 'grpc', address: 'index.example.com:50051' };
      world.catalogPod = null;
    }),
  ],
])('a catalog is down: "%s", so "%s"', (headline, advice, pin, fault) => {
  for (const dump of [false, true]) {
    const [finding, ...others] = examine(fault, { dump });

    expect(finding).toMatchObject({ code: 'catalog-unreachable', severity: 'error' });
    expect(finding.message).toContain(headline);
    expect(finding.remedy).toContain(advice);
    expect(finding.remedy.includes('pin olm/main --to previous')).toBe(pin);
    expect(others).toEqual([]);
  }
});

test("without the pod, a catalog's Events tell; without those, it asks for both", () => {
  const podless = (told) =>
    down((world) => {
      world.event = told && event(object('Pod', 'olm/main-x7k2p'), 'Failed', 'Failed to pull image "i": unauthorized');
      world.catalogPod = null;
    });
  expect(examine(podless(true), { dump: true })[0].remedy).toContain('spec.secrets');
  expect(examine(podless(false), { dump: true })[0].remedy).toContain('kubectl -n olm get pod,event -o yaml');
});

test("a poll that can't start, or can't pull, names its cause", () => {
  const noRoom = ({ catalog }) => {
    catalog.status.message = 'creating update catalog source pod: pods "main-" is forbidden: exceeded quota: q';
  };
  const noPull = (world) => {
    const labels = { 'olm.catalogSource': '', 'catalogsource.operators.coreos.com/update': 'main' };
    world.update = ownedPod(world.catalog, waiting('ErrImagePull', 'unauthorized'), labels);
  };
  expect(examine(noRoom)).toMatchObject([
    { code: 'update-pod-refused', remedy: expect.stringContaining('second pod') },
  ]);
  expect(examine(noPull)).toMatchObject([
    { code: 'update-pod-stuck', remedy: expect.stringMatching(/secrets.*--fix/) },
  ]);
});

test.each([
  ['lastConnect', true, ({ catalog }) => Object.assign(catalog.status.connectionState, { lastConnect: NOW })],
  ['the last poll', true, ({ catalog }) => Object.assign(catalog.status, { latestImageRegistryPoll: NOW })],
  ["a Subscription's update", true, ({ subscription }) => Object.assign(subscription.status, { lastUpdated: NOW })],
  ["a CSV's update", true, ({ csv }) => Object.assign(csv.status, { lastUpdateTime: NOW })],
  ["a group's update", true, ({ group }) => Object.assign(group, { status: { lastUpdated: NOW } })],
  ['a write', true, ({ plan }) => Object.assign(plan.metadata, { managedFields: [{ time: NOW }] })],
  [
    "a container's start",
    true,
    ({ pod }) => Object.assign(pod.status, { containerStatuses: [{ state: { running: { startedAt: NOW } } }] }),
  ],
  ['a deadline for deletion', false, ({ pod }) => Object.assign(pod.metadata, { deletionTimestamp: NOW })],
  ['an annotation', false, ({ pod }) => Object.assign(pod.metadata, { annotations: { time: NOW } })],
])("%s tells a dump's time: %s", (_, tells, stamp) => {
  const polling = (world) => {
    world.update = ownedPod(
      world.catalog,
      {},
      { 'olm.catalogSource': '', 'catalogsource.operators.coreos.com/update': 'main' },
    );
    stamp(world);
  };
  expect(codesOf(examine(polling, { dump: true }))).toEqual(tells ? ['update-pod-stuck'] : []);
});

test('a READY catalog that fails to list has just recovered only if it has just connected', () => {
  const since = (lastConnect) => (world) => {
    unresolved(world, failing('error using catalogsource olm/main: failed to list bundles: code = DeadlineExceeded'));
    world.catalog.status.connectionState.lastConnect = lastConnect;
  };
  const lasting = [
    { code: 'catalog-unreachable', severity: 'error', message: expect.stringMatching(/olm\/main.*times out/) },
  ];

  const recovered = { severity: 'warning', message: expect.stringContaining('recovered') };
  expect(examine(since(EARLIER), { now: EARLIER })).toMatchObject([recovered]);
  // The install has waited for an hour by now, whatever the catalog did a moment ago.
  expect(examine(since(NOW))).toMatchObject([{ code: 'install-overdue', severity: 'error' }, recovered]);
  expect(examine(since(EARLIER))).toMatchObject(lasting);
  expect(examine(since(NOW), { dump: true })).toMatchObject(lasting);
});

test('a deleted catalog that OLM still asks is a stale cache, but one that a dump only leaves out is not', () => {
  const asking = (listed) => (world) => {
    unresolved(world, failing('failed to populate resolver cache from source old/olm: no such host'));
    if (listed) world.subscription.status.catalogHealth.push({ catalogSourceRef: { namespace: 'olm', name: 'old' } });
  };
  const stale = [
    {
      code: 'stale-catalog-cache',
      severity: 'error',
      remedy: expect.stringContaining("restart OLM's catalog operator"),
    },
  ];

  expect(examine(asking(false))).toMatchObject(stale);
  expect(examine(asking(false), { dump: true })).toMatchObject(stale);
  expect(codesOf(examine(asking(true), { dump: true }))).toEqual(['catalog-unreachable']);
});

test('"no operators found" beside a working operator is probably stale, unless the namespace has opted out', () => {
  const left = (annotations) => (world) => {
    world.subscription.status.conditions = [
      failing('no operators found from catalog main in namespace olm referenced by subscription demo'),
    ];
    world.group.metadata.annotations = annotations;
  };
  expect(examine(left({}))).toMatchObject([{ code: 'stale-condition', severity: 'warning' }]);
  expect(examine(left({ 'olm.operatorframework.io/exclude-global-namespace-resolution': 'true' }))).toMatchObject([
    { code: 'catalog-missing', severity: 'error', message: expect.stringContaining('has opted out') },
  ]);
});

test('a catalog is named from the wording of an old OLM', () => {
  const complaint = failing('error using catalog main (in namespace olm): failed to list bundles');
  expect(examine((world) => unresolved(world, complaint))).toMatchObject([
    { code: 'catalog-unreachable', severity: 'error', object: { namespace: 'olm', name: 'main' } },
  ]);
});

const OPM_START = [
  'level=warning msg="unable to set termination log path" error="open /dev/termination-log: permission denied"',
  'level=info msg="starting pprof endpoint"',
].join('\n');

test.each([
  ['level=fatal msg="integrity check failed"', 'integrity check failed', 'cache in its image'],
  ['level=fatal msg="no luck"', 'no luck', 'its pod crashes'],
  ['level=error msg="unable to open database file"\nlevel=fatal msg="no luck"', 'no luck', "can't write"],
])('the evidence is the fatal line, and the rules read the whole log: %s', (log, line, headline) => {
  const [finding] = examine(crashed(`${OPM_START}\n${log}\n`));
  expect(finding.message).toContain(headline);
  expect(finding.evidence).toContain(`Pod olm/main-1: container registry-server: exited with code 1: ${line}`);
});

test('the crash of a container that runs again is marked as past', () => {
  const status = exited({ exitCode: 1, message: 'mkdir /tmp/db: permission denied' });
  status.containerStatuses[0].state = { running: { startedAt: NOW } };
  const [finding] = examine(podIs(status));
  expect(finding.message).toContain("can't write");
  expect(finding.evidence.join()).toContain('before its restart, container registry-server: exited with code 1');
});
