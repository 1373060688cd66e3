import { append } from '../../../base/lists.ts';
import { MINUTE } from '../../../base/time.ts';
import { SERVING_LABEL } from '../../olm/labels.ts';
import { catalogCause, type Explanation, faultInStatus, podRefusalOf } from '../catalog-causes.ts';
import { type DiagnosedCause, quoteObject, type Rule } from '../finding.ts';
import { askFor, kubectl, RESTART_OLM } from '../next-steps.ts';
import { conditionOf, type Of } from '../objects.ts';
import { firstObstacle, obstacleInEvent, type PodObstacle } from '../obstacle.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

type Place = { namespace: string; name: string };

const RECONNECT_TIME = 2 * MINUTE;
const GLOBAL = ['olm', 'openshift-marketplace'];
export const EXCLUDE_GLOBAL = 'olm.operatorframework.io/exclude-global-namespace-resolution';
const STOPS =
  'That stops installs and upgrades in every namespace that can see the catalog, even for operators from other catalogs.';
const CHECK_NETWORK = "that DNS, NetworkPolicies and any proxy let the catalog operator reach the pod's port 50051.";
const OPT_OUT = `Meanwhile, a namespace can opt out of the global catalogs with the annotation ${EXCLUDE_GLOBAL}="true" on its OperatorGroup.`;
const UNUSABLE = /(?:error using catalogsource|no registry client established for catalogsource) ([\w.-]+)\/([\w.-]+)/g;
const UNUSABLE_OF_OLD = /error using catalog ([\w.-]+) \(in namespace ([\w.-]+)\)/g;

export function servingPods(
  snapshot: ObjectSnapshot,
  { namespace, name }: { namespace: string; name: string },
): Of<'Pod'>[] {
  return snapshot.all('Pod', namespace).filter(({ metadata }) => metadata.labels[SERVING_LABEL] === name);
}

/** The catalogs that OLM names when it can't resolve this Subscription. */
function blamedBy(subscription: Of<'Subscription'>): string[] {
  const { message = '' } = conditionOf(subscription, 'ResolutionFailed') ?? {};
  const named = [...message.matchAll(UNUSABLE)].map(([, namespace, name]) => `${namespace}/${name}`);
  for (const [, name, namespace] of message.matchAll(UNUSABLE_OF_OLD)) named.push(`${namespace}/${name}`);
  // Older releases write name/namespace.
  const [, name, namespace] = /resolver cache from source ([\w.-]+)\/([\w.-]+)/.exec(message) ?? [];
  return name ? [...named, `${namespace}/${name}`] : named;
}

function visibleTo({ spec, status }: Of<'Subscription'>): string[] {
  const listed = status.catalogHealth.map(({ catalogSourceRef: { namespace, name } }) => `${namespace}/${name}`);
  return [...listed, ...(listed.length > 0 ? [] : [`${spec.sourceNamespace}/${spec.source}`])];
}

/** Whether OLM lists the Subscription's own catalog among those that it can see. */
export function isListed(subscription: Of<'Subscription'>): boolean {
  const { spec, status } = subscription;
  return status.catalogHealth.length > 0 && visibleTo(subscription).includes(`${spec.sourceNamespace}/${spec.source}`);
}

export function troubleIn(snapshot: ObjectSnapshot, catalog: Of<'CatalogSource'>): string | undefined {
  const { reason, message, connectionState } = catalog.status;
  const state = connectionState.lastObservedState;
  if (reason && reason !== 'InvalidIntervalError' && state !== 'READY') return quoteObject(catalog, reason, message);
  if (state === 'TRANSIENT_FAILURE' || state === 'CONNECTING')
    return quoteObject(catalog, `OLM's connection is in ${state}`);
  const silent = !state && snapshot.covers('CatalogSource', catalog.metadata.namespace);
  return silent ? quoteObject(catalog, 'it has no connection state, so the catalog operator may be down') : undefined;
}

/**
 * The catalogs that the Subscription's catalogHealth marks unhealthy. A mark counts only if the CatalogSource itself
 * was not read.
 */
