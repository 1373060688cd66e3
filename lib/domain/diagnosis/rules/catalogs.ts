import { MINUTE } from '../../../base/time.ts';
import { OLM_UPDATE_LABEL, SERVING_LABEL } from '../../olm/labels.ts';
import { catalogCause, podRefusalOf } from '../catalog-causes.ts';
import { type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { fixCommand, RESTART_OLM } from '../next-steps.ts';
import { conditionOf, hasOwner, type Of } from '../objects.ts';
import { obstacleOf } from '../obstacle.ts';
import { listPackages, offerTo } from '../offers.ts';
import { intervalOf } from '../polling.ts';
import { EXCLUDE_GLOBAL, isListed, servingPods, troubleIn, unreachableCatalog } from './reach.ts';

function lacksCatalog(subscription: Of<'Subscription'>): Omit<DiagnosedCause, 'message' | 'evidence' | 'remedy'> {
  const object = objectNameOf(subscription);
  return { stage: 'catalog', code: 'catalog-missing', severity: 'error', object, blocks: [object.namespace] };
}

const missingCatalog: Rule = (snapshot) =>
  snapshot.all('Subscription').flatMap((subscription) => {
    const { metadata, spec, status } = subscription;
    const key = `${spec.sourceNamespace}/${spec.source}`;
    const exists = snapshot.get('CatalogSource', spec.sourceNamespace, spec.source) !== undefined;
    const seen = isListed(subscription);
    if (exists && (seen || spec.sourceNamespace === metadata.namespace)) return [];
    const complaints = status.conditions.filter(
      ({ status: holds, message }) =>
        holds === 'True' &&
        (message.includes(`targeted catalogsource ${key} missing`) ||
          (!seen && message.includes(`no operators found from catalog ${spec.source} in namespace`))),
    );
    const absent = !exists && snapshot.covers('CatalogSource', spec.sourceNamespace);
    if (!absent && complaints.length === 0) return [];
    return {
      ...lacksCatalog(subscription),
      message: exists
        ? `The Subscription can't use the catalog ${key}. The catalog is in neither the Subscription's namespace nor OLM's global namespace.`
        : `OLM finds no catalog ${key} that this Subscription may use.`,
      evidence: [
        ...(absent ? [`There is no CatalogSource ${key}`] : []),
        ...complaints.map(({ type, message }) => quoteObject(subscription, type, message)),
      ],
      remedy: `Correct spec.source and spec.sourceNamespace. Or create the catalog in ${metadata.namespace} or in the global namespace (olm, or openshift-marketplace).`,
    };
  });

/**
 * Finds a Subscription whose catalog OLM lists as healthy, although OLM's resolver got no operators from that catalog.
 */
const emptyCatalog: Rule = (snapshot) =>
  snapshot.all('Subscription').flatMap((subscription): DiagnosedCause | [] => {
    const { metadata, spec, status } = subscription;
    const { message = '' } = conditionOf(subscription, 'ResolutionFailed') ?? {};
    const key = `${spec.sourceNamespace}/${spec.source}`;
    const catalog = snapshot.get('CatalogSource', spec.sourceNamespace, spec.source);
    const usable = catalog ? !troubleIn(snapshot, catalog) : !snapshot.covers('CatalogSource', spec.sourceNamespace);
    const complaint = `no operators found from catalog ${spec.source} in namespace ${spec.sourceNamespace} `;
    if (!usable || !isListed(subscription) || !message.includes(complaint)) return [];
    const evidence = [quoteObject(subscription, 'ResolutionFailed', message)];
    const groups = snapshot.all('OperatorGroup', metadata.namespace);
    const optedOut = groups.find((group) => group.metadata.annotations[EXCLUDE_GLOBAL] === 'true');
    if (optedOut && spec.sourceNamespace !== metadata.namespace) {
      return {
        ...lacksCatalog(subscription),
        message: `The catalog ${key} is global, and the Subscription's namespace has opted out of the global catalogs.`,
        evidence: [...evidence, quoteObject(optedOut, `${EXCLUDE_GLOBAL} is "true"`)],
        remedy: `Remove that annotation from the OperatorGroup, or create the catalog in ${metadata.namespace}.`,
      };
    }

    const offer = offerTo(snapshot, subscription);
    const csv = snapshot.get('ClusterServiceVersion', metadata.namespace, status.installedCSV);
    const isReady = catalog?.status.connectionState.lastObservedState === 'READY';
    if (catalog && isReady && csv?.status.phase === 'Succeeded' && offer?.packages.length !== 0) {
      return {
        ...lacksCatalog(subscription),
        code: 'stale-condition',
        severity: 'warning',
        message: `The Subscription's ResolutionFailed condition is probably stale. The catalog ${key} is READY, and ${csv.metadata.name} has Succeeded. Older OLMs leave the condition after a catalog comes back.`,
        evidence: [...evidence, quoteObject(catalog, 'READY'), quoteCsv(csv)],
        remedy: `${offer ? 'The catalog serves packages' : `If \`${listPackages(snapshot, subscription)}\` lists packages`}, ${offer ? 'so ' : ''}the operator needs nothing. If an upgrade is due and doesn't come, ${RESTART_OLM}`,
      };
    }
    return {
      ...lacksCatalog(subscription),
      message:
        offer?.packages.length === 0
          ? `The catalog ${key} is empty.`
          : `The catalog ${key} is empty, or this namespace has opted out of the global catalogs.`,
      evidence,
      remedy: `Check that the catalog serves packages, with \`${listPackages(snapshot, subscription)}\`. Also check that the OperatorGroup does not set ${EXCLUDE_GLOBAL}. If both are in order, the condition is stale, so ${RESTART_OLM}`,
    };
  });

