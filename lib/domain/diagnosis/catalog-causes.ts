// Why a CatalogSource's pod doesn't serve, and what mends that.
import { SERVING_LABEL } from '../olm/labels.ts';
import { said } from './finding.ts';
import { kubectl, nameOr } from './next-steps.ts';
import type { Of } from './objects.ts';
import { OBSTACLES, type PodObstacle, ROOT_IMAGE, refusalObstacle } from './obstacle.ts';
import { isLocked } from './polling.ts';
import { pullFailureIn } from './pull-failures.ts';
import type { ObjectSnapshot } from './snapshot.ts';

type Catalog = Of<'CatalogSource'>;

export interface Explanation {
  /** Follows "as". */
  because: string;
  remedy: string;
}

const POD_CONFIG = 'spec.grpcPodConfig';
const SECURITY = `${POD_CONFIG}.securityContextConfig`;
const ENFORCE = 'pod-security.kubernetes.io/enforce';
const LEGACY = `set ${SECURITY} to legacy, which needs a namespace whose label ${ENFORCE} is baseline or privileged`;
const BUILD_CACHE = 'opm serve /configs --cache-dir=/tmp/cache --cache-only';

/** Told by the words of the kubelet or the container. `badImage` is set where an earlier image would do. */
const BY_WORDS: (Explanation & { pattern: RegExp; when?: (obstacle: PodObstacle) => boolean; badImage?: true })[] = [
  {
    pattern: ROOT_IMAGE,
    because: 'its image runs as root, or as a user with no number, which its pod forbids',
    remedy: `Rebuild the image with a numeric user, such as USER 1001. Or ${LEGACY}.`,
  },
  {
    pattern:
      /exec format error|no match for platform|no matching manifest for|no image found in (manifest list|image index)/i,
    because: "its image is not built for the node's architecture",
    remedy: `Publish the image for that architecture too, or set kubernetes.io/arch in ${POD_CONFIG}.nodeSelector.`,
    badImage: true,
  },
  {
    pattern: /no such file or directory/,
    when: ({ exit }) => exit?.container === 'extract-content',
    because: 'its image lacks a directory that extractContent names',
    remedy: `Correct catalogDir or cacheDir in ${POD_CONFIG}.extractContent. They are usually /configs and /tmp/cache; leave cacheDir out if the image has no cache.`,
    badImage: true,
  },
  {
    pattern: /executable file (`[^`]{1,200}` )?not found|no command specified|exec: \\?"[^"]+": stat /,
    because: 'its image holds no server to run',
    remedy: `Check that spec.image is an index image, and not a bundle. If it holds only the catalog's files, set ${POD_CONFIG}.extractContent.catalogDir, and OLM brings its own server.`,
    badImage: true,
  },
  {
    pattern: /permission denied|read-only file system|unable to open database file|readonly database/i,
    when: ({ exit }) => exit !== undefined,
    because: "its server can't write or read its files as the pod's user, which is common in images from an old opm",
    remedy: `Rebuild the image with a current opm, and with files that any user may read. Or ${LEGACY}.`,
  },
  {
    pattern: /integrity check failed|cache requires rebuild/,
    because: "the cache in its image doesn't fit its content, or the opm that serves it",
    remedy: `Rebuild the image, running ${BUILD_CACHE} after the last change to the content. With extractContent, leave out cacheDir instead.`,
    badImage: true,
  },
  {
    pattern: /failed to (load or )?rebuild cache|could not build index model|invalid index|load declarative config/,
    because: 'its server refuses the content of its image',
    remedy: 'Fix what the evidence names, and publish the image again; opm validate finds such faults beforehand.',
    badImage: true,
  },
];

