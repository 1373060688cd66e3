// Works out why a CatalogSource's pod doesn't serve, and how to fix that.

import { SERVING_LABEL } from '../olm/labels.ts';
import { catalogCommand } from './commands.ts';
import { quoteObject } from './finding.ts';
import { kubectl, nameOr } from './next-steps.ts';
import type { Of } from './objects.ts';
import { OBSTACLES, type PodObstacle, ROOT_IMAGE, refusalObstacle } from './obstacle.ts';
import { isLocked } from './polling.ts';
import { pullFailureIn } from './pull-failures.ts';
import type { ObjectSnapshot } from './snapshot.ts';

type Catalog = Of<'CatalogSource'>;

export interface Explanation {
  /** A clause that follows "because" in the finding's message. */
  because: string;
  remedy: string;
}

const POD_CONFIG = 'spec.grpcPodConfig';
const SECURITY = `${POD_CONFIG}.securityContextConfig`;
const ENFORCE = 'pod-security.kubernetes.io/enforce';
const LEGACY = `Or set ${SECURITY} to legacy. That setting needs a namespace whose label ${ENFORCE} is baseline or privileged.`;
const BUILD_CACHE = '`opm serve /configs --cache-dir=/tmp/cache --cache-only`';

/**
 * Causes that are recognised by a message of the kubelet or the container. `badImage` is set where going back to an
 * earlier image would help.
 */
const BY_WORDS: (Explanation & { pattern: RegExp; when?: (obstacle: PodObstacle) => boolean; badImage?: true })[] = [
  {
    pattern: ROOT_IMAGE,
    because: 'its pod requires a non-root user, and its image runs as root or as a user with no number',
    remedy: `Rebuild the image with a numeric user, such as USER 1001. ${LEGACY}`,
  },
  {
    pattern:
      /exec format error|no match for platform|no matching manifest for|no image found in (manifest list|image index)/i,
    because: "its image is not built for the node's architecture",
    remedy: `Publish the image for the node's architecture too. Or choose other nodes, by setting kubernetes.io/arch in ${POD_CONFIG}.nodeSelector.`,
    badImage: true,
  },
  {
    pattern: /no such file or directory/,
    when: ({ exit }) => exit?.container === 'extract-content',
    because: 'its image lacks a directory that extractContent names',
    remedy: `Correct catalogDir or cacheDir in ${POD_CONFIG}.extractContent. They are usually /configs and /tmp/cache. Leave cacheDir out if the image has no cache.`,
    badImage: true,
  },
  {
    pattern: /executable file (`[^`]{1,200}` )?not found|no command specified|exec: \\?"[^"]+": stat /,
    because: 'its image holds no server to run',
    remedy: `Check that spec.image is an index image, and not a bundle. If the image holds only the catalog's files, set ${POD_CONFIG}.extractContent.catalogDir. OLM then brings its own server.`,
    badImage: true,
  },
  {
    pattern: /permission denied|read-only file system|unable to open database file|readonly database/i,
    when: ({ exit }) => exit !== undefined,
    because: "its server can't write or read its files as the pod's user, which is common in images from an old opm",
    remedy: `Rebuild the image with a current opm, and with files that any user may read. ${LEGACY}`,
  },
  {
    pattern: /integrity check failed|cache requires rebuild/,
    because: "the cache in its image doesn't fit its content, or the opm that serves it",
    remedy: `Rebuild the image, and run ${BUILD_CACHE} after the last change to the content. If the catalog uses extractContent, leave out cacheDir instead.`,
    badImage: true,
  },
  {
    pattern: /failed to (load or )?rebuild cache|could not build index model|invalid index|load declarative config/,
    because: 'its server refuses the content of its image',
    remedy:
      "Fix the fault that the evidence names, and publish the image again. To find such faults before you publish, run `opm validate` on the catalog's directory.",
    badImage: true,
  },
];

