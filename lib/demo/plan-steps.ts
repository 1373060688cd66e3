import type { Condition, KubeObject } from './objects.ts';
import { type Channel, entriesOf, propertiesOfEntry } from './operator-catalog.ts';

export interface StandInSubscription extends KubeObject {
  spec: { name: string; source: string; sourceNamespace: string; installPlanApproval?: string; startingCSV?: string };
  status?: {
    state?: string;
    currentCSV?: string;
    installedCSV?: string;
    installPlanRef?: { name: string };
    installPlanGeneration?: number;
    conditions?: Condition[];
  };
}

interface Phase {
  phase: string;
  reason: string;
  message: string;
  lastTransitionTime: string;
}

export interface StandInCsv extends KubeObject {
  spec: { version: string; replaces?: string };
  status?: Phase & { conditions: Phase[] };
}

/** One bundle of a plan. */
export interface BundleStep {
  name: string;
  version: string;
  csv: string;
  replaces: string;
  catalog: { namespace: string; name: string };
  properties: object[];
  image: string | undefined;
  clusterRules: object[] | undefined;
  /** True if the package had no Subscription when the plan was made. */
  dependency: boolean;
}

/** A package's channel as the Subscription's catalog serves it now. Null while the catalog is down. */
export type ChannelLookup = (subscription: StandInSubscription, name: string) => Channel | null;

/** The next step of each operator that can move, with new dependencies. Null if the namespace cannot be resolved yet. */
export function resolveStep(
  subscriptions: StandInSubscription[],
  csvs: StandInCsv[],
  offers: ChannelLookup,
): { steps: BundleStep[] } | { failure: string } | null {
  const replacing = ({ spec, status }: StandInCsv): boolean =>
    status?.phase === 'Installing' && csvs.some(({ metadata }) => metadata.name === spec.replaces);
  if (csvs.some(replacing) || subscriptions.some((one) => !offers(one, one.spec.name))) return null;

  const steps: BundleStep[] = [];
  for (const subscription of subscriptions) {
    const { metadata, spec, status } = subscription;
    const own = csvs.filter((csv) => csv.metadata.name.startsWith(`${spec.name}.v`));
    const stray = own.find((csv) => csv.status?.phase !== 'Replacing' && csv.metadata.name !== status?.installedCSV);
    if (stray) {
      const why = `clusterserviceversion ${stray.metadata.name} exists and is not referenced by a subscription`;
      return { failure: `constraints not satisfiable: ${why}, subscription ${metadata.name} exists` };
    }
    const installed = own.find((csv) => csv.metadata.name === status?.installedCSV);
    const present = new Set([...subscriptions.map((one) => one.spec.name), ...steps.map(({ name }) => name)]);
    const found = stepsFor(subscription, spec.name, installed, present, offers);
    if (!found && !installed) {
      const why = `no operators found in package ${spec.name} in the catalog referenced by subscription ${metadata.name}`;
      return { failure: `constraints not satisfiable: ${why}` };
    }
    steps.push(...(found ?? []));
  }
  return { steps };
}

/** Null if there is no next version, or if the catalog lacks a package that it requires. */
function stepsFor(
  subscription: StandInSubscription,
  name: string,
  installed: StandInCsv | undefined,
  present: Set<string>,
  offers: ChannelLookup,
): BundleStep[] | null {
  const { spec } = subscription;
  const dependency = name !== spec.name;
  const entries = entriesOf(offers(subscription, name) ?? []);
  const version = nextVersion(entries, installed?.spec.version, dependency ? undefined : spec);
  const index = entries.findIndex((one) => one.version === version);
  const [before, entry] = [entries[index - 1], entries[index]];
  if (!entry) return null;
  const step = {
    ...{ name, version: entry.version, csv: `${name}.v${version}`, dependency },
    replaces: installed?.metadata.name ?? (before ? `${name}.v${before.version}` : ''),
    catalog: { namespace: spec.sourceNamespace, name: spec.source },
    properties: propertiesOfEntry(name, entry),
    image: entry.image,
    clusterRules: entry.clusterRules,
  };
  const steps = [step];
  for (const required of entry.requires ?? []) {
    if (present.has(required)) continue;
    const more = stepsFor(subscription, required, undefined, present.add(required), offers);
    if (!more) return null;
    steps.push(...more);
  }
  return steps;
}

/**
 * A first install takes the starting CSV, or else the channel's head. An upgrade takes the newest entry that replaces or
 * skips what is installed.
 */
export function nextVersion(
  channel: Channel,
  installed: string | undefined,
  wanted?: StandInSubscription['spec'],
): string | undefined {
  const entries = entriesOf(channel);
  return entries.findLast(({ version, skips }, index) =>
    installed
      ? skips?.includes(installed) || entries[index - 1]?.version === installed
      : !wanted?.startingCSV || wanted.startingCSV === `${wanted.name}.v${version}`,
  )?.version;
}
