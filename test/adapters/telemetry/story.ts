import { withEmf } from '../../../lib/adapters/telemetry/emf.ts';
import { createMetrics } from '../../../lib/adapters/telemetry/prometheus.ts';
import { MINUTE } from '../../../lib/base/time.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { connect } from '../../../lib/hosts/cli/connect.ts';
import { runPreflight } from '../../../lib/reconcile/preflight/run.ts';
import { oneCatalog } from '../../reconcile/one-catalog.ts';

const NO_AIM = { kubectl: [], poller: [] };
const CATALOGS = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources';

/** One catalog, whose passes feed both kinds of metrics. */
export async function monitored(options = {}) {
  const world = await oneCatalog(options);
  const written = [];
  const emf = withEmf((line) => written.push(line), 'run-1', world.clock);
  const metrics = createMetrics(world.clock);
  const report = (record) => {
    emf(record);
    metrics.report(record);
  };
  const lines = () => written.map((line) => JSON.parse(line));
  return {
    ...world,
    metrics,
    written,
    lines,
    /** One pass, and its `cluster.checked` line. */
    async check(overrides = {}, poller = {}) {
      metrics.passFinished(await world.pass(overrides, { ...world.adapters(poller), report }));
      return lines().at(-1);
    },
    /** Reports a look at an InstallPlan, and returns its line. */
    reportPlan(fields) {
      const subject = { cluster: 'embedded', kind: 'InstallPlan', namespace: 'team', name: 'install-a' };
      const operators = [{ name: 'widget', package: 'widget', version: '1.1.0' }];
      const waits = { heldBy: null, unchecked: null, waitingFor: null, approvesAt: null, stuckSince: null };
      report({ event: 'plan.checked', ...subject, operators, action: 'waiting', ...waits, message: '', ...fields });
      return lines().at(-1);
    },
    /** One pass, as if it had found these figures, and its line. */
    async checkWithPlans(pendingPlans, stuckPlans, stuckPlanSeconds) {
      const result = await world.pass({}, { ...world.adapters({}), report: () => {} });
      const cluster = { ...result.cluster, pendingPlans, stuckPlans, stuckPlanSeconds };
      report(cluster);
      metrics.passFinished({ ...result, cluster });
      return lines().at(-1);
    },
    /** The values of one metric's series. */
    values: async (name) =>
      (await metrics.text())
        .split('\n')
        .filter((line) => line.startsWith(`catalog_poller_${name}{`))
        .map((line) => Number(line.split(' ').at(-1))),
    annotate: (annotations) => world.cluster.request('PATCH', `${CATALOGS}/main`, { metadata: { annotations } }),
    remove: () => world.cluster.request('DELETE', `${CATALOGS}/main`),
  };
}

/** The same, locked on the digest `first`. */
export async function monitoredLock(annotations = {}) {
  const world = await monitored();
  const first = world.registry.content.manifest('catalog', 'latest').digest;
  await world.cluster.request('PATCH', `${CATALOGS}/main`, {
    metadata: { annotations: { 'catalog-poller/follow': 'latest', ...annotations } },
    spec: { image: world.image.replace(/:latest$/, `@${first}`) },
  });
  await world.advance(MINUTE);
  await world.check();
  return { ...world, first };
}

/** Real passes that between them log every event. */
export async function eventfulDay() {
  const world = await monitoredLock();
  // Refused Events cause a warning.
  world.cluster.intercept = ({ resource }) => (resource === 'events' ? { status: 403 } : undefined);
  for (const behaviour of ['ok', 'crash']) {
    world.push(buildImage({ version: behaviour, behaviour }));
    await world.check();
  }
  world.cluster.create('subscriptions', {
    metadata: { namespace: 'olm', name: 'widget' },
    spec: { name: 'widget', source: 'main', sourceNamespace: 'olm' },
  });
  // It is never installed, and so fails.
  await world.advance(20 * MINUTE);
  await world.check();
  world.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? { status: 403 } : undefined);
  // This loses the locked digest too, which is a notice.
  world.registry.intercept = () => ({ status: 404 });
  await world.check();
  world.registry.intercept = undefined;
  world.reportPlan({ action: 'approved' });
  await world.checkWithPlans(1, 1, 60);
  await world.check({}, { token: 'expired' });
  const fleet = connect({}, { KUBECONFIG: world.kubeconfigPath }, world.clock);
  const items = await runPreflight(fleet, 'embedded', { clock: world.clock, timeoutMs: MINUTE, aim: () => NO_AIM });
  world.metrics.preflightFinished('embedded', { at: world.clock.now(), items });
  world.metrics.hookAnswered('quay', 202);
  return { lines: world.lines(), exposition: await world.metrics.text() };
}
