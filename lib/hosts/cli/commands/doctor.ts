import type { ClusterConfig } from '../../../adapters/config/schema.ts';
import type { KubeApi } from '../../../adapters/kube/api.ts';
import { installedOlms, readCluster } from '../../../adapters/kube/installs.ts';
import { readDump } from '../../../adapters/saved/files.ts';
import type { Skipped } from '../../../adapters/saved/tally.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { diagnose } from '../../../domain/diagnosis/diagnose.ts';
import type { Repair } from '../../../domain/diagnosis/finding.ts';
import type { Focus } from '../../../domain/diagnosis/focus.ts';
import { type AnyObject, withoutShadowingManifests } from '../../../domain/diagnosis/objects.ts';
import { ObjectSnapshot } from '../../../domain/diagnosis/snapshot.ts';
import { scopeOf } from '../../../reconcile/scope.ts';
import { catalogsOfPlans, consultCatalogs, quietAmong } from '../../../tools/doctor/content.ts';
import { readDeletions } from '../../../tools/doctor/deletions.ts';
import { makeRepairs } from '../../../tools/doctor/repair.ts';
import { readRolls } from '../../../tools/doctor/rolls.ts';
import { aimAt } from '../aim.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { select } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { type ClusterFinding, reportText } from '../views/doctor.ts';

export interface DoctorFlags extends ClusterFlags {
  filename?: string[];
  fix?: boolean;
  skipContent?: boolean;
  dryRun?: boolean;
}

interface Examination {
  /** The findings. Null if no object has the name, or is in the namespace, that the user asked about. */
  items: ClusterFinding[] | null;
  complete: boolean;
  /**
   * True if a catalog's content could not be read. Many users can't reach the catalog's registry, so that is not an
   * error.
   */
  unread?: boolean;
  /** At least one object was read. */
  seen?: boolean;
  /** For files, what was left out of them. */
  skipped?: Skipped[];
  /** Makes the safe repairs. False if one failed. */
  fix?: () => Promise<boolean>;
}

interface Subject extends Omit<Focus, 'namespaces'> {
  namespace?: string | undefined;
}

function subjectOf(argument: string | undefined, namespace: string | undefined): Subject {
  const name = /^clusterextension\/([^/]+)$/.exec(argument ?? '')?.[1];
  return name ? { namespace, name, kind: 'ClusterExtension' } : select(argument, namespace);
}

function notFound({ namespace, name, kind }: Subject): PollerError {
  const what = `${kind ?? 'catalog, Subscription, ClusterExtension or CSV'}${namespace ? ` in namespace ${namespace}` : ''}`;
  const message =
    name === undefined
      ? `There is no ${what}. Check the name, and the namespaces in the config file.`
      : `No ${what} is named ${quoted(name)}. To examine them all, leave the name out.`;
  return new PollerError('not-found', message);
}

/**
 * The namespace that an object counts as being in. For a ClusterExtension, that is the namespace that it installs into.
 */
function homeOf(object: AnyObject): string {
  if (object.kind === 'Namespace') return object.metadata.name;
  return object.kind === 'ClusterExtension' ? object.spec.namespace : object.metadata.namespace;
}

export async function doctor(name: string | undefined, flags: DoctorFlags, terminal: Terminal): Promise<ExitStatus> {
  const selection = subjectOf(name, flags.namespace);
  const { results, complete: reached } = flags.filename
    ? { results: [await examineFiles(flags.filename, selection, flags, terminal)], complete: true }
    : await examineClusters(selection, flags, terminal);
  let complete = reached && results.every((result) => result.complete);
  if (complete && results.every(({ items }) => items === null)) throw notFound(selection);

  const items = results.flatMap((result) => result.items ?? []);
  const skipped = results[0]?.skipped;
  const whole = complete && !results.some(({ unread }) => unread);
  const read = whole ? 'all' : results.some(({ seen }) => seen) ? 'some' : 'nothing';
  const report = { items, ...(skipped && { skipped }) };
  terminal.out(render(flags.output, report, () => reportText(report, read, results.length > 1)));
  if (flags.fix) for (const { fix } of results) complete = ((await fix?.()) ?? true) && complete;
  if (!complete) return EXIT.unchecked;
  return items.some(({ severity }) => severity === 'error') ? EXIT.waiting : EXIT.clear;
}

