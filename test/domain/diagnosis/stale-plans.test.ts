import { expect, test } from 'vitest';
import { codesOf, condition, EARLIER, examine, NOW, object } from './objects.ts';

const LATER = '2030-01-01T00:10:00Z';
const PENDING = [condition('InstallPlanPending', 'RequiresApproval')];
const catalogSourceRef = { namespace: 'olm', name: 'main' };

function plan(generation, csvs, { approved = false, status = {}, metadata = {} } = {}) {
  const bundleLookups = csvs.map((identifier) => ({
    identifier,
    replaces: identifier.replace(/v\d$/, 'v1'),
    catalogSourceRef,
  }));
  return object('InstallPlan', `ops/install-${generation}`, {
    metadata,
    spec: { approved, generation, clusterServiceVersionNames: csvs },
    status: { phase: approved ? 'Complete' : 'RequiresApproval', bundleLookups, ...status },
  });
}

function awaits(subscription, currentCSV, generation) {
  subscription.spec.installPlanApproval = 'Manual';
  Object.assign(subscription.status, {
    state: 'UpgradePending',
    currentCSV,
    installPlanRef: { name: `install-${generation}` },
    installPlanGeneration: generation,
    conditions: PENDING,
    lastUpdated: NOW,
  });
  return subscription;
}

const neighbour = () =>
  object('Subscription', 'ops/side', {
    spec: { name: 'side', source: 'main', sourceNamespace: 'olm' },
    status: { installedCSV: 'side.v1' },
  });

const listing = (head, ...entries) =>
  object('PackageManifest', 'ops/demo', {
    apiVersion: 'packages.operators.coreos.com/v1',
    status: {
      catalogSource: 'main',
      catalogSourceNamespace: 'olm',
      channels: [{ name: 'stable', currentCSV: head, entries: entries.map((name) => ({ name })) }],
    },
  });

/** demo.v2 awaits approval in install-2, and then `change` happens. */
const upgrading =
  (change = (_) => {}) =>
  (world) => {
    awaits(world.subscription, 'demo.v2', 2);
    world.second = plan(2, ['demo.v2']);
    change(world);
  };
const recommended = (findings) => findings.flatMap(({ remedy }) => /patch installplan\/(\S+)/.exec(remedy)?.[1] ?? []);
const staleIn = (findings) => findings.filter(({ code }) => code === 'stale-plan');

const skipped = (world) => {
  awaits(world.subscription, 'demo.v3', 3);
  world.third = plan(3, ['demo.v3'], { metadata: { creationTimestamp: LATER } });
};
const joined = (world) => {
  world.side = awaits(neighbour(), 'side.v2', 3);
  world.third = plan(3, ['demo.v2', 'side.v2']);
};
const carriedOut = (world) => {
  Object.assign(world.subscription.status, { state: 'AtLatestKnown', installedCSV: 'demo.v2' });
  world.csv.metadata.name = 'demo.v2';
  world.third = plan(3, ['demo.v2'], { approved: true });
};
const rolledBack = (world) => Object.assign(world, { listing: listing('demo.v1', 'demo.v1') });
const unreferenced = (world) => Object.assign(world.subscription.status, { ...AT_V1, conditions: [] });
const AT_V1 = {
  state: 'AtLatestKnown',
  currentCSV: 'demo.v1',
  installedCSV: 'demo.v1',
  installPlanRef: { name: 'install-1' },
};

test.each([
  ['superseded', skipped, 'OLM has since made the plan install-3', ['install-3']],
  ['superseded for a neighbour', joined, 'OLM has since made the plan install-3', ['install-3']],
  ['carried out', carriedOut, 'another plan has already installed demo.v2', []],
  ['withdrawn', rolledBack, 'the catalog olm/main no longer offers demo.v2', []],
  ['unreferenced', unreferenced, 'no Subscription refers to it', []],
])('a plan that is %s is to be deleted, not approved', (_, change, why, toApprove) => {
  for (const dump of [false, true]) {
    const findings = examine(upgrading(change), { dump, focus: { name: 'demo' } });
    expect(codesOf(findings)).toEqual([...toApprove.map(() => 'needs-approval'), 'stale-plan']);
    expect(recommended(findings)).toEqual(toApprove);
    expect(findings.at(-1)).toMatchObject({
      message: expect.stringContaining(`install-2 is stale: ${why}.`),
      remedy: expect.stringMatching(/kubectl -n ops delete installplan\/install-2$/),
    });
  }
});

