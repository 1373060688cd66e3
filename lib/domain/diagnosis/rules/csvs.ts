import { isHeld } from '../../health/csv-run.ts';
import { UPGRADE_DEADLINE } from '../../health/operator.ts';
import { isObjectName } from '../commands.ts';
import { standingRefusal } from '../csv-refusal.ts';
import { unhealthyPredecessor } from '../failed-upgrade.ts';
import { aboutOperator, type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { kubectl } from '../next-steps.ts';
import type { Of } from '../objects.ts';
import { clusterTooOld, unmetRequirement } from '../requirements.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { currentPlans } from './plans.ts';

type Csv = Of<'ClusterServiceVersion'>;

const BY_REASON = [
  {
    code: 'unsupported-install-mode',
    reasons: ['UnsupportedOperatorGroup', 'NoTargetNamespaces'],
    ...aboutOperator("doesn't support the namespaces that its OperatorGroup targets"),
    remedy: "Change the OperatorGroup's targets to fit the CSV's installModes. The install then goes on by itself.",
  },
  {
    code: 'upgrade-blocked',
    reasons: ['OperatorConditionNotUpgradeable'],
    message: 'The running version says that it must not be upgraded now.',
    remedy:
      'Wait, or do what the operator asks for in the evidence. To overrule the operator, set Upgradeable in spec.overrides of its OperatorCondition.',
  },
];

function about(csv: Csv): Pick<DiagnosedCause, 'stage' | 'severity' | 'object' | 'blocks' | 'csv' | 'evidence'> {
  const { namespace, name } = csv.metadata;
  const evidence = [quoteCsv(csv)];
  return { stage: 'csv', severity: 'error', object: objectNameOf(csv), blocks: [namespace], csv: name, evidence };
}

/** Whether the time lies within the deadline for an upgrade. False if the time is unknown. */
function isRecent(snapshot: ObjectSnapshot, since: string): boolean {
  return snapshot.now - Date.parse(since) < UPGRADE_DEADLINE;
}

const refusedCsv: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv) =>
    BY_REASON.filter(({ reasons }) => reasons.includes(csv.status.reason)).map(
      ({ reasons: _reasons, ...explanation }) => ({
        ...about(csv),
        ...explanation,
        // Operators often hold an upgrade back for a few minutes, for example during a migration.
        ...(isHeld(csv) && isRecent(snapshot, csv.status.lastTransitionTime) && { severity: 'warning' as const }),
      }),
    ),
  );

const forbiddenCsv: Rule = (snapshot) =>
  snapshot
    .all('ClusterServiceVersion')
    .filter(({ status }) => status.reason === 'InstallComponentFailedNoRetry' && /forbidden/i.test(status.message))
    .map((csv) => ({
      ...about(csv),
      code: 'service-account-forbidden',
      message: "The OperatorGroup's service account may not create the operator's Deployment.",
      remedy: `Grant the service account the right that the evidence names, with a Role in ${csv.metadata.namespace}. OLM tries again when it sees a role or binding there change.`,
    }));

/** Why OLM could not create one of the CSV's objects. Empty if there is no such failure. */
function componentFailureOf(csv: Csv): string {
  return standingRefusal(csv, 'InstallComponentFailed')?.message ?? '';
}

const invalidDeployment: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv) => {
    const refusal = componentFailureOf(csv);
    const name = /Deployment(?:\.\w+)? "([a-z0-9][a-z0-9.-]*)" is invalid/.exec(refusal)?.[1];
    if (!name) return [];
    const found = { ...about(csv), evidence: [quoteObject(csv, 'Failed', 'InstallComponentFailed', refusal)] };
    if (!(refusal.includes('spec.selector') && refusal.includes('field is immutable'))) {
      return {
        ...found,
        code: 'invalid-deployment',
        message: `The API server refuses the Deployment ${name}. OLM builds that Deployment from the CSV and the Subscription's spec.config.`,
        remedy:
          'If the field that the evidence names comes from spec.config, correct the field there. Otherwise the bundle must be fixed.',
      };
    }
    return {
      ...found,
      code: 'immutable-selector',
      message: `This version changes the selector of the Deployment ${name}, which Kubernetes doesn't allow.`,
      remedy: `Delete the Deployment with \`${kubectl(snapshot, csv.metadata.namespace, 'delete', 'deployment', name)}\`, and OLM creates it anew. The operator is down until its new pod is Ready. CRDs and their objects stay.`,
    };
  });