/**
 * How long an update pod may take to start. This equals a roll's default deadline, because real catalog images are 1 to
 * 2 GB.
 */
const PULL_TIME = 15 * MINUTE;

const stuckUpdatePod: Rule = (snapshot) =>
  snapshot.all('Pod').flatMap((pod) => {
    const { namespace, name, labels, creationTimestamp, deletionTimestamp } = pod.metadata;
    const catalog = snapshot.get('CatalogSource', namespace, labels[OLM_UPDATE_LABEL] ?? '');
    if (!catalog || !hasOwner(pod, catalog) || labels[SERVING_LABEL] || deletionTimestamp) return [];
    const polls = intervalOf(catalog.spec) !== undefined;
    if (polls && !snapshot.hasLasted(creationTimestamp, PULL_TIME)) return [];
    const lastHope =
      conditionOf(pod, 'Ready') &&
      !servingPods(snapshot, catalog.metadata).some((other) => conditionOf(other, 'Ready'));
    const obstacle = obstacleOf(snapshot, pod);
    const cause = polls && obstacle ? catalogCause(snapshot, catalog.metadata, obstacle) : undefined;
    return {
      stage: 'other',
      code: 'update-pod-stuck',
      severity: polls ? 'error' : 'warning',
      object: objectNameOf(catalog),
      blocks: [],
      message: polls
        ? `OLM's update pod ${name} is stuck${cause ? `, because ${cause.because}` : ''}. OLM starts no new poll while that pod exists.`
        : `OLM's update pod ${name} is left over. If polling came back on, OLM would make that pod serve the catalog.`,
      evidence: [quoteObject(pod, `created at ${creationTimestamp}`), ...(obstacle?.evidence ?? [])],
      remedy: lastHope
        ? "The update pod is the catalog's only Ready pod, so leave it for OLM to switch to. Check that the catalog operator is running."
        : `${cause ? `${cause.remedy} Then delete` : 'Delete'} the update pod, which gets no traffic. Run ${fixCommand(snapshot)}`,
      ...(!lastHope && { repair: { kind: 'remove-update-pod', pod } }),
    };
  });

/** Finds a catalog whose update pod OLM can't create. The old pod keeps serving, so nothing else looks wrong. */
const refusedUpdatePod: Rule = (snapshot) =>
  snapshot.all('CatalogSource').flatMap((catalog) => {
    const { message, connectionState } = catalog.status;
    const polling = message.includes('creating update catalog source pod') && intervalOf(catalog.spec) !== undefined;
    const obstacle = polling && connectionState.lastObservedState === 'READY' ? podRefusalOf(catalog) : undefined;
    if (!obstacle) return [];
    const { because, remedy } = catalogCause(snapshot, catalog.metadata, obstacle);
    return {
      stage: 'other',
      code: 'update-pod-refused',
      severity: 'error',
      object: objectNameOf(catalog),
      blocks: [],
      message: `OLM can't poll this catalog, because ${because}. The old pod still serves the old content.`,
      evidence: obstacle.evidence,
      remedy,
    };
  });

export const CATALOG_RULES = [unreachableCatalog, missingCatalog, emptyCatalog, stuckUpdatePod, refusedUpdatePod];
