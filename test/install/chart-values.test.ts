import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { configuredAnnotations } from '../../lib/adapters/config/controls.ts';
import { loadConfig, parseConfig } from '../../lib/adapters/config/load.ts';
import { configSchema } from '../../lib/adapters/config/schema.ts';
import { catalogSource } from '../../lib/domain/olm/catalog-source.ts';
import { policyInForce } from '../../lib/domain/policy/policy.ts';
import { temporaryFile } from '../support/command.ts';
import { signingKey } from '../support/signatures.ts';
import { CHART, ofKind, render } from './chart.ts';

const DIGEST = `sha256:${'a'.repeat(64)}`;
const podOf = (objects) => ofKind(objects, 'Deployment').spec.template;

async function clustersOf(values, options) {
  return parseConfig(ofKind(await render(values, options), 'ConfigMap').data['config.yaml'], 'config').clusters;
}

/** Of a catalog that is locked or polled, and so asks to be rolled. */
function modeOf(cluster, namespace, name = 'main') {
  const annotationsFor = (...catalog) => configuredAnnotations(cluster, ...catalog, () => []);
  const spec = { image: 'registry.test/index:latest', updateStrategy: { registryPoll: { interval: '1h' } } };
  const metadata = { namespace, name, uid: 'a', resourceVersion: '1', creationTimestamp: '2030-01-01T00:00:00Z' };
  const catalog = catalogSource.parse({ metadata, spec });
  return policyInForce(catalog, { annotationsFor, maxMode: cluster.mode }, null, 0).mode;
}

test('catalogs roll in the listed namespaces, and are observed elsewhere', async () => {
  const [plain] = await clustersOf({});
  const [listed] = await clustersOf({ namespaces: { roll: ['a'], lock: ['123'] } });

  expect(plain.mode).toBe('observe');
  expect(['a', '123', 'other'].map((namespace) => modeOf(listed, namespace))).toEqual(['roll', 'roll', 'observe']);
  expect(configuredAnnotations(listed, 'a', 'main', () => [])).toEqual([{}]);
});

test('with clusterCatalogs alone, a locked ClusterCatalog rolls, and no CatalogSource does', async () => {
  const [cluster] = await clustersOf({ clusterCatalogs: { lock: true } });

  expect(modeOf(cluster, '')).toBe('roll');
  expect(modeOf(cluster, 'olm')).toBe('observe');
});

test.each([{ namespaces: { approve: ['a'] } }, { allNamespaces: { approve: true } }])(
  '%j lets the cluster approve, and rolls no CatalogSource',
  async (values) => {
    const operators = [
      { package: '*', upgrade: 'auto' },
      { package: 'widget', upTo: '1.4.2' },
    ];
    const [cluster] = await clustersOf({ ...values, config: { clusters: [{ operators }] } });

    expect(cluster).toMatchObject({ mode: 'roll', operators });
    expect(modeOf(cluster, 'a')).toBe('observe');
  },
);

test("the config's own entries win, and a stated mode is taken as written", async () => {
  const namespaces = { lock: ['olm'] };
  const entry = { gate: 'impact', catalogs: [{ name: 'old', mode: 'ignore' }] };
  const [filled] = await clustersOf({ namespaces, config: { clusters: [entry] } });
  const [stated] = await clustersOf({ namespaces, config: { clusters: [{ name: 'prod', mode: 'roll' }] } });

  expect(filled).toMatchObject({ name: 'in-cluster', gate: 'impact' });
  expect([modeOf(filled, 'olm'), modeOf(filled, 'olm', 'old')]).toEqual(['roll', 'ignore']);
  expect(stated).toMatchObject({ name: 'prod', mode: 'roll', catalogs: [] });
  expect(modeOf(stated, 'other')).toBe('roll');
});

test("state is in the release's namespace, except on a fleet's other clusters", async () => {
  const clusters = [{ name: 'hub' }, { name: 'prod', mode: 'roll', kubeconfig: 'kubeconfigs/prod' }];
  expect(
    await clustersOf({ config: { clusters }, kubeconfigs: { secret: 'fleet' } }, { namespace: 'ops' }),
  ).toMatchObject([{ stateNamespace: 'ops' }, { stateNamespace: 'catalog-poller', catalogs: [] }]);
});

test('a change to the config or the CA restarts the pod, and no other does', async () => {
  const changes = [
    {},
    { config: { notifications: { format: 'json' } } },
    { extraCa: rootCertificates[0] },
    { configFiles: { 'cosign.pub': 'a key' } },
    { replicas: 2 },
  ];
  const [before, ...after] = await Promise.all(changes.map(async (values) => podOf(await render(values)).metadata));
  const checksum = ({ annotations }) => annotations['checksum/config'];

  expect(after.map((one) => checksum(one) !== checksum(before))).toEqual([true, true, true, false]);
});

test("a signature rule's key file is put beside the config file", async () => {
  const signatures = [{ images: 'registry.example/*', keyFile: 'cosign.pub' }];
  const { pem } = signingKey();
  const { data } = ofKind(await render({ config: { signatures }, configFiles: { 'cosign.pub': pem } }), 'ConfigMap');
  const path = await temporaryFile('config.yaml', data['config.yaml']);
  await writeFile(join(dirname(path), 'cosign.pub'), data['cosign.pub']);

  expect(loadConfig(path).signatures).toEqual([{ ...signatures[0], key: pem }]);
});

