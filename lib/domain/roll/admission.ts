import { hasCode, messageOf, type PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { Cause, FailureCause } from '../cause.ts';
import { type CatalogSource, insistsOnLegacyPod } from '../olm/catalog-source.ts';
import type { Pod } from '../olm/pod.ts';
import type { Strategy } from '../policy/settings.ts';
import type { Step } from './step.ts';

export const SCC = 'openshift.io/scc';

/** Every user who is logged in may use these. */
const OPEN_SCCS = ['restricted-v2', 'restricted-v3'];
const RESTRICT = 'set spec.grpcPodConfig.securityContextConfig: restricted on the catalog';
const SCC_REFUSAL = /unable to validate against any security context constraint/;

/** The pod's SCC, if it takes a grant. OpenShift asks for it to copy the pod, and also to change its labels. */
export function guardedScc({ metadata }: Pod): string | null {
  const scc = metadata.annotations[SCC];
  return scc && !OPEN_SCCS.includes(scc) ? oneLine(scc, 253) : null;
}

function sccWaysOut(pod: Pod): string {
  const { namespace } = pod.metadata;
  const grant =
    guardedScc(pod) === 'anyuid'
      ? `bind the role catalog-poller-anyuid (oc apply -n ${namespace} -f infra/kubernetes/anyuid-binding.yaml)`
      : `grant the use of that SCC in ${namespace}`;
  return `${grant}, or ${RESTRICT}`;
}

export function isSccRefusal(error: unknown): boolean {
  return hasCode(error, 'refused') && SCC_REFUSAL.test(error.message);
}

/** Null unless OpenShift refused the step for want of the pod's SCC. */
export function sccRefusalOf(error: unknown, step: Step): FailureCause | null {
  const pod = step.kind === 'create' ? step.from : 'pod' in step ? step.pod : undefined;
  const scc = pod && guardedScc(pod);
  if (!pod || !scc || !isSccRefusal(error)) return null;
  // OpenShift's own text lists every SCC of the cluster, and would push the ways out off the line.
  const why = `OpenShift lets only those who may use the SCC ${scc} copy or relabel pod ${pod.metadata.name}`;
  return { code: 'admission', cause: why, nextStep: sccWaysOut(pod) };
}

export function violatesRestricted({ message }: PollerError): boolean {
  return /violates PodSecurity "restricted/.test(message);
}

/** Whether what refused the account's pod would refuse OLM's too. Other policies may go by who asks. */
export function stopsOlm(error: PollerError, catalog: CatalogSource, strategy: Strategy): boolean {
  // With recreate, the old pod has left the quota by then.
  if (error.code === 'quota') return strategy === 'olm';
  return violatesRestricted(error) && insistsOnLegacyPod(catalog);
}

/** The cluster's lasting "no" to a step, with the way out. Null for a fault that may pass. */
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
      nextStep: quota ? 'raise the quota' : 'allow it',
    };
  }
  if (error.code === 'quota') {
    const wayOut = 'raise the quota, or annotate the catalog with catalog-poller/strategy=recreate, which has downtime';
    return { code: 'quota', cause: `a quota leaves no room for the candidate (${said})`, nextStep: wayOut };
  }
  const wayOut =
    step.kind === 'request-poll' ? 'use the surge strategy' : 'annotate the catalog with catalog-poller/strategy=olm';
  return { code: 'admission', cause: `the cluster refused the change (${said})`, nextStep: `allow it, or ${wayOut}` };
}

/** What was found out by trying a roll's writes as someone who may have other rights than the poller. */
export interface Trial {
  step: Extract<Step, { kind: 'create' }>;
  /** What the dry runs threw, if anything. */
  error: unknown;
  /** Whether `account`, or the pod's own service account, may use the pod's SCC. Null if the cluster didn't say. */
  mayUseScc: boolean | null;
  account: string;
}

export interface Obstacle extends Cause {
  /** False if it could not be checked. */
  certain: boolean;
  /** The next step is to use the `olm` strategy. */
  offersOlmStrategy?: boolean;
}

/** What would keep the poller's candidate out, and what fixes it. */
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
      nextStep: `${certain ? '' : 'if it has none, '}${sccWaysOut(step.from)}`,
    });
  }
  // The rights of whoever tried say nothing about the poller's.
  if (!error || hasCode(error, 'forbidden') || sccRefusalOf(error, step)) return obstacles;
  const refusal = refusalOf(error, step);
  const offersOlmStrategy = refusal?.code === 'admission' && step.roll.image === undefined;
  const cause = `a candidate could not be tried (${messageOf(error).replace(/\.$/, '')})`;
  return [
    ...obstacles,
    refusal ? { ...refusal, certain: true, offersOlmStrategy } : { code: 'unchecked', cause, certain: false },
  ];
}