test.each([
  ['superseded', joined, ['install-3']],
  ['carried out', carriedOut, []],
  ['withdrawn', rolledBack, []],
])('files without the plans still show a plan that is %s', (_, change, toApprove) => {
  const findings = examine(
    upgrading((world) => {
      change(world);
      Object.assign(world, { plan: null, second: null, third: null });
    }),
    { dump: true },
  );
  expect(recommended(findings)).toEqual(toApprove);
  expect(staleIn(findings)).toMatchObject([{ remedy: expect.stringMatching(/delete installplan\/install-2$/) }]);
});

test('the newer plan comes first where a Subscription still waits on the old one', () => {
  expect(staleIn(examine(upgrading(joined)))[0].remedy).toMatch(/^Deal with the newer plan install-3 first/);
  const findings = examine(
    upgrading((world) => {
      joined(world);
      rolledBack(world);
    }),
  );
  expect(staleIn(findings).map(({ remedy }) => remedy.split('.')[0])).toEqual([
    'Delete the stale plan install-2',
    'Delete the stale plan install-3',
  ]);
});

test('beside a good plan, the remedy names the plan to delete', () => {
  expect(staleIn(examine(upgrading(skipped)))[0].remedy).toMatch(
    /^The plan to consider is install-3\. Delete the stale plan install-2\. /,
  );
  expect(staleIn(examine(upgrading(joined)))[0].remedy).toContain('approved, delete the stale plan install-2. Run ');
});

test.each([
  ['OLM has not begun it', { phase: 'RequiresApproval' }, 'demo.v1'],
  ['it began later', { startTime: NOW }, 'demo.v1'],
  ['its CSV is installed', {}, 'demo.v2'],
])('the newest plan is stale once a superseded one is approved, and %s', (_, status, installed) => {
  const findings = examine(
    upgrading((world) => {
      skipped(world);
      world.second = plan(2, ['demo.v2'], { approved: true, status });
      world.csv.metadata.name = installed;
    }),
  );
  expect(recommended(findings)).toEqual([]);
  expect(staleIn(findings)[0].message).toContain('install-3 is stale: the earlier plan install-2 was approved');
});

const CLASH = condition(
  'ResolutionFailed',
  'ConstraintsNotSatisfiable',
  'constraints not satisfiable: @existing/ops//demo.v2, main/olm/stable/demo.v1 and main/olm/stable/demo.v3 originate from package demo, clusterserviceversion demo.v2 exists and is not referenced by a subscription, subscription demo exists, subscription demo requires at least one of main/olm/stable/demo.v3 or main/olm/stable/demo.v1',
);
const UNPACKING = condition('BundleUnpacking', 'UnpackingInProgress');
const adopt = (name) =>
  `kubectl -n ops patch subscriptions.operators.coreos.com/${name} --subresource=status --type=merge -p '{"status":{"currentCSV":"${name}.v2","installedCSV":"${name}.v2"}}'`;
const DELETE_NEWER = 'kubectl -n ops delete installplan/install-3';

/** Someone has approved install-2, though install-3 had superseded it. */
const supersededApproved = (change = (_) => {}) =>
  upgrading((world) => {
    skipped(world);
    world.second = plan(2, ['demo.v2'], { approved: true, status: { startTime: NOW } });
    world.csv.metadata.name = 'demo.v2';
    world.csv.spec.replaces = 'demo.v1';
    world.subscription.status.conditions = [UNPACKING, CLASH, ...PENDING];
    world.side = neighbour();
    Object.assign(world.side.status, { state: 'AtLatestKnown', currentCSV: 'side.v1', conditions: [CLASH] });
    change(world);
  });
const newerDeleted = (world) => {
  world.third = null;
  world.subscription.status = { installedCSV: 'demo.v1', conditions: [UNPACKING, CLASH], lastUpdated: EARLIER };
};
const bothUpgraded = (world) => {
  awaits(world.side, 'side.v3', 3);
  world.sideCsv = object('ClusterServiceVersion', 'ops/side.v2', {
    spec: { replaces: 'side.v1' },
    status: { phase: 'Succeeded' },
  });
};

test.each([
  ['the newer plan waits', () => {}, [adopt('demo'), DELETE_NEWER]],
  ['the newer plan was deleted', newerDeleted, [adopt('demo')]],
  ['it upgraded two operators', bothUpgraded, [adopt('demo'), adopt('side'), DELETE_NEWER]],
])('an approved superseded plan is one finding, whose remedy keeps the CSV, if %s', (_, change, commands) => {
  for (const dump of [false, true]) {
    for (const focus of [{}, { name: 'demo' }, { name: 'side' }]) {
      const findings = examine(supersededApproved(change), { dump, focus });
      expect(codesOf(findings)).toEqual(['superseded-plan-approved']);
      expect(findings[0].remedy.split(' Run ')[1]).toBe(commands.join(' && '));
    }
  }
});