const SLOW: Explanation = {
  because: 'its server starts too slowly, and the startup probe kills it before it listens',
  remedy: `The image may have no fault. The startup probe allows 150 s, or 100 s in older releases of OLM, and you can't change that limit. To make the server start faster, build the cache into the image with ${BUILD_CACHE}, and serve with the same --cache-dir. If the catalog uses extractContent, name that directory in cacheDir. You can also serve fewer packages, or give the pod more CPU. For more CPU, raise a LimitRange's default limit, or pick an idle node in ${POD_CONFIG}.nodeSelector.`,
};
const STALLED: Explanation = {
  because: 'its server stops answering, and the liveness probe kills it',
  remedy: `Give the pod more CPU and memory. If a LimitRange sets default limits, raise them. You can also set ${POD_CONFIG}.memoryTarget, or pick an idle node in ${POD_CONFIG}.nodeSelector.`,
};

const MAYBE_PROBE =
  "If the log shows no fault, a probe may be killing a slow server. The pod's Events would show that. ";

const PULLS: Record<string, string> = {
  tls: "Give the registry a valid certificate, and make the nodes' container runtime trust its CA. On OpenShift, add the CA to the additionalTrustedCA of image.config/cluster.",
  signature: "Sign the image, or fix the nodes' signature policy.",
  auth: "Check the repository's name. If the repository is private, put a pull secret in the catalog's namespace, and name it in spec.secrets.",
  missing: 'Correct spec.image, or push or mirror the image that it names.',
};
const OTHER_PULL =
  'Check spec.image, and that the nodes can reach its registry or a mirror. On a disconnected OpenShift, switch the default catalogs off in OperatorHub cluster.';

function wayBack(pin: string, catalog: Catalog | undefined): string {
  return catalog && isLocked(catalog)
    ? `The catalog is locked, so a restart brings back the same digest. If the registry has lost that digest, push it again. If the image is bad, go back with \`${pin}\`, or approve another digest with --now.`
    : `If an earlier image worked, go back to it with \`${pin}\`.`;
}

function podSecurity(catalog: Catalog | undefined, namespace: string): string {
  const config = catalog?.spec.grpcPodConfig as { securityContextConfig?: unknown } | undefined;
  const lower = `lower the label ${ENFORCE} on the namespace ${namespace} to baseline`;
  return config?.securityContextConfig === 'restricted'
    ? `${SECURITY} is restricted already, but OLM sets runAsNonRoot only if its catalog operator runs with --set-workload-user-id=true. Set that flag, or ${lower}.`
    : `Set ${SECURITY} to restricted. If the image is too old to run that way, ${lower} instead.`;
}

/**
 * Returns the API server's refusal to create the catalog's pod. OLM creates that pod itself, with no Deployment, so a
 * refusal shows only in the CatalogSource's status.
 */
export function podRefusalOf(catalog: Catalog): PodObstacle | undefined {
  const { reason, message } = catalog.status;
  const refused =
    /pods? "[^"]*" is (forbidden|invalid)|admission webhook|failed calling webhook|violates PodSecurity|(exceeded|failed) quota/i;
  return refused.test(message) ? refusalObstacle(message, [quoteObject(catalog, reason, message)]) : undefined;
}

