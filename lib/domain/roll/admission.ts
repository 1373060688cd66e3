import { hasCode, messageOf, type PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { Cause, FailureCause } from '../cause.ts';
import { type CatalogSource, insistsOnLegacyPod } from '../olm/catalog-source.ts';
import type { Pod } from '../olm/pod.ts';
import type { Strategy } from '../policy/settings.ts';
import type { Step } from './step.ts';

export const SCC = 'openshift.io/scc';

/** The security context constraints (SCCs) that OpenShift lets every authenticated user use. */
const OPEN_SCCS = ['restricted-v2', 'restricted-v3'];
const RESTRICT = 'set spec.grpcPodConfig.securityContextConfig: restricted on the catalog';
const SCC_REFUSAL = /unable to validate against any security context constraint/;

/**
 * Returns the pod's SCC if using it needs a grant. OpenShift requires that grant both to copy the pod and to change its
 * labels.
 */
export function guardedScc({ metadata }: Pod): string | null {
  const scc = metadata.annotations[SCC];
  return scc && !OPEN_SCCS.includes(scc) ? oneLine(scc, 253) : null;
}

function sccWaysOut(pod: Pod): string {
  const { namespace } = pod.metadata;
  const grant =
    guardedScc(pod) === 'anyuid'
      ? `bind the role catalog-poller-anyuid (\`oc apply -n ${namespace} -f infra/kubernetes/anyuid-binding.yaml\`)`
      : `grant the use of that SCC in ${namespace}`;
  return `${grant}, or ${RESTRICT}`;
}

export function isSccRefusal(error: unknown): boolean {
  return hasCode(error, 'refused') && SCC_REFUSAL.test(error.message);
}

/** Returns the cause if OpenShift refused the step because the poller may not use the pod's SCC, and otherwise null. */
export function sccRefusalOf(error: unknown, step: Step): FailureCause | null {
  const pod = step.kind === 'create' ? step.from : 'pod' in step ? step.pod : undefined;
  const scc = pod && guardedScc(pod);
  if (!pod || !scc || !isSccRefusal(error)) return null;
  // Don't quote OpenShift's message. It lists every SCC of the cluster, and would leave no room for the remedy.
  const why = `OpenShift lets only those who may use the SCC ${scc} copy or relabel pod ${pod.metadata.name}`;
  return { code: 'admission', cause: why, nextStep: sccWaysOut(pod) };
}

export function violatesRestricted({ message }: PollerError): boolean {
  return /violates PodSecurity "restricted/.test(message);
}

/**
 * Whether the policy that refused our pod would refuse OLM's pod too. Only quotas and Pod Security are considered,
 * because other policies may depend on who creates the pod.
 */
export function stopsOlm(error: PollerError, catalog: CatalogSource, strategy: Strategy): boolean {
  // A quota doesn't stop the `recreate` strategy, because the old pod is gone before the new one is created.
  if (error.code === 'quota') return strategy === 'olm';
  return violatesRestricted(error) && insistsOnLegacyPod(catalog);
}

/** Turns a permanent refusal of a step into a cause and a remedy. Returns null if the error may be temporary. */
export function refusalOf(error: unknown, step: Step): FailureCause | null {
  if (!hasCode(error, 'forbidden', 'quota', 'refused')) return null;
  const scc = sccRefusalOf(error, step);
  if (scc) return scc;
  if (step.kind === 'delete' && violatesRestricted(error)) {
    const why = `Pod Security would refuse OLM's next pod, so ${step.pod.metadata.name} is kept`;
    return { code: 'admission', cause: why, nextStep: RESTRICT };
  }
  const said = error.message.replace(/\.$/, '');
  const locked = step.kind === 'commit' || ('roll' in step && step.roll.image !== undefined);
  if (error.code === 'forbidden') {
    return {
      code: 'forbidden',
      cause: locked && error.resource === 'catalogsources' ? `${said}, which the role catalog-poller-lock has` : said,
    };
  }
  if (locked) {
    const quota = error.code === 'quota';
    return {
      code: quota ? 'quota' : 'admission',
      cause: `the cluster refused the change (${said})`,
      nextStep: quota ? 'raise the quota' : 'allow the change',
    };
  }
  if (error.code === 'quota') {
    const wayOut = 'raise the quota, or annotate the catalog with catalog-poller/strategy=recreate, which has downtime';
    return { code: 'quota', cause: `a quota leaves no room for the candidate (${said})`, nextStep: wayOut };
  }
  const wayOut =
    step.kind === 'request-poll' ? 'use the surge strategy' : 'annotate the catalog with catalog-poller/strategy=olm';
  return {
    code: 'admission',
    cause: `the cluster refused the change (${said})`,
    nextStep: `allow the change, or ${wayOut}`,
  };
}

/** The result of a dry run of a roll's writes, by a user whose rights may differ from the poller's. */
export interface Trial {
  step: Extract<Step, { kind: 'create' }>;
  /** What the dry runs threw, if anything. */
  error: unknown;
  /** Whether `account`, or the pod's own service account, may use the pod's SCC. Null if the cluster didn't say. */
  mayUseScc: boolean | null;
  account: string;
}

export interface Obstacle extends Cause {
  /** False if the obstacle could not be confirmed. */
  certain: boolean;
  /** True if the remedy suggests the `olm` strategy. */
  offersOlmStrategy?: boolean;
}

/** Lists what would stop the poller from starting a candidate, with the remedy for each obstacle. */
export function obstaclesOf({ step, error, mayUseScc, account }: Trial): Obstacle[] {
  const obstacles: Obstacle[] = [];
  const scc = guardedScc(step.from);
  if (scc && !mayUseScc) {
    const certain = mayUseScc === false;
    const why = certain
      ? `which the service account ${account} may not use`
      : "and the poller's right to use it could not be checked";
    obstacles.push({
      code: 'admission',
      certain,
      cause: `its pod has the SCC ${scc}, ${why}`,
      nextStep: `${certain ? '' : 'if the poller lacks that right, '}${sccWaysOut(step.from)}`,
    });
  }
  // Ignore a `forbidden` error or an SCC refusal. The rights of the user who ran the dry run say nothing about the
  // poller's.
  if (!error || hasCode(error, 'forbidden') || sccRefusalOf(error, step)) return obstacles;
  const refusal = refusalOf(error, step);
  const offersOlmStrategy = refusal?.code === 'admission' && step.roll.image === undefined;
  const cause = `a candidate could not be tried (${messageOf(error).replace(/\.$/, '')})`;
  return [
    ...obstacles,
    refusal ? { ...refusal, certain: true, offersOlmStrategy } : { code: 'unchecked', cause, certain: false },
  ];
}