function markedBy(snapshot: ObjectSnapshot, subscription: Of<'Subscription'>): string[] {
  if (!conditionOf(subscription, 'CatalogSourcesUnhealthy')) return [];
  return subscription.status.catalogHealth.flatMap(({ healthy, catalogSourceRef: { namespace, name } }) =>
    healthy === false && !snapshot.covers('CatalogSource', namespace) && !snapshot.get('CatalogSource', namespace, name)
      ? `${namespace}/${name}`
      : [],
  );
}

/**
 * Finds an obstacle in the Events, for files that leave out the catalog's pod. The pod's name is the catalog's name, a
 * hyphen and five more characters.
 */
function obstacleInEvents(snapshot: ObjectSnapshot, { namespace, name }: Place): PodObstacle | undefined {
  if (!snapshot.lacks('Pod', namespace)) return undefined;
  const obstacles = snapshot
    .warnings(namespace)
    .filter(({ about }) => about.kind === 'Pod' && about.name.slice(0, -5) === `${name}-`)
    .flatMap((event) => obstacleInEvent(event) ?? []);
  return obstacles.find(({ evidence }) => evidence[0]?.includes('Failed to pull')) ?? obstacles[0];
}

/** Explains a catalog whose connection is READY, although OLM's resolver can't list its bundles. */
function unlisted(snapshot: ObjectSnapshot, { namespace, name }: Place, complaint: string): Explanation {
  const logs = kubectl(snapshot, namespace, 'logs', '-l', `${SERVING_LABEL}=${name}`);
  return /DeadlineExceeded|deadline exceeded/.test(complaint)
    ? {
        because: 'listing its bundles times out, although the connection is READY',
        remedy: `Read the catalog's log with \`${logs}\`. Check that neither the catalog's pod nor the catalog operator's pod is short of CPU or memory. Also check that the network between their nodes carries large packets. If you find no fault, ${RESTART_OLM}`,
      }
    : {
        because: 'listing its bundles fails, although the connection is READY',
        remedy: `Read the catalog's log with \`${logs}\`. Check ${CHECK_NETWORK} If you find no fault, OLM's connection or the Subscription's condition is stale, so ${RESTART_OLM}`,
      };
}

/** The explanation for an unreachable catalog whose pod shows no known fault. */
function unexplained(snapshot: ObjectSnapshot, { namespace, name }: Place, podIsReady: boolean): Explanation {
  if (podIsReady) {
    return {
      because: 'the connection fails, although its pod is Ready',
      remedy: `Check ${CHECK_NETWORK} If you find no fault, ${RESTART_OLM}`,
    };
  }
  const describe = kubectl(snapshot, namespace, 'describe', 'pod', '-l', `${SERVING_LABEL}=${name}`);
  const more = askFor(snapshot, [[namespace, ['CatalogSource', 'Pod', 'Event']]]);
  return {
    because: '',
    remedy: more || `The catalog has no Ready pod. Run \`${describe}\`, and read the catalog operator's log.`,
  };
}

/**
 * Whether a catalog that OLM blames has been deleted. Older OLMs resolve from their list of connections, which can
 * outlive a catalog.
 */
function isGone(snapshot: ObjectSnapshot, { namespace, name }: Place, witness: Of<'Subscription'>): boolean {
  if (snapshot.get('CatalogSource', namespace, name)) return false;
  const unlisted = witness.status.catalogHealth.length > 0 && !visibleTo(witness).includes(`${namespace}/${name}`);
  return unlisted || snapshot.covers('CatalogSource', namespace);
}

