import * as z from 'zod';
import { fingerprint } from '../image/digest.ts';
import type { CatalogSource } from '../olm/catalog-source.ts';
import { CATALOG_LABEL, HASH_LABEL, MANAGED_LABEL, REQUEST, ROLE_LABEL, ROLL, SERVING_LABEL } from '../olm/labels.ts';
import { SCC } from './admission.ts';
import type { CandidateRoll } from './step.ts';

const probe = z.looseObject({ periodSeconds: z.number().optional(), failureThreshold: z.number().optional() });
const amounts = z.record(z.string(), z.unknown()).optional();
const container = z.looseObject({
  name: z.string(),
  resources: z.looseObject({ requests: amounts, limits: amounts }).optional(),
  startupProbe: probe.optional(),
  readinessProbe: probe.optional(),
  volumeMounts: z.array(z.looseObject({ name: z.string() })).optional(),
});
const strings = z.record(z.string(), z.string()).default({});

/** The schema for copying the serving pod. It keeps every field of the spec, including fields that we don't know. */
export const wholePod = z.object({
  metadata: z.object({ uid: z.string(), labels: strings, annotations: strings, ownerReferences: z.array(z.unknown()) }),
  spec: z.looseObject({
    containers: z.array(container),
    initContainers: z.array(container).default([]),
    volumes: z.array(z.looseObject({ name: z.string() })).default([]),
  }),
});

type Container = z.infer<typeof container>;

const OLM_CONTAINERS = new Set(['registry-server', 'extract-utilities', 'extract-content']);
const OLM_LABELS = [MANAGED_LABEL, HASH_LABEL];
/**
 * The spec fields that are not copied. The scheduler or admission fills them in, and admission refuses a value that it
 * didn't compute.
 */
const ASSIGNED_FIELDS = new Set(['nodeName', 'priority', 'preemptionPolicy', 'overhead', 'ephemeralContainers']);

/**
 * OLM gives the old pod only one second to stop when the spec changes. This hook keeps the pod answering during that
 * time.
 */
const LINGER = { preStop: { sleep: { seconds: 3 } } };

/** Two pollers that start the same roll pick the same name, so only one create succeeds. */
export function candidateName(
  catalog: CatalogSource,
  replaces: string,
  roll: CandidateRoll,
  taken: string[] = [],
): string {
  const prefix = catalog.metadata.name.slice(0, 50).replace(/[.-]+$/, '');
  let name = `${prefix}-${fingerprint(replaces, roll.content, roll.attempt)}`;
  while (taken.includes(name)) name = `${prefix}-${fingerprint(name)}`;
  return name;
}

/** A copy of the serving pod that OLM will accept as its own, and that gets no traffic yet. */
export function candidatePod(
  catalog: CatalogSource,
  serving: z.infer<typeof wholePod>,
  { name, roll }: { name: string; roll: CandidateRoll },
  lingers = true,
): object {
  const { labels, annotations, ownerReferences, uid } = serving.metadata;
  const holder = serving.spec.initContainers.some(({ name }) => name === 'extract-content')
    ? 'extract-content'
    : 'registry-server';
  const copies = (all: Container[]): Container[] =>
    all
      .filter(({ name }) => OLM_CONTAINERS.has(name))
      .map(withOwnCpuRequest)
      .map((one) => (roll.image && one.name === holder ? withImage(one, roll.image) : one));
  const containers = copies(serving.spec.containers).map((one) => ({
    ...withQuickProbes(one),
    ...(roll.image && { lifecycle: lingers ? LINGER : undefined }),
  }));
  const initContainers = copies(serving.spec.initContainers);
  const mounted = new Set([...containers, ...initContainers].flatMap((c) => c.volumeMounts ?? []).map((m) => m.name));
  const scc = annotations[SCC];
  const { [REQUEST]: _, ...catalogAnnotations } = catalog.metadata.annotations;
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name,
      namespace: catalog.metadata.namespace,
      ownerReferences,
      labels: {
        ...Object.fromEntries(Object.entries(labels).filter(([key]) => OLM_LABELS.includes(key))),
        [SERVING_LABEL]: '',
        [ROLE_LABEL]: roll.image ? 'proving' : 'candidate',
        [CATALOG_LABEL]: catalog.metadata.name,
      },
      // Copy the catalog's annotations, as OLM does, and not the pod's. A network plugin's annotation on the pod could
      // make the candidate claim the old pod's address.
      annotations: {
        ...catalogAnnotations,
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true',
        ...(scc && { 'openshift.io/required-scc': scc }),
        [ROLL.content]: roll.content,
        [ROLL.digest]: roll.digest,
        [ROLL.attempt]: `${roll.attempt}`,
        [ROLL.cause]: JSON.stringify(roll.provenance),
        [ROLL.replaces]: uid,
        [ROLL.generation]: `${catalog.metadata.generation}`,
      },
    },
    spec: {
      ...Object.fromEntries(Object.entries(serving.spec).filter(([key]) => !ASSIGNED_FIELDS.has(key))),
      containers,
      initContainers,
      volumes: serving.spec.volumes.filter(({ name }) => mounted.has(name)),
    },
  };
}

// Sets a container's image, with the pull policy that OLM would choose for that image.
function withImage(original: Container, image: string): Container {
  return { ...original, image, imagePullPolicy: image.includes('@') ? 'IfNotPresent' : 'Always' };
}

// Restores a container's CPU request. OpenShift's workload partitioning replaces the request with its own "cores"
// resource, one for each millicore. It gives a new pod CPU shares only if the pod has a real CPU request to convert.
function withOwnCpuRequest(original: Container): Container {
  const { requests = {}, limits = {} } = original.resources ?? {};
  const key = Object.keys(requests).find((name) => name.endsWith('.workload.openshift.io/cores'));
  if (!key) return original;
  const { [key]: cores, ...otherRequests } = requests;
  const { [key]: _, ...otherLimits } = limits;
  const cpu = `${cores}`.endsWith('k') ? `${cores}`.slice(0, -1) : `${cores}m`;
  return {
    ...original,
    resources: { ...original.resources, requests: { cpu, ...otherRequests }, limits: otherLimits },
  };
}

// Makes the startup probe run every second. OLM probes every 10 s, which is most of a small catalog's start-up time.
// The total time that the pod has to start stays the same.
function withQuickProbes(original: Container): Container {
  const { startupProbe, readinessProbe } = original;
  if (!startupProbe) return original;
  const failureThreshold = (startupProbe.failureThreshold ?? 3) * (startupProbe.periodSeconds ?? 10);
  return {
    ...original,
    startupProbe: { ...startupProbe, periodSeconds: 1, failureThreshold },
    ...(readinessProbe && { readinessProbe: { ...readinessProbe, initialDelaySeconds: 0 } }),
  };
}
