// Rules for installs that stop although no plan has failed and no pod is unhealthy.
import { type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { kubectl, WAIT_TO_SUBSCRIBE } from '../next-steps.ts';
import { conditionOf } from '../objects.ts';
import { planNameOf } from './plans.ts';
import { unhealthyWorkloads } from './workloads.ts';

/**
 * Finds a Subscription whose CSV was deleted after its plan had finished. OLM sets such a Subscription back to
 * UpgradePending, and resolves nothing for it.
 */
const lostCsv: Rule = (snapshot) =>
  snapshot.all('Subscription').flatMap((subscription) => {
    const { namespace } = subscription.metadata;
    const { state, currentCSV, installedCSV, lastUpdated } = subscription.status;
    if (state !== 'UpgradePending' || !currentCSV || snapshot.isBrief(lastUpdated)) return [];
    if ([currentCSV, installedCSV].some((name) => snapshot.get('ClusterServiceVersion', namespace, name))) return [];
    const plan = snapshot.get('InstallPlan', namespace, planNameOf(subscription));
    const done = plan?.status.phase === 'Complete';
    if (installedCSV !== currentCSV && !(done && snapshot.covers('ClusterServiceVersion', namespace))) return [];
    const unfinished = ['Pending', 'Failed', 'Missing'].some((how) => conditionOf(subscription, `InstallPlan${how}`));
    if (!done && (plan || unfinished)) return [];
    return {
      stage: 'csv',
      code: 'csv-missing',
      severity: 'error',
      object: objectNameOf(subscription),
      blocks: [namespace],
      csv: currentCSV,
      message: `The CSV ${currentCSV} was installed and is gone, and OLM doesn't run a finished plan again.`,
      evidence: [
        quoteObject(subscription, state, `currentCSV is ${currentCSV}, and installedCSV ${installedCSV || 'unset'}`),
      ],
      remedy: `Delete the Subscription and create it again. ${WAIT_TO_SUBSCRIBE} CRDs and their objects stay.`,
    };
  });

/**
 * Finds a plan that is too large to store. Every Subscription of the namespace gets the condition, so only the first is
 * reported.
 */
const unwrittenPlan: Rule = (snapshot) =>
  snapshot.namespacesWith('Subscription').flatMap((namespace) =>
    snapshot
      .all('Subscription', namespace)
      .flatMap((subscription): DiagnosedCause[] => {
        const { reason, message = '' } = conditionOf(subscription, 'BundleUnpackFailed') ?? {};
        if (reason !== 'EnsureInstallPlanFailed' || !/too large|larger than max/i.test(message)) return [];
        return [
          {
            stage: 'unpack',
            code: 'plan-too-large',
            severity: 'error',
            object: objectNameOf(subscription),
            blocks: [namespace],
            message: "OLM can't store the InstallPlan, which is larger than the API server or etcd takes.",
            evidence: [quoteObject(subscription, reason, message)],
            remedy:
              'A catalog that holds its manifests inline puts them all in the plan. Subscribe to a catalog that names bundle images instead, or to a smaller version of the operator. One plan covers a whole namespace, so several large operators may each need their own namespace.',
          },
        ];
      })
      .slice(0, 1),
  );

/**
 * Finds a CSV whose APIService is unavailable. OLM gives the same message while the pods start, so the rule requires
 * that the Deployments are available.
 */
const unreachableApiService: Rule = (snapshot) => {
  const unhealthy = new Set(unhealthyWorkloads(snapshot).map(({ namespace, csv }) => `${namespace}/${csv}`));
  return snapshot.all('ClusterServiceVersion').flatMap((csv) => {
    const { metadata, spec, status } = csv;
    const { namespace, name } = metadata;
    if (!['Pending', 'InstallReady', 'Installing', 'Failed'].includes(status.phase)) return [];
    // After a timeout OLM starts the install again, so the message about the APIService may be only in the CSV's
    // earlier conditions.
    const retrying = ['InstallCheckFailed', 'NeedsReinstall', 'AllRequirementsMet', 'InstallSucceeded'];
    const last = [...status.conditions, status].findLast(({ reason }) => !retrying.includes(reason));
    if (!last || !/apiServices not installed/i.test(last.message) || unhealthy.has(`${namespace}/${name}`)) return [];
    const available = spec.install.spec.deployments.map((one) =>
      conditionOf(snapshot.get('Deployment', namespace, one.name), 'Available'),
    );
    if (available.length === 0 || available.some((one) => !one || snapshot.isBrief(one.lastTransitionTime))) return [];
    return {
      stage: 'csv',
      code: 'api-service-unreachable',
      severity: 'error',
      object: objectNameOf(csv),
      blocks: [namespace],
      csv: name,
      message:
        "The operator's pods are available, but its APIService is not. Most often, the control plane can't reach the pods.",
      evidence: [last === status ? quoteCsv(csv) : quoteObject(csv, last.reason, last.message)],
      remedy: `To see why, run \`${kubectl(snapshot, namespace, 'get', 'apiservice')}\`. If the reason is FailedDiscoveryCheck, let the control plane reach the pods' port, which is 5443 for packageserver. A firewall, security group, NetworkPolicy or service mesh may be blocking that port.`,
    };
  });
};

export const STALL_RULES = [lostCsv, unwrittenPlan, unreachableApiService];