async function examineFiles(
  paths: string[],
  { namespace, name, kind }: Subject,
  flags: DoctorFlags,
  terminal: Terminal,
): Promise<Examination> {
  if (flags.fix) throw new PollerError('usage', '--fix repairs a cluster, not files. Leave out -f or --fix.');
  const { objects, logLines, skipped } = await readDump(paths, { pick: ({ object }) => object, logs: true });
  const problems = skipped.filter(({ unread }) => unread).map(({ message }) => message);
  const isAsked = (one: AnyObject): boolean =>
    !namespace ||
    (!['ClusterCatalog', 'CustomResourceDefinition'].includes(one.kind) && [namespace, ''].includes(homeOf(one)));
  // A PackageManifest only helps to judge a Subscription.
  const judged = objects.filter(({ kind }) => kind !== 'PackageManifest');
  const seen = judged.some(isAsked);
  if (judged.length + logLines.length + problems.length === 0) {
    problems.push(
      'The files hold no catalog, Subscription, ClusterExtension, CSV, Pod or other object that doctor reads. Save the objects with `kubectl get -o yaml`.',
    );
  } else if (namespace && !seen) {
    problems.push(`The files hold nothing in the namespace ${quoted(namespace)}. Check the name, or leave it out.`);
  }
  for (const problem of problems) terminal.err(`error: ${oneLine(problem, 2000)}\n`);
  const diagnosis = diagnose(
    new ObjectSnapshot(withoutShadowingManifests(objects)),
    { namespaces: namespace ? [namespace] : [], name, kind },
    logLines,
  );
  return {
    items: diagnosis?.findings.map((finding) => ({ ...finding, cluster: null })) ?? null,
    complete: problems.length === 0,
    seen,
    skipped,
  };
}

function examineClusters(
  { namespace, name, kind }: Subject,
  flags: DoctorFlags,
  terminal: Terminal,
): Promise<{ results: Examination[]; complete: boolean }> {
  const fleet = connect(flags, terminal.env, clock);
  return onEachCluster(fleet, terminal, async (cluster): Promise<Examination> => {
    const prefix = fleet.config.clusters.length > 1 ? `${cluster.name}: ` : '';
    const say = (text: string): void => terminal.err(`${oneLine(prefix + text, 2000)}\n`);
    if (namespace && cluster.namespaces?.includes(namespace) === false) return { items: null, complete: true };
    const { namespaces } = scopeOf(cluster, { namespace });
    const api = fleet.api(cluster.name);
    const olms = kind ? { v0: kind === 'CatalogSource', v1: kind !== 'CatalogSource' } : await installedOlms(api);
    const { objects, covers, gaps } = await readCluster(api, namespaces, olms);
    const isAsked = (one: AnyObject): boolean => homeOf(one) === namespace;
    if (namespaces.length === 0) objects.push(...(await readDeletions(api, ['Namespace', 'CustomResourceDefinition'])));
    // A namespace that is being deleted soon loses all of OLM's objects. So if the namespace looks empty, see whether
    // it is being deleted.
    else if (namespace && !objects.some(isAsked))
      objects.push(...(await readDeletions(api, ['Namespace'])).filter(isAsked));
    for (const { message, inScope } of gaps) say(`${inScope ? 'error' : 'warning'}: ${message}`);
    // A mistyped namespace must not pass for a healthy one.
    const found = objects.some(isAsked) || gaps.some(({ inScope }) => inScope);
    if (namespace && !found) return { items: null, complete: true };
    const seen = {
      now: clock.now(),
      covers,
      aim: aimAt(cluster, flags, terminal.env),
      governance: fleet.governance(cluster.name),
    };
    const focus = { namespaces, name, kind };
    const snapshot = new ObjectSnapshot(objects, seen);
    let diagnosis = diagnose(snapshot, focus);
    // The record of served digests takes more requests, so it is read only where the first diagnosis found an error.
    const served = await readRolls(api, cluster.stateNamespace, objects, diagnosis?.findings ?? [], say);
    const quiet = flags.skipContent ? [] : quietAmong(snapshot, diagnosis?.findings ?? [], focus);
    const planned = flags.skipContent ? [] : catalogsOfPlans(snapshot, diagnosis?.findings ?? []);
    const { silent, offers, gaps: unread } = await consultCatalogs(fleet, cluster.name, quiet, planned, namespaces);
    for (const message of unread) say(`warning: ${message}`);
    if (served.size + silent.length + offers.length > 0)
      diagnosis = diagnose(new ObjectSnapshot(objects, { ...seen, served, silent, offers }), focus);
    return {
      items: diagnosis?.findings.map((finding) => ({ ...finding, cluster: cluster.name })) ?? null,
      complete: !gaps.some(({ inScope }) => inScope),
      unread: unread.length > 0,
      seen: objects.length > 0,
      fix: () => repair(api, cluster, diagnosis?.repairs ?? [], flags.dryRun ?? false, say),
    };
  });
}

async function repair(
  api: KubeApi,
  cluster: ClusterConfig,
  repairs: Repair[],
  dryRun: boolean,
  say: (text: string) => void,
): Promise<boolean> {
  if (repairs.length === 0) say('There is nothing that --fix can safely repair.');
  else if (cluster.mode !== 'roll') {
    say(
      `error: Nothing is repaired, because the config file gives this cluster the mode ${cluster.mode}. To repair the cluster anyway, name it with --context instead of the config file.`,
    );
    return false;
  }
  return makeRepairs(api, repairs, { dryRun, clock, say });
}
