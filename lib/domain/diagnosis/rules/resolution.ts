import { Commands } from '../commands.ts';
import { aboutOperator, type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { MISSED_UPGRADE, missedUpgradesIn } from '../missed-upgrades.ts';
import { nameOr } from '../next-steps.ts';
import { conditionOf, type Of } from '../objects.ts';
import { CHOICES, rightChoices } from '../offers.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { orphanCause } from './ownership.ts';

type Diagnosis = Pick<DiagnosedCause, 'code' | 'message' | 'remedy'> &
  Partial<Pick<DiagnosedCause, 'object' | 'evidence'>>;

/**
 * Makes a rule from a function that reads a ResolutionFailed message. OLM puts the same message on every Subscription
 * of a namespace, so the rule reads it once, and blames the Subscription that it names.
 */
function onFailure(read: (message: string, namespace: string, snapshot: ObjectSnapshot) => Diagnosis[]): Rule {
  return (snapshot) =>
    snapshot.namespacesWith('Subscription').flatMap((namespace) => {
      const { failed, message, event } = failureIn(snapshot, namespace);
      const culprit = failed.find((one) => isNamed(one, message)) ?? failed[0];
      if (!culprit) return [];
      return read(message, namespace, snapshot).map((diagnosis) => ({
        stage: 'resolution',
        severity: 'error',
        object: objectNameOf(culprit),
        blocks: [namespace],
        ...diagnosis,
        evidence: [quoteObject(event ?? culprit, 'ResolutionFailed', message), ...(diagnosis.evidence ?? [])],
      }));
    });
}

/** Before v0.19, OLM reports a failed resolution only in an Event about the namespace. */
function failureIn(
  snapshot: ObjectSnapshot,
  namespace: string,
): { failed: Of<'Subscription'>[]; message: string; event?: Of<'Event'> | undefined } {
  const subscriptions = snapshot.all('Subscription', namespace);
  const failed = subscriptions.filter((one) => conditionOf(one, 'ResolutionFailed'));
  if (failed.length > 0) return { failed, message: conditionOf(failed[0], 'ResolutionFailed')?.message ?? '' };
  const unresolved = subscriptions.filter(({ status }) => status.lastUpdated && !status.state);
  // An Event about a cluster-scoped object is kept in the namespace `default`. The Event outlives its cause, so it
  // counts only while a Subscription is unresolved.
  const event =
    unresolved.length === 0
      ? undefined
      : snapshot
          .warnings('default')
          .find(
            ({ reason, about }) =>
              reason === 'ResolutionFailed' && about.kind === 'Namespace' && about.name === namespace,
          );
  const since = ({ metadata }: Of<'Subscription'>): boolean =>
    !(Date.parse(event?.at ?? '') < Date.parse(metadata.creationTimestamp));
  return { failed: event ? unresolved.filter(since) : [], message: event?.message ?? '', event };
}

function isNamed({ metadata, spec }: Of<'Subscription'>, message: string): boolean {
  return message.includes(`subscription ${metadata.name} exists`) || message.includes(`package "${spec.name}"`);
}

/** Matches OLM's complaint about a CSV that no Subscription refers to. "is mandatory" is the wording before v0.19. */
export const UNREFERENCED =
  /(?:clusterserviceversion |@existing\/[^/\s]+\/\/)(\S+) (?:exists and is not referenced by a subscription|is mandatory)/g;

const NOT_IN_CATALOG = [
  { code: 'no-such-package', pattern: /no operators found in package (\S+)/, field: 'name' },
  { code: 'no-such-channel', pattern: /no operators found in channel (\S+)/, field: 'channel' },
  { code: 'no-such-csv', pattern: /no operators found with name (\S+)/, field: 'startingCSV' },
] as const;

const notInCatalog = onFailure((message, namespace, snapshot) =>
  NOT_IN_CATALOG.flatMap(({ code, pattern, field }) => {
    const found = pattern.exec(message);
    if (!found) return [];
    const name = /referenced by subscription ([\w.-]+)/.exec(message.slice(found.index))?.[1];
    const subscriptions = snapshot.all('Subscription', namespace);
    const subscription = subscriptions.find(({ metadata, spec }) =>
      name ? metadata.name === name : spec[field] === found[1],
    );
    return {
      code,
      ...(name && { object: { kind: 'Subscription', namespace, name } }),
      message: `The catalog offers no ${CHOICES[field]} ${found[1]}, which stops every install and upgrade in ${namespace}.`,
      ...rightChoices(snapshot, subscription, field),
    };
  }),
);

/**
 * Whether the CSV really belongs to no Subscription. OLM also calls the old version in a stuck upgrade "not
 * referenced", so the message alone is not enough.
 */
function isOrphan(snapshot: ObjectSnapshot, namespace: string, name: string, message: string): boolean {
  const csv = snapshot.get('ClusterServiceVersion', namespace, name);
  const phase = csv?.status.phase;
  return (
    csv?.metadata.deletionTimestamp === '' &&
    phase !== 'Replacing' &&
    phase !== 'Deleting' &&
    !missedUpgradesIn(snapshot, namespace).some(({ csv }) => csv.metadata.name === name) &&
    !/subscription \S+ requires (at least one of (\S+ )+?)?@existing\//.test(message) &&
    !snapshot.all('ClusterServiceVersion', namespace).some(({ spec }) => spec.replaces === name) &&
    !snapshot
      .all('Subscription', namespace)
      .some(({ status }) => [status.installedCSV, status.currentCSV].includes(name))
  );
}

/**
 * Whether OLM will drop this failure at its next resolution. OLM will do so if its caches lagged, or if the CSV that it
 * blames is being removed.
 */
export function isPassingFailure(
  snapshot: ObjectSnapshot,
  { metadata, status }: Of<'Subscription'>,
  message: string,
): boolean {
  if (message.includes('lister caches incoherent')) return true;
  const phaseOf = (name: string): string | undefined =>
    snapshot.get('ClusterServiceVersion', metadata.namespace, name)?.status.phase;
  const replaced = snapshot.get('ClusterServiceVersion', metadata.namespace, status.currentCSV)?.spec.replaces;
  const isGoing = (name: string): boolean => {
    const phase = phaseOf(name);
    // Files may leave a CSV out, so its absence proves nothing. But if a Succeeded CSV replaces it, OLM does delete it.
    return phase === undefined
      ? snapshot.covers('ClusterServiceVersion', metadata.namespace) || name === replaced
      : phase === 'Replacing' || phase === 'Deleting';
  };
  const blamed = [...message.matchAll(UNREFERENCED)].map(([, name = '']) => name);
  return blamed.length > 0 && blamed.every(isGoing) && phaseOf(status.currentCSV) === 'Succeeded';
}

/** Whether the CSV that OLM blames is the old version of an upgrade. */
export function isUpgradeClash(snapshot: ObjectSnapshot, namespace: string, message: string): boolean {
  return [...message.matchAll(UNREFERENCED)].some(
    ([, name = '']) => snapshot.get('ClusterServiceVersion', namespace, name)?.status.phase === 'Replacing',
  );
}

const orphanCsv = onFailure((message, namespace, snapshot) =>
  [...message.matchAll(UNREFERENCED)]
    .flatMap(([, name = '']) => (isOrphan(snapshot, namespace, name, message) ? name : []))
    .map((name) => orphanCause(snapshot, namespace, name)),
);

/**
 * Finds a failure that blames a CSV which has been deleted. OLM doesn't resolve again when a CSV that no Subscription
 * owns is deleted.
 */
const staleFailure = onFailure((message, namespace, snapshot) => {
  const blamed = [...message.matchAll(UNREFERENCED)].map(([, name = '']) => name);
  const waiting = snapshot.all('Subscription', namespace).find(({ status }) => !status.state);
  if (!waiting || blamed.length === 0 || !blamed.every((name) => isDeleted(snapshot, namespace, name))) return [];
  const run = new Commands(snapshot.aim, nameOr('NAMESPACE', namespace));
  const subscription = `subscriptions.operators.coreos.com/${nameOr('SUBSCRIPTION', waiting.metadata.name)}`;
  return [
    {
      code: 'stale-resolution',
      message: `OLM still blames the CSV ${blamed.join(', ')}, which has been deleted. Deleting a CSV doesn't make OLM resolve again.`,
      remedy: `Change the Subscription, so that OLM tries again now. Run ${run.resolveAgain(subscription)}`,
    },
  ];
});

export function isDeleted(snapshot: ObjectSnapshot, namespace: string, csv: string): boolean {
  return snapshot.covers('ClusterServiceVersion', namespace) && !snapshot.get('ClusterServiceVersion', namespace, csv);
}

/** OLM has no API for adopting a CSV, so the remedy writes the Subscription's status. Deleting the CSV would stop the operator. */
const missedUpgrade = onFailure((_, namespace, snapshot) => {
  const missed = missedUpgradesIn(snapshot, namespace);
  const [first] = missed;
  if (!first) return [];
  const run = new Commands(snapshot.aim, nameOr('NAMESPACE', namespace));
  const patches = missed.map(({ subscription, csv: { metadata } }) =>
    run.patchStatus(`subscriptions.operators.coreos.com/${nameOr('SUBSCRIPTION', subscription.metadata.name)}`, {
      currentCSV: metadata.name,
      installedCSV: metadata.name,
    }),
  );
  const plans = [...new Set(missed.flatMap(({ newerPlan }) => newerPlan || []))];
  const deletions = plans.map((name) => run.kubectl('delete', `installplan/${nameOr('PLAN', name)}`));
  const then =
    plans.length > 0 ? `, and then delete the newer plan ${plans.join(', ')}, which must not be approved` : '';
  return [
    {
      code: MISSED_UPGRADE,
      object: objectNameOf(first.subscription),
      message: `A superseded plan was approved and installed ${missed.map(({ csv }) => csv.metadata.name).join(', ')}, which no Subscription expects. That stops every install and upgrade in ${namespace}.`,
      evidence: missed.flatMap(({ subscription, csv }) => {
        const { currentCSV, installedCSV } = subscription.status;
        return [
          quoteCsv(csv),
          quoteObject(subscription, `currentCSV is ${currentCSV || 'unset'}, and installedCSV ${installedCSV}`),
        ];
      }),
      remedy: `Tell the Subscription which version is installed${then}. The operator keeps running, and OLM resolves again. Run ${[...patches, ...deletions].join(' && ')}`,
    },
  ];
});

/** Each pattern also has the wordings of OLM before v0.19. The first that matches counts. */
const CONFLICTS: (Diagnosis & { pattern: RegExp })[] = [
  {
    code: 'no-such-package',
    pattern: /no operators found matching the criteria of subscription/,
    message: "No bundle in the catalog matches the Subscription's package, channel and startingCSV together.",
    remedy: 'Check spec.name, spec.channel and spec.startingCSV against what the catalog offers.',
  },
  {
    code: 'deprecated-bundle',
    pattern: /bundle \S+ is deprecated/,
    message: "The only bundle that matches is marked olm.deprecated, and so can't be installed.",
    remedy: 'Pick another channel or startingCSV.',
  },
  {
    code: 'unmet-dependency',
    pattern: /^(?=.*requires an operator)(?=.*(originate from package| provide \S+ \())/s,
    message: 'What the operator depends on clashes with another operator, or version, that this namespace asks for.',
    remedy: 'Move one of the Subscriptions to a channel whose versions fit the other operator.',
  },
  {
    code: 'clashing-providers',
    pattern: /originate from package| provide \S+ \(|there can be only one (operator|provider)|permits at most 1 of/,
    message: 'Two operators that this namespace asks for come from one package, or provide the same API.',
    remedy: 'Delete the Subscription that duplicates the other, or move it to another namespace.',
  },
  {
    code: 'unmet-dependency',
    pattern:
      /requires an operator|has a dependency without any candidates|not provided by a package in any CatalogSource/,
    ...aboutOperator('depends on a package or API that no visible catalog offers in a fitting version'),
    remedy: 'Add a catalog that offers the dependency. In a mirrored catalog, mirror that package too.',
  },
];

const unsatisfiable = onFailure((message) => {
  // If the message names an unreferenced CSV, that CSV is the cause. The conflicts in the same message only follow from
  // it.
  const conflict = message.match(UNREFERENCED) ? undefined : CONFLICTS.find(({ pattern }) => pattern.test(message));
  if (!conflict) return [];
  const { pattern: _pattern, ...explanation } = conflict;
  return [explanation];
});

const brokenGraph = onFailure((message) => {
  if (
    !/a unique replacement chain|no channel heads|a cycle exists|no replacement chains|found multiple channel heads|head of channel not found/.test(
      message,
    )
  )
    return [];
  return [
    {
      code: 'broken-channel-graph',
      message: "A channel in the catalog has no single head, or loops, so OLM can't order its versions.",
      remedy: "Fix the channel's replaces and skips. The poller's diff command lists such faults in an index image.",
    },
  ];
});

export const RESOLUTION_RULES = [notInCatalog, missedUpgrade, orphanCsv, staleFailure, unsatisfiable, brokenGraph];