test.each([
  ['the newer plan is approved too', (world) => Object.assign(world.third.spec, { approved: true })],
  ['its CSV is installed too', (world) => Object.assign(world, { v3: object('ClusterServiceVersion', 'ops/demo.v3') })],
  ['the CSV replaces another version', (world) => Object.assign(world.csv.spec, { replaces: 'other.v1' })],
])("the Subscription's status is not to be patched if %s", (_, change) => {
  expect(codesOf(examine(supersededApproved(change)))).not.toContain('superseded-plan-approved');
});

test('an earlier plan that ran in its turn makes no plan stale', () => {
  const findings = examine(upgrading(({ plan }) => Object.assign(plan.status, { startTime: EARLIER })));
  expect(recommended(findings)).toEqual(['install-2']);
});

test('a plan that installs a deleted CSV again is not carried out', () => {
  const change = (world) => {
    world.subscription.status.installedCSV = 'demo.v2';
    Object.assign(world, { csv: null, deployment: null, set: null, pod: null });
  };
  for (const dump of [false, true]) expect(recommended(examine(upgrading(change), { dump }))).toEqual(['install-2']);
});

test('a plan that OLM has only just made is neither recommended nor stale', () => {
  for (const dump of [false, true]) {
    const change = (world) => {
      unreferenced(world);
      world.second.metadata.creationTimestamp = NOW;
    };
    expect(codesOf(examine(upgrading(change), { dump }))).toEqual(['in-progress']);
  }
});

test('a plan is not called unreferenced where the files leave out one of its owners', () => {
  const change = (world) => {
    unreferenced(world);
    world.second.metadata.ownerReferences = [{ kind: 'Subscription', name: 'side' }];
  };
  expect(codesOf(examine(upgrading(change), { dump: true }))).toEqual(['needs-approval']);
});

test.each([
  ['no listing', null, true],
  ['only the head of the channel', listing('demo.v3'), true],
  ['a listing with the CSV', listing('demo.v3', 'demo.v3', 'demo.v2'), false],
])('with %s, the advice says whether the offer is in doubt', (_, given, doubted) => {
  const [{ code, remedy }] = examine(upgrading((world) => Object.assign(world, { given })));
  expect(code).toBe('needs-approval');
  expect(/can't tell whether the catalog still offers demo.v2.*packagemanifests -l catalog=main/.test(remedy)).toBe(
    doubted,
  );
});

test.each([
  [{ 'catalog-poller/upgrade': 'auto' }, true],
  [{ 'catalog-poller/up-to': '1.0.0' }, true],
  [{ 'catalog-poller/up-to': 'soon' }, true],
  [{ 'catalog-poller/hold': 'audit' }, true],
  [{ 'catalog-poller/hold': 'audit', 'catalog-poller/hold-until': EARLIER }, false],
  [{ 'catalog-poller/upgrade': 'manual' }, false],
])("with %o on any Subscription in the plan, kubectl is not to bypass the poller's checks", (annotations, governed) => {
  const findings = examine(
    upgrading((world) => {
      joined(world);
      world.subscription.metadata.annotations = annotations;
    }),
  );
  expect(recommended(findings)).toEqual(governed ? [] : ['install-3']);
  expect(findings[0].remedy.endsWith('catalog-poller operators -n ops')).toBe(governed);
});

test.each([
  [{ 'catalog-poller/upgrade': 'auto' }, /^doctor can't tell/],
  [{ 'catalog-poller/up-to': '1.0.0' }, /^The up-to of demo is 1\.0\.0/],
  [{ 'catalog-poller/hold': 'audit' }, /^Before you approve, note that demo is on hold \(audit\)/],
])('on an observed cluster, a plan with %o gets the kubectl command unless it is stale', (annotations, start) => {
  const observed = (change) =>
    examine(
      upgrading((world) => {
        change(world);
        world.subscription.metadata.annotations = annotations;
      }),
      { governance: { maxMode: 'observe' } },
    );
  expect(recommended(observed(skipped))).toEqual(['install-3']);
  expect(observed(skipped)[0].remedy).toMatch(start);
  expect(recommended(observed(rolledBack))).toEqual([]);
});

test('a leftover plan hides no other trouble', () => {
  const change = (world) => {
    skipped(world);
    world.third = plan(3, ['demo.v3'], { approved: true, status: { phase: 'Installing' } });
    world.subscription.status.conditions = [condition('InstallPlanPending', 'Installing')];
  };
  expect(codesOf(examine(upgrading(change)))).toEqual(['cause-unknown', 'stale-plan']);
});