export function catalogCause(
  snapshot: ObjectSnapshot,
  { namespace, name }: { namespace: string; name: string },
  obstacle: PodObstacle,
): Explanation {
  const catalog = snapshot.get('CatalogSource', namespace, name);
  const back = wayBack(catalogCommand(snapshot.aim, 'pin', { namespace, name }, '--to', 'previous'), catalog);
  const words = obstacle.evidence.join('\n');
  const possible = BY_WORDS.filter(({ when }) => when?.(obstacle) ?? true);
  const known =
    possible.find(({ pattern }) => pattern.test(words)) ??
    possible.find(({ pattern }) => pattern.test(obstacle.log ?? ''));
  if (known) return { because: known.because, remedy: known.badImage ? `${known.remedy} ${back}` : known.remedy };
  if (obstacle.killedByProbe) return words.includes('Startup probe') ? SLOW : STALLED;
  const pod = obstacle.pod ? snapshot.get('Pod', namespace, obstacle.pod) : undefined;
  const which = pod ? [nameOr('POD', pod.metadata.name)] : ['-l', `${SERVING_LABEL}=${name}`];
  if (pod?.status.phase === 'Failed' && pod.status.reason) {
    return {
      because: `its node has ended its pod (${pod.status.reason})`,
      remedy: `Older OLMs don't replace such a pod, so delete it with \`${kubectl(snapshot, namespace, 'delete', 'pod', ...which)}\`. If the node ends the new pod too, free memory or disk on the node.`,
    };
  }
  const pull = obstacle.kind === 'image-pull' ? pullFailureIn(words) : undefined;
  const logs = kubectl(snapshot, namespace, 'logs', ...which, '--all-containers');
  const mayBeProbe = obstacle.exit?.silent && [2, 137, 143].includes(obstacle.exit.code ?? 0);
  const remedies: Record<PodObstacle['kind'], string> = {
    'pod-security': podSecurity(catalog, namespace),
    scc: `Set ${SECURITY} to restricted. Or grant the service account ${name} in ${namespace} an SCC that admits the pod.`,
    webhook: `Exempt pods labelled ${SERVING_LABEL} in ${namespace} from that policy. If the webhook is down, fix the webhook instead. OLM builds the pod, so you can change only the fields that ${POD_CONFIG} offers.`,
    quota: /must specify/.test(words)
      ? `OLM gives a catalog's pod no limits, and the quota requires them. Add a LimitRange with defaults to ${namespace}, or take limits out of its quota.`
      : /minimum \w+ usage per/.test(words)
        ? `Lower the minimum of the LimitRange in ${namespace} to what the pod requests. Or, for memory, raise the pod's request with ${POD_CONFIG}.memoryTarget.`
        : `Raise the quota or LimitRange in ${namespace}, or free some of it. A poll or a roll needs room for a second pod.`,
    refused: `Fix what the API server's refusal names. OLM builds the pod from spec.image and ${POD_CONFIG}.`,
    'image-pull': `${PULLS[pull?.kind ?? ''] ?? OTHER_PULL}${pull?.kind === 'missing' || (catalog && isLocked(catalog)) ? ` ${back}` : ''}`,
    unschedulable: `Add capacity, or correct nodeSelector, tolerations, affinity or memoryTarget in ${POD_CONFIG}.`,
    config:
      "Fix the fault that the evidence names. The fault lies in the node's container runtime, network or volumes.",
    'out-of-memory': `Raise the pod's memory limit. The limit comes from a LimitRange in ${namespace} or, in older OLMs, from ${POD_CONFIG}.memoryTarget. To lower the server's peak use of memory, build the cache into the image with ${BUILD_CACHE}.`,
    crashed: `Read the pod's log with \`${logs} --previous\`. ${mayBeProbe ? MAYBE_PROBE : ''}${back}`,
    probes: `Read the pod's log with \`${logs}\`. A large catalog may still be building its cache. To avoid that wait, build the cache into the image with ${BUILD_CACHE}.`,
  };
  return { because: `${OBSTACLES[obstacle.kind]}${pull ? `: ${pull.because}` : ''}`, remedy: remedies[obstacle.kind] };
}

/**
 * Looks for a fault in the CatalogSource's own spec and status. This function is used when the catalog's pod shows no
 * fault.
 */
export function faultInStatus(snapshot: ObjectSnapshot, { metadata, spec, status }: Catalog): Explanation | undefined {
  if (status.reason === 'SpecInvalidError') {
    return {
      because: 'its spec is invalid',
      remedy:
        'Set spec.sourceType to grpc, and set spec.image or spec.address. Or set spec.sourceType to configmap, and set spec.configMap.',
    };
  }
  if (status.reason === 'ConfigMapError') {
    return {
      because: "its ConfigMap can't be read",
      remedy: `Create the ConfigMap that spec.configMap names in ${metadata.namespace}, or correct the name.`,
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
        remedy:
          "OLM runs no pod for a catalog that has only an address. Start the catalog's server, or correct the address.",
      }
    : undefined;
}