const SLOW: Explanation = {
  because: 'its server starts too slowly, and the startup probe kills it before it listens',
  remedy: `The image need not be bad, and OLM has no setting for the probe, which allows 150 s, or 100 s in older releases. Build the cache into the image with ${BUILD_CACHE} and serve with that --cache-dir (with extractContent, name it in cacheDir), or serve fewer packages. Or give the pod more CPU: lift a LimitRange's default limit, or pick an idle node in ${POD_CONFIG}.nodeSelector.`,
};
const STALLED: Explanation = {
  because: 'its server stops answering, and the liveness probe kills it',
  remedy: `Give the pod more CPU and memory: lift a LimitRange's default limits, set ${POD_CONFIG}.memoryTarget, or pick an idle node in ${POD_CONFIG}.nodeSelector.`,
};

const MAYBE_PROBE = "If that shows no fault, a probe may be killing a slow server, which the pod's Events would say. ";

const PULLS: Record<string, string> = {
  tls: "Give the registry a valid certificate, and the nodes' container runtime its CA; on OpenShift, in the additionalTrustedCA of image.config/cluster.",
  signature: "Sign the image, or fix the nodes' signature policy.",
  auth: "Check the repository's name, and name a pull secret of the catalog's namespace in spec.secrets.",
  missing: 'Correct spec.image, or push or mirror the image that it names.',
};
const OTHER_PULL =
  'Check spec.image, and that the nodes can reach its registry or a mirror. On a disconnected OpenShift, switch the default catalogs off in OperatorHub cluster.';

function wayBack(catalog: Catalog | undefined): string {
  return catalog && isLocked(catalog)
    ? 'It is locked, so a restart brings back the same digest. If the registry has lost that, push it again; if the image is bad, run catalog-poller pin --to previous, or approve another digest with --now.'
    : 'If an earlier image worked, catalog-poller pin --to previous brings that back.';
}

function podSecurity(catalog: Catalog | undefined, namespace: string): string {
  const config = catalog?.spec.grpcPodConfig as { securityContextConfig?: unknown } | undefined;
  const lower = `lower the label ${ENFORCE} on the namespace ${namespace} to baseline`;
  return config?.securityContextConfig === 'restricted'
    ? `${SECURITY} is restricted already, but OLM sets runAsNonRoot only if its catalog operator runs with --set-workload-user-id=true. Set that, or ${lower}.`
    : `Set ${SECURITY} to restricted. If the image is too old to run that way, ${lower} instead.`;
}

/** OLM creates the pod itself, so a refusal shows only in the catalog's status. */
export function podRefusalOf(catalog: Catalog): PodObstacle | undefined {
  const { reason, message } = catalog.status;
  const refused =
    /pods? "[^"]*" is (forbidden|invalid)|admission webhook|failed calling webhook|violates PodSecurity|(exceeded|failed) quota/i;
  return refused.test(message) ? refusalObstacle(message, [said(catalog, reason, message)]) : undefined;
}

