import type { DiagnosedCause } from './finding.ts';
import { WAIT_TO_SUBSCRIBE } from './next-steps.ts';
import type { Of } from './objects.ts';

type Csv = Of<'ClusterServiceVersion'>;

const REINSTALL =
  'Or have OLM create the account and its roles again: delete the Subscription and this CSV, and create the Subscription again. CRDs and their objects stay.';

export function clusterTooOld({ status }: Csv): Pick<DiagnosedCause, 'message' | 'remedy'> | undefined {
  const messages = status.requirementStatus.map(({ message }) => message).join();
  const [, least, actual] = /minKubeVersion \((\S+)\) > server version \(([^\s)]+)\)/.exec(messages) ?? [];
  if (!least) return undefined;
  return {
    message: `This version needs Kubernetes ${least} or later, and the cluster reports ${actual}. OLM doesn't check the Kubernetes version when it picks a version of an operator.`,
    remedy: `Upgrade the cluster, and OLM goes on by itself. Or use a version with a lower minKubeVersion. To do that on a first install, delete the Subscription and this CSV. Then subscribe to an older channel, or to a startingCSV with Manual approval. ${WAIT_TO_SUBSCRIBE}`,
  };
}

/**
 * Explains an unserved CRD version, or a ServiceAccount that is missing or lacks rights. Other unmet requirements have
 * no remedy of their own.
 */
export function unmetRequirement({ status }: Csv): Pick<DiagnosedCause, 'message' | 'remedy'> | undefined {
  const unmet = status.requirementStatus.filter((one) => one.status !== 'Present');
  const present = new Set(
    status.requirementStatus.flatMap(({ kind, name, status }) => (status === 'Present' ? `${kind}/${name}` : [])),
  );
  // Older OLMs list such a CRD twice: as absent for the version that is not served, and as present for a version that
  // is.
  const unserved = unmet.find(
    ({ kind, name, message }) =>
      kind === 'CustomResourceDefinition' && (message === 'CRD version not served' || present.has(`${kind}/${name}`)),
  );
  if (unserved) {
    return {
      message: `The CRD ${unserved.name} exists, but doesn't serve a version that this CSV lists.`,
      remedy:
        'The lasting fix is a bundle whose CSV lists only served versions under customresourcedefinitions. Until then, if the CRD still has the listed version, set served: true on that version.',
    };
  }
  const [account] = unmet;
  if (!account || unmet.some(({ kind }) => kind !== 'ServiceAccount')) return undefined;
  const absent = unmet.find(({ status, message }) => status === 'NotPresent' || message.includes('does not exist'));
  if (!absent && account.dependents.every(({ status }) => status === 'Satisfied')) return undefined;
  const what = absent
    ? `The ServiceAccount ${absent.name} is missing.`
    : `The ServiceAccount ${account.name} lacks rights that the CSV asks for, so a role or its binding is missing or was changed.`;
  return {
    message: `${what} Only an InstallPlan makes accounts, roles and bindings, and OLM doesn't run a finished plan again.`,
    remedy: `Restore what the evidence names, and OLM goes on by itself. ${REINSTALL} ${WAIT_TO_SUBSCRIBE}`,
  };
}
