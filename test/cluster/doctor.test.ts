// Kubernetes' own controllers and admission produce the refusals here. The objects are shaped as OLM makes them.
import { expect } from 'vitest';
import { scenario } from '../scenarios/world/scenario.ts';
import { until } from '../scenarios/world/until.ts';
import { kubectl, MANIFESTS } from './rbac-manifests.ts';

const HASH = 'c'.repeat(63);

async function create(stage, apiVersion, kind, { status, ...object }) {
  const path = `/apis/${apiVersion}/namespaces/${stage.namespace}/${kind.toLowerCase()}s`;
  await stage.kube.create(path, { apiVersion, kind, ...object });
  if (status) await stage.kube.patch(`${path}/${object.metadata.name}/status`, { status });
  return `${path}/${object.metadata.name}`;
}

async function subscribe(stage, status) {
  await stage.serveV1();
  await create(stage, 'operators.coreos.com/v1', 'OperatorGroup', { metadata: { name: 'og' } });
  const spec = { name: 'demo', source: 'main', sourceNamespace: stage.namespace };
  await create(stage, 'operators.coreos.com/v1alpha1', 'Subscription', { metadata: { name: 'demo' }, spec, status });
}

/** Runs doctor with nothing but the roles that the project ships for it. */
async function doctorOf(stage) {
  await kubectl('apply', '-f', `${MANIFESTS}/rbac/doctor.yaml`);
  await kubectl('create', 'serviceaccount', 'doctor', '-n', stage.namespace);
  for (const role of ['catalog-poller-doctor', 'catalog-poller-doctor-fix']) {
    const subject = `--serviceaccount=${stage.namespace}:doctor`;
    await kubectl('create', 'rolebinding', role, `--clusterrole=${role}`, subject, '-n', stage.namespace);
  }
  const access = { ...stage.world.admin, token: await kubectl('create', 'token', 'doctor', '-n', stage.namespace) };
  return (...args) => stage.cli(['doctor', ...args], { access });
}

scenario.alone('a real quota is the cause of a failed unpack, and --fix clears the Job', async (stage) => {
  await subscribe(stage, {
    conditions: [{ type: 'BundleUnpackFailed', status: 'True', reason: 'BundleUnpackFailed' }],
  });
  const doctor = await doctorOf(stage);
  await stage.kube.create(`${stage.core}/resourcequotas`, {
    metadata: { name: 'full' },
    spec: { hard: { pods: '1' } },
  });
  await until('the quota', async () => (await stage.kube.get(`${stage.core}/resourcequotas/full`)).status.used);
  const containers = [
    { name: 'extract', image: stage.reference(), env: [{ name: 'CONTAINER_IMAGE', value: 'demo-bundle' }] },
  ];
  const job = await create(stage, 'batch/v1', 'Job', {
    metadata: { name: HASH, labels: { 'operatorframework.io/bundle-unpack-ref': HASH } },
    spec: { activeDeadlineSeconds: 2, template: { spec: { restartPolicy: 'Never', containers } } },
  });
  await until('the Job to fail', async () =>
    (await stage.kube.get(job)).status.conditions?.some(({ type }) => type === 'Failed'),
  );

  const dry = await doctor('--fix', '--dry-run');
  expect(dry).toMatchObject({ code: 1, items: [{ code: 'unpack-quota' }] });
  expect(dry.items[0].evidence[0]).toContain('exceeded quota: full');
  expect((await stage.kube.request('GET', job)).status).toBe(200);

  expect((await doctor('--fix')).stderr).not.toContain('error');
  expect((await stage.kube.request('GET', job)).status).toBe(404);
});

scenario.alone('a real Pod Security refusal is the cause of a stuck install', async (stage) => {
  await subscribe(stage, { state: 'AtLatestKnown', currentCSV: 'demo.v1', installedCSV: 'demo.v1' });
  const doctor = await doctorOf(stage);
  await stage.kube.patch(stage.core, { metadata: { labels: { 'pod-security.kubernetes.io/enforce': 'baseline' } } });
  await create(stage, 'operators.coreos.com/v1alpha1', 'ClusterServiceVersion', {
    metadata: { name: 'demo.v1' },
    status: { phase: 'Installing', reason: 'InstallWaiting' },
  });
  const labels = { app: 'demo' };
  const template = {
    metadata: { labels },
    spec: { hostNetwork: true, containers: [{ name: 'm', image: stage.reference() }] },
  };
  const deployment = await create(stage, 'apps/v1', 'Deployment', {
    metadata: { name: 'demo', labels: { 'olm.owner': 'demo.v1' } },
    spec: { selector: { matchLabels: labels }, template },
  });
  await until('the refusal', async () =>
    (await stage.kube.get(deployment)).status.conditions?.some(({ type }) => type === 'ReplicaFailure'),
  );

  const { code, items } = await doctor();

  expect({ code, items }).toMatchObject({ code: 1, items: [{ code: 'operator-pod-security' }] });
  expect(items[0].evidence[0]).toContain('hostNetwork=true');
});