export function catalogCause(
  snapshot: ObjectSnapshot,
  { namespace, name }: { namespace: string; name: string },
  obstacle: PodObstacle,
): Explanation {
  const catalog = snapshot.get('CatalogSource', namespace, name);
  const words = obstacle.evidence.join('\n');
  const possible = BY_WORDS.filter(({ when }) => when?.(obstacle) ?? true);
  const known =
    possible.find(({ pattern }) => pattern.test(words)) ??
    possible.find(({ pattern }) => pattern.test(obstacle.log ?? ''));
  if (known)
    return { because: known.because, remedy: known.badImage ? `${known.remedy} ${wayBack(catalog)}` : known.remedy };
  if (obstacle.killedByProbe) return words.includes('Startup probe') ? SLOW : STALLED;
  const pod = obstacle.pod ? snapshot.get('Pod', namespace, obstacle.pod) : undefined;
  const which = pod ? [nameOr('POD', pod.metadata.name)] : ['-l', `${SERVING_LABEL}=${name}`];
  if (pod?.status.phase === 'Failed' && pod.status.reason) {
    return {
      because: `its node has ended its pod (${pod.status.reason})`,
      remedy: `Older OLMs don't replace such a pod, so run ${kubectl(snapshot, namespace, 'delete', 'pod', ...which)}. If that recurs, free memory or disk on the node.`,
    };
  }
  const pull = obstacle.kind === 'image-pull' ? pullFailureIn(words) : undefined;
  const logs = kubectl(snapshot, namespace, 'logs', ...which, '--all-containers');
  const mayBeProbe = obstacle.exit?.silent && [2, 137, 143].includes(obstacle.exit.code ?? 0);
  const remedies: Record<PodObstacle['kind'], string> = {
    'pod-security': podSecurity(catalog, namespace),
    scc: `Set ${SECURITY} to restricted, or grant the service account ${name} in ${namespace} an SCC that admits the pod.`,
    webhook: `Exempt pods labelled ${SERVING_LABEL} in ${namespace} from that policy, or fix the webhook if it is down. Of the pod, only what ${POD_CONFIG} offers can be changed.`,
    quota: /must specify/.test(words)
      ? `OLM gives a catalog's pod no limits, so add a LimitRange with defaults to ${namespace}, or take limits out of its quota.`
      : /minimum \w+ usage per/.test(words)
        ? `Lower the minimum of the LimitRange in ${namespace} to what the pod requests. For memory, ${POD_CONFIG}.memoryTarget raises the request instead.`
        : `Raise the quota or LimitRange in ${namespace}, or free some of it. A poll or a roll needs room for a second pod.`,
    refused: `Fix what the refusal names; the pod is built from spec.image and ${POD_CONFIG}.`,
    'image-pull': `${PULLS[pull?.kind ?? ''] ?? OTHER_PULL}${pull?.kind === 'missing' || (catalog && isLocked(catalog)) ? ` ${wayBack(catalog)}` : ''}`,
    unschedulable: `Add capacity, or correct nodeSelector, tolerations, affinity or memoryTarget in ${POD_CONFIG}.`,
    config: "Fix what the evidence names, which lies with the node's runtime, network or volumes.",
    'out-of-memory': `Raise the memory limit, which comes from a LimitRange in ${namespace} or, in older OLMs, from ${POD_CONFIG}.memoryTarget. A cache built into the image, with ${BUILD_CACHE}, lowers the peak.`,
    crashed: `Read its log: ${logs} --previous. ${mayBeProbe ? MAYBE_PROBE : ''}${wayBack(catalog)}`,
    probes: `Read its log: ${logs}. A large catalog may still be building its cache, which ${BUILD_CACHE} does at build time instead.`,
  };
  return { because: `${OBSTACLES[obstacle.kind]}${pull ? `: ${pull.because}` : ''}`, remedy: remedies[obstacle.kind] };
}

/** What a catalog's own fields show, where its pod shows nothing. */
export function faultInStatus(snapshot: ObjectSnapshot, { metadata, spec, status }: Catalog): Explanation | undefined {
  if (status.reason === 'SpecInvalidError') {
    return {
      because: 'its spec is invalid',
      remedy: 'Set spec.sourceType to grpc, with spec.image or spec.address; or to configmap, with spec.configMap.',
    };
  }
  if (status.reason === 'ConfigMapError') {
    return {
      because: "its ConfigMap can't be read",
      remedy: `Create in ${metadata.namespace} the ConfigMap that spec.configMap names, or correct the name.`,
    };
  }
  if (
    !status.connectionState.lastObservedState &&
    !status.reason &&
    snapshot.covers('CatalogSource', metadata.namespace)
  ) {
    return {
      because: 'the catalog operator has not connected to it',
      remedy: 'Check that the pod labelled app=catalog-operator runs, and read its log.',
    };
  }
  return spec.address && !spec.image
    ? {
        because: 'nothing answers at spec.address',
        remedy: 'OLM runs no pod for such a catalog. Start its server, or correct the address.',
      }
    : undefined;
}
