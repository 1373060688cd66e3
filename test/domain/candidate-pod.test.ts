import { expect, test } from 'vitest';
import { candidateName, candidatePod, wholePod } from '../../lib/domain/roll/candidate-pod.ts';

const ROLL = { content: 'sha256:config', digest: 'sha256:index', attempt: 1 };
const catalog = { metadata: { name: 'main', namespace: 'olm', generation: 4, annotations: { team: 'platform' } } };
const mounts = (...names) => names.map((name) => ({ name, mountPath: `/${name}` }));
const probe = { grpc: { port: 50051 }, periodSeconds: 10, failureThreshold: 3 };
const server = {
  name: 'registry-server',
  image: 'registry.example/opm:v1',
  volumeMounts: mounts('content', 'kube-api-access'),
  startupProbe: { ...probe, failureThreshold: 15 },
  readinessProbe: { ...probe, initialDelaySeconds: 5 },
  livenessProbe: { ...probe, initialDelaySeconds: 10 },
};
const extractors = [
  { name: 'extract-utilities', image: 'registry.example/olm:v1', volumeMounts: mounts('utilities') },
  { name: 'extract-content', image: 'registry.example/catalog:latest', imagePullPolicy: 'Always' },
];
const kept = { priorityClassName: 'high', serviceAccountName: 'main', imagePullSecrets: [{ name: 'pull' }], later: 1 };
const serving = {
  metadata: {
    uid: 'old',
    ownerReferences: [{ kind: 'CatalogSource', name: 'main', uid: 'catalog', controller: true }],
    labels: { 'olm.catalogSource': 'main', 'olm.managed': 'true', 'olm.pod-spec-hash': 'hash', 'mesh/injected': 'yes' },
    annotations: { 'k8s.ovn.org/pod-networks': '10.0.0.7', 'openshift.io/scc': 'restricted-v2' },
  },
  spec: {
    ...kept,
    nodeName: 'worker-1',
    priority: 1000,
    ephemeralContainers: [{ name: 'debugger' }],
    initContainers: [{ name: 'mesh-init' }, ...extractors],
    containers: [{ name: 'mesh-proxy', volumeMounts: mounts('mesh-certs') }, server],
    volumes: ['utilities', 'content', 'mesh-certs', 'kube-api-access'].map((name) => ({ name, emptyDir: {} })),
  },
};
const { metadata, spec } = candidatePod(catalog, wholePod.parse(serving), {
  name: candidateName(catalog, 'old', ROLL),
  roll: ROLL,
});

test("a candidate has OLM's owner and hash, and no label that brings traffic", () => {
  expect(metadata.ownerReferences).toEqual(serving.metadata.ownerReferences);
  expect(metadata.labels).toEqual({
    'olm.catalogSource': '',
    'olm.managed': 'true',
    'olm.pod-spec-hash': 'hash',
    'catalog-poller/role': 'candidate',
    'catalog-poller/catalog': 'main',
  });
});

test("its annotations are the catalog's, and it requires the serving pod's SCC", () => {
  const foreign = Object.entries(metadata.annotations).filter(([key]) => !key.startsWith('catalog-poller/'));
  expect(Object.fromEntries(foreign)).toEqual({
    team: 'platform',
    'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true',
    'openshift.io/required-scc': 'restricted-v2',
  });
});

test('it drops what was injected or assigned, and probes every second within the same budget', () => {
  expect(spec).toEqual({
    ...kept,
    initContainers: extractors,
    containers: [
      {
        ...server,
        startupProbe: { ...probe, periodSeconds: 1, failureThreshold: 150 },
        readinessProbe: { ...probe, initialDelaySeconds: 0 },
      },
    ],
    volumes: serving.spec.volumes.filter(({ name }) => name !== 'mesh-certs'),
  });
});

test('its name is the lock: the same for one target and attempt, and a valid host name', () => {
  const name = (change, of = catalog) => candidateName(of, 'old', { ...ROLL, ...change });
  expect(name({ digest: 'sha256:annotated' })).toBe(metadata.name);
  expect(new Set([name({}), name({ attempt: 2 }), name({ content: 'sha256:other' })]).size).toBe(3);
  expect(name({}, { metadata: { name: `${'a'.repeat(49)}.${'b'.repeat(13)}` } })).toMatch(/^a{49}-[0-9a-f]{12}$/);
});

test.each([
  ['10', '10m'],
  ['2k', '2'],
])('workload partitioning made %s cores of a CPU request, and the copy asks for %s again', (cores, cpu) => {
  const rewritten = { 'management.workload.openshift.io/cores': cores };
  const resources = { requests: { memory: '50Mi', ...rewritten }, limits: rewritten };
  const pod = wholePod.parse({ ...serving, spec: { containers: [{ ...server, resources }] } });
  expect(candidatePod(catalog, pod, { name: 'copy', roll: ROLL }).spec.containers[0].resources).toEqual({
    requests: { cpu, memory: '50Mi' },
    limits: {},
  });
});