export const unreachableCatalog: Rule = (snapshot) => {
  // Index everything by catalog first. A search for each of thousands of catalogs would take quadratic time.
  const byCatalog = <T>(all: T[], keysOf: (one: T) => string[]): Map<string, T[]> => {
    const found = new Map<string, T[]>();
    for (const one of all) for (const key of keysOf(one)) append(found, key, one);
    return found;
  };
  const subscriptions = snapshot.all('Subscription');
  const witnesses = byCatalog(subscriptions, blamedBy);
  const markers = byCatalog(subscriptions, (one) => markedBy(snapshot, one));
  const dependants = byCatalog(subscriptions, (one) => [...new Set([...blamedBy(one), ...visibleTo(one)])]);
  const servers = byCatalog(snapshot.all('Pod'), ({ metadata: { namespace, labels } }) =>
    SERVING_LABEL in labels ? [`${namespace}/${labels[SERVING_LABEL]}`] : [],
  );
  const listed = snapshot.all('CatalogSource').map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  const named = [...witnesses.keys(), ...markers.keys()];
  return [...new Set([...listed, ...named])].flatMap((key): DiagnosedCause | [] => {
    const [namespace = '', name = ''] = key.split('/');
    const place = { namespace, name };
    const catalog = snapshot.get('CatalogSource', namespace, name);
    const trouble = catalog && troubleIn(snapshot, catalog);
    const witness = witnesses.get(key)?.[0];
    const marker = markers.get(key)?.[0];
    const pods = servers.get(key) ?? [];
    const ready = pods.flatMap((pod) => conditionOf(pod, 'Ready') ?? [])[0];
    const seen = ready ? undefined : firstObstacle(snapshot, pods);
    if (!trouble && !witness && !marker && !seen) return [];

    const { lastObservedState, lastConnect = '' } = catalog?.status.connectionState ?? {};
    const connected = lastObservedState === 'READY' && !seen;
    const obstacle =
      connected || ready
        ? undefined
        : (seen ?? (catalog && podRefusalOf(catalog)) ?? obstacleInEvents(snapshot, place));
    const complaint = conditionOf(witness, 'ResolutionFailed')?.message ?? '';
    const affected = (dependants.get(key) ?? []).map(({ metadata }) => metadata.namespace);
    const found = {
      stage: 'catalog' as const,
      code: 'catalog-unreachable',
      severity: 'error' as const,
      object: { kind: 'CatalogSource', namespace, name },
      blocks: [...new Set([namespace, ...affected])],
      evidence: [
        ...new Set([...(obstacle?.evidence ?? []), ...(trouble ? [trouble] : [])]),
        ...(witness ? [quoteObject(witness, 'ResolutionFailed', complaint)] : []),
        ...(marker ? [quoteObject(marker, `catalogHealth marks ${key} unhealthy`)] : []),
      ],
    };
    if (witness && isGone(snapshot, place, witness)) {
      return {
        ...found,
        code: 'stale-catalog-cache',
        blocks: affected,
        message:
          "This catalog is gone, but OLM's stale cache still has it. Resolution fails in every namespace that could see the catalog.",
        evidence: [
          ...found.evidence,
          snapshot.covers('CatalogSource', namespace)
            ? `There is no CatalogSource ${key}`
            : quoteObject(witness, `catalogHealth no longer lists ${key}`),
        ],
        remedy: `Unless the catalog was deleted a moment ago, ${RESTART_OLM}`,
      };
    }

    // OLM reconnects with a back-off, so its connection and its resolver go on failing for a while after a new pod is
    // Ready. A recent failure is therefore only a warning.
    const created = (pods[0] ?? catalog)?.metadata.creationTimestamp ?? '';
    const began = ready ? ready.lastTransitionTime : (obstacle?.passing ?? true) ? created : '';
    const fault = catalog && faultInStatus(snapshot, catalog);
    const reconnecting =
      !connected && !fault && Boolean(ready?.lastTransitionTime) && !snapshot.hasLasted(began, RECONNECT_TIME);
    if (reconnecting || snapshot.isBrief(began) || (connected && snapshot.isBrief(lastConnect))) {
      return {
        ...found,
        severity: 'warning',
        message: 'OLM has failed to reach this catalog, which has just started or recovered.',
        remedy: `OLM tries again by itself. If the failure lasts, check ${CHECK_NETWORK}`,
      };
    }
    const { because, remedy } = obstacle
      ? catalogCause(snapshot, place, obstacle)
      : connected
        ? unlisted(snapshot, place, complaint)
        : (fault ?? unexplained(snapshot, place, ready !== undefined));
    return {
      ...found,
      message: `OLM can't ${connected ? 'read' : 'reach'} the catalog ${key}${because && `, because ${because}`}. ${STOPS}`,
      remedy: found.blocks.length > 1 || GLOBAL.includes(namespace) ? `${remedy} ${OPT_OUT}` : remedy,
    };
  });
};