const existingObject: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv) => {
    const refusal = componentFailureOf(csv);
    const [, resource, name] = /: ([a-z][a-z0-9.]*) "([a-z0-9][\w.:-]*)" already exists/.exec(refusal) ?? [];
    if (!resource || !name) return [];
    // OLM gives the same error once if its cache lags. So a new error counts only when it has been repeated.
    const repeated = csv.status.conditions.filter(({ message }) => message === refusal).length > 1;
    if (!repeated && snapshot.isBrief(csv.status.lastTransitionTime)) return [];
    const home =
      resource.startsWith('rolebindings') && name.endsWith('-auth-reader') ? 'kube-system' : csv.metadata.namespace;
    return {
      ...about(csv),
      code: 'already-exists',
      message: `OLM keeps trying to create ${resource} ${name}, which exists already. OLM sees only objects labelled olm.managed=true. An object from an older OLM or another installer may lack that label, and before v0.28 OLM doesn't take such an object over.`,
      evidence: [quoteObject(csv, 'Failed', 'InstallComponentFailed', refusal)],
      remedy: `If the object belongs to another install, remove that install. If the object is this operator's, save a copy and delete the object with \`${kubectl(snapshot, home, 'delete', resource, name)}\`. OLM then creates it anew. Adding the label may not be enough, because OLM refuses a Service that the CSV doesn't own.`,
    };
  });

const foreignService: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv) => {
    const refusal = componentFailureOf(csv);
    const [, name] = /service ([a-z0-9][a-z0-9-]*) not safe to replace/.exec(refusal) ?? [];
    if (!name) return [];
    return {
      ...about(csv),
      code: 'already-exists',
      message: `OLM needs the Service ${name} for a webhook or an APIService. A Service of that name exists, and OLM won't replace it, because no CSV owns it.`,
      evidence: [quoteObject(csv, 'Failed', 'InstallComponentFailed', refusal)],
      remedy: `If the Service belongs to another install, remove that install. Otherwise save a copy and delete the Service. OLM then creates it anew. Run ${kubectl(snapshot, csv.metadata.namespace, 'delete', 'service', name)}`,
    };
  });

/**
 * Explains a ServiceAccount that another CSV owns. OLM installs a CSV only if each of its ServiceAccounts is owned by
 * that CSV, or by no CSV.
 */
function foreignAccounts(
  snapshot: ObjectSnapshot,
  { metadata, spec, status }: Csv,
): Pick<DiagnosedCause, 'message' | 'remedy'> | undefined {
  const accounts = status.requirementStatus
    .filter(
      ({ kind, message }) => kind === 'ServiceAccount' && /owned by (another|this) ClusterServiceVersion/.test(message),
    )
    .map(({ name }) => name)
    .filter(isObjectName);
  if (accounts.length === 0) return undefined;
  const { namespace, name, uid } = metadata;
  const owner = { apiVersion: 'operators.coreos.com/v1alpha1', kind: 'ClusterServiceVersion', name, uid: uid || 'UID' };
  const patch = JSON.stringify([{ op: 'add', path: '/metadata/ownerReferences/-', value: owner }]);
  const command = kubectl(snapshot, namespace, 'patch', 'serviceaccount', ...accounts, '--type=json', '-p', patch);
  const other = spec.replaces ? `the old CSV ${spec.replaces}, or another,` : 'another CSV';
  return {
    message: `The ServiceAccount ${accounts.join(' and ')} exists, but ${other} owns it and this CSV doesn't. OLM therefore counts the ServiceAccount as missing.`,
    remedy: `Don't delete the ServiceAccount, because running pods use it. Make this CSV an owner too, and OLM goes on by itself. ${uid ? '' : "In the command, replace UID with this CSV's metadata.uid. "}Run ${command}`,
  };
}

function unmet(csv: Csv): string[] {
  return csv.status.requirementStatus
    .filter(({ status }) => status !== 'Present')
    .flatMap(({ kind, name, status, message, dependents }) => [
      quoteObject(csv, `${kind} ${name} is ${status}`, message),
      ...dependents.filter((one) => one.status !== 'Satisfied').map((one) => `${kind} ${name} lacks ${one.message}`),
    ]);
}

const requirementsNotMet: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv) => {
    const { metadata, status } = csv;
    if (status.reason !== 'RequirementsNotMet') return [];
    // A plan creates the CSV before its CRDs and roles, so requirements are normally unmet until the plan is complete.
    const planUnfinished = currentPlans(snapshot, metadata.namespace).some(
      (plan) => plan.status.phase !== 'Complete' && plan.spec.clusterServiceVersionNames.includes(metadata.name),
    );
    if (planUnfinished || unhealthyPredecessor(snapshot, csv)) return [];
    return {
      ...about(csv),
      code: 'requirements-not-met',
      severity: snapshot.isBrief(status.lastTransitionTime) ? 'warning' : 'error',
      message: 'The cluster lacks something that the operator requires.',
      evidence: [...unmet(csv), quoteCsv(csv)],
      remedy: 'Supply the CRD, API, Kubernetes version, service account or role that the evidence names.',
      // Test for a cluster that is too old first. OLM may have listed the requirements before the plan created the
      // ServiceAccounts, which then wrongly look missing.
      ...(clusterTooOld(csv) ?? foreignAccounts(snapshot, csv) ?? unmetRequirement(csv)),
    };
  });

export const CSV_RULES = [
  refusedCsv,
  forbiddenCsv,
  invalidDeployment,
  existingObject,
  foreignService,
  requirementsNotMet,
];
