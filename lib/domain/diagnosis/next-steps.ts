import { Commands, isObjectName } from './commands.ts';
import type { Kind } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

/**
 * The end of a remedy's sentence. A restart helps because that pod holds OLM's connections and its cache of each
 * catalog.
 */
export const RESTART_OLM =
  "restart OLM's catalog operator. To do so, delete the pod labelled app=catalog-operator in the namespace olm, or on OpenShift in openshift-operator-lifecycle-manager. The restart stops no installed operator.";

/**
 * A resolution that is under way writes its result by name, so a new Subscription can get the status of a deleted one.
 */
export const WAIT_TO_SUBSCRIBE =
  'Wait half a minute before you create the Subscription, or OLM may give it the status of the old one.';

/**
 * The kinds as kubectl names them. Other projects have a Subscription kind too, so OLM's is named with its API group.
 */
const RESOURCES = {
  CatalogSource: 'catsrc',
  OperatorGroup: 'og',
  Subscription: 'subscriptions.operators.coreos.com',
  InstallPlan: 'installplan',
  ClusterServiceVersion: 'csv',
  Job: 'job',
  Deployment: 'deploy',
  ReplicaSet: 'rs',
  Pod: 'pod',
  Event: 'event',
} satisfies Partial<Record<Kind, string>>;

export type WantedKinds = [namespace: string, kinds: (keyof typeof RESOURCES)[]];

export const WORKLOAD: WantedKinds[1] = ['Deployment', 'ReplicaSet', 'Pod', 'Event'];

/** Returns the name for use in a printed command, or the placeholder if the name is not a valid Kubernetes name. */
export function nameOr(placeholder: string, name: string): string {
  return isObjectName(name) ? name : placeholder;
}

export function kubectl(snapshot: ObjectSnapshot, namespace: string, ...words: string[]): string {
  return new Commands(snapshot.aim, nameOr('NAMESPACE', namespace)).kubectl(...words);
}

export function fixCommand({ aim }: ObjectSnapshot): string {
  return new Commands(aim, '').poller(['doctor', '--fix']);
}

/**
 * Sentences that ask the user for the wanted kinds that the snapshot lacks, with the commands that get them. Empty if
 * the snapshot lacks none.
 */
export function askFor(snapshot: ObjectSnapshot, wanted: WantedKinds[]): string {
  const commands = [...new Set(wanted.map(([namespace]) => namespace))].flatMap((namespace) => {
    const kinds = wanted.flatMap(([home, kinds]) => (home === namespace ? kinds : []));
    const lacking = new Set(kinds.filter((kind) => snapshot.lacks(kind, namespace)).map((kind) => RESOURCES[kind]));
    return lacking.size > 0 ? `\`${kubectl(snapshot, namespace, 'get', [...lacking].join(), '-o', 'yaml')}\`` : [];
  });
  return commands.length > 0
    ? `doctor needs more objects to tell. Save the output of ${commands.join(' and of ')}, and add it to the files that you pass with -f.`
    : '';
}