test("the image and the pod's settings reach the pod", async () => {
  const scheduling = {
    tolerations: [{ key: 'infra', operator: 'Exists' }],
    affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [] } },
  };
  const env = [{ name: 'HTTPS_PROXY', value: 'http://proxy.invalid' }];
  const annotations = { 'eks.amazonaws.com/role-arn': 'arn' };
  const image = { repository: 'registry.invalid:5000/poller', tag: '1', digest: DIGEST, pullSecrets: ['login'] };
  const objects = await render({ image, env, ...scheduling, serviceAccount: { annotations } });

  expect(podOf(objects).spec).toMatchObject({
    ...scheduling,
    imagePullSecrets: [{ name: 'login' }],
    containers: [{ image: `registry.invalid:5000/poller@${DIGEST}`, env: expect.arrayContaining(env) }],
  });
  expect(ofKind(objects, 'ServiceAccount').metadata.annotations).toEqual(annotations);
});

test('the Ingress and the Route lead only to the hooks', async () => {
  const host = 'poller.example';
  const ingress = { enabled: true, host, className: 'nginx', tlsSecret: 'tls' };
  const objects = await render({ hooks: { secret: 'hooks', ingress, route: { enabled: true, host } } });
  const backend = { service: { name: 'catalog-poller', port: { name: 'hooks' } } };

  expect(ofKind(objects, 'Ingress').spec).toEqual({
    ingressClassName: 'nginx',
    tls: [{ hosts: [host], secretName: 'tls' }],
    rules: [{ host, http: { paths: [{ path: '/hooks', pathType: 'Prefix', backend }] } }],
  });
  expect(ofKind(objects, 'Route').spec).toEqual({
    host,
    path: '/hooks',
    to: { kind: 'Service', name: 'catalog-poller' },
    port: { targetPort: 'hooks' },
    tls: { termination: 'edge' },
  });
});

test('the alert rules arrive whole, with their templates, and the ServiceMonitor finds the Service', async () => {
  const selected = { enabled: true, labels: { release: 'prometheus' } };
  const objects = await render({ serviceMonitor: selected, prometheusRule: selected });
  const [rule, monitor, service] = ['PrometheusRule', 'ServiceMonitor', 'Service'].map((kind) => ofKind(objects, kind));

  expect(rule.spec).toEqual(load(readFileSync(`${CHART}/../../monitoring/prometheus-rules.yml`, 'utf8')));
  expect(monitor.spec.endpoints).toEqual([{ port: 'metrics', honorLabels: true }]);
  expect(service.metadata.labels).toMatchObject(monitor.spec.selector.matchLabels);
  for (const { metadata } of [rule, monitor]) expect(metadata.labels).toMatchObject(selected.labels);
});

test("the schema has the config file's sections", () => {
  const { properties } = JSON.parse(readFileSync(`${CHART}/values.schema.json`, 'utf8'));
  expect(Object.keys(properties.config.properties)).toEqual(Object.keys(configSchema.shape));
});

test.each([
  [{ image: {} }, /Build the Dockerfile, push it, and set image.repository/],
  [{ image: { repository: 'a/b' } }, /Set image.tag or image.digest/],
  [{ image: { repository: 'a/b:1' } }, /Move that to image.tag/],
  [{ image: { repository: 'a/b', tag: 1.1 } }, /image.tag.*string/],
  [{ image: { repository: 'a/b', digest: 'abc' } }, /image.digest.*pattern/],
  [{ replicaCount: 2 }, /replicaCount.* not allowed/],
  [{ namespaces: { locks: ['olm'] } }, /locks.* not allowed/],
  [{ namespaces: { lock: 'olm' } }, /namespaces.lock.*array/],
  [{ namespaces: { roll: ['*'] } }, /namespaces.roll.*pattern/],
  [{ namespaces: { approve: ['*'] } }, /namespaces.approve.*pattern/],
  [{ allNamespaces: { approve: 'false' } }, /allNamespaces.approve.*boolean/],
  [{ config: { clusters: [{ operators: [{ upgrade: 'auto' }] }] } }, /operators.*package/],
  [{ openshift: { enabled: 'false' } }, /openshift.enabled.*boolean/],
  [{ config: { cluster: [] } }, /cluster.* not allowed/],
  [{ config: { clusters: [{ kubeconfig: 'kubeconfigs/prod' }] } }, /Set kubeconfigs.secret/],
  [{ hooks: { route: { enabled: true } } }, /Set hooks.secret/],
  [{ hooks: { secret: 'hooks', ingress: { enabled: true } } }, /Set hooks.ingress.host/],
  [{ configFiles: { 'cosign.key': '-----BEGIN ENCRYPTED SIGSTORE PRIVATE KEY-----' } }, /a private key in cosign.key/],
  [{ configFiles: { 'config.yaml': '' } }, /config\.yaml/],
  [{ extraCa: 'ca.crt' }, /--set-file extraCa/],
  [{ extraCa: '-----BEGIN CERTIFICATE-----\n-----BEGIN PRIVATE KEY-----' }, /holds a private key/],
])('%j is refused', async (values, message) => {
  await expect(render(values)).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
});
