import type { ClusterConfig } from '../../../adapters/config/schema.ts';
import type { KubeApi } from '../../../adapters/kube/api.ts';
import { annotateCatalog } from '../../../adapters/kube/catalogs.ts';
import { StateStore } from '../../../adapters/kube/state-store.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { hasCode, messageOf, PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import { timestamp } from '../../../base/time.ts';
import { type AnyCatalog, argumentFor, type CatalogKind, imageOf } from '../../../domain/olm/catalog.ts';
import { lockAdvice } from '../../../domain/olm/lock-advice.ts';
import { annotatedControls, stateNamespaceOf } from '../../../domain/policy/policy.ts';
import { type Hold, holdInEffect, parseTime } from '../../../domain/policy/settings.ts';
import { type CommandSite, readPolicy } from '../../../reconcile/catalog-state.ts';
import { listInventory } from '../../../reconcile/list-cluster.ts';
import { scopeOf } from '../../../reconcile/scope.ts';
import { commandFor } from '../aim.ts';
import { anyCatalog, connect, onEachCluster } from '../connect.ts';
import { deniedHold } from '../denied-hold.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { kindOf, noSuchCatalog, operatorArgument, select } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { holdOperator } from './hold-operator.ts';

export interface HoldFlags extends ClusterFlags {
  all?: boolean;
  reason?: string;
  until?: string;
  for?: number;
}

interface Change {
  cluster: string;
  /** `kind`, `namespace` and `name` are null for a hold on the whole cluster. */
  kind: CatalogKind | null;
  namespace: string | null;
  name: string | null;
  held: boolean;
  reason: string | null;
  until: string | null;
  message: string;
}

const PULLS_PAST_HOLD = {
  CatalogSource: "OLM's own poll (spec.updateStrategy.registryPoll), or a restart of the catalog's pod",
  ClusterCatalog: "catalogd's own poll (spec.source.image.pollIntervalMinutes), or a restart of catalogd",
  all: "OLM's own poll, or a restart of what serves the catalog",
};

function bypassBy(kind: keyof typeof PULLS_PAST_HOLD, canLock: boolean): string {
  const pulls = `${PULLS_PAST_HOLD[kind]}, still pulls the tag of a catalog that is not locked`;
  return `A hold stops only the poller. ${pulls}.${canLock ? ' Locking the catalog stops both.' : ''}`;
}

export function hold(name: string | undefined, flags: HoldFlags, terminal: Terminal): Promise<ExitStatus> {
  // A hold is often set in an emergency, so --reason is optional.
  return change(name, flags, terminal, { reason: flags.reason?.trim() || 'no reason given', until: endOf(flags) });
}

export function resume(name: string | undefined, flags: HoldFlags, terminal: Terminal): Promise<ExitStatus> {
  return change(name, flags, terminal, null);
}

async function change(
  name: string | undefined,
  flags: HoldFlags,
  terminal: Terminal,
  hold: Hold | null,
): Promise<ExitStatus> {
  if (flags.all ? name !== undefined || flags.namespace : name === undefined) {
    throw new PollerError(
      'usage',
      'Name one catalog or operator/PACKAGE. For whole clusters, pass --all instead, with no name and no -n.',
    );
  }
  const packageName = operatorArgument(name);
  if (packageName) return holdOperator(packageName, hold, flags, terminal);
  const selection = select(name, flags.namespace);
  const fleet = connect(flags, terminal.env, clock);
  const common = { held: hold !== null, reason: hold?.reason ?? null, until: hold?.until ?? null };
  const describe = (subject: string, wasHeld: boolean): string =>
    `${hold ? holdInEffect(subject, hold, 0) : `${subject} ${wasHeld ? 'is resumed' : 'was not on hold'}`}.`;

  const bypasses = new Set(flags.all ? [bypassBy('all', false)] : []);
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings): Promise<Change[]> => {
    const { name: cluster, stateNamespace } = settings;
    const api = fleet.api(cluster);
    if (flags.all) {
      const namespaces = [stateNamespace];
      // Write the hold before listing the catalogs, so that a slow list can't delay the hold.
      let wasHeld = await setClusterHold(api, stateNamespace, hold);
      for (const other of await otherStateNamespaces(api, settings, terminal)) {
        wasHeld = (await setClusterHold(api, other, hold)) || wasHeld;
        namespaces.push(other);
      }
      const message = describe(`Cluster ${cluster} (state namespace ${namespaces.join(' and ')})`, wasHeld);
      return [{ cluster, kind: null, namespace: null, name: null, ...common, message }];
    }
    const catalog = await anyCatalog(api, settings, selection);
    if (!catalog) return [];
    const { namespace, name, annotations } = catalog.metadata;
    const kind = kindOf(catalog);
    if (imageOf(catalog)?.includes('@') === false) bypasses.add(bypassBy(kind, lockAdvice(catalog) !== null));
    const wasHeld = 'catalog-poller/hold' in annotations || 'catalog-poller/hold-until' in annotations;
    if (hold || wasHeld)
      await annotateCatalog(api, catalog, { hold: common.reason, 'hold-until': common.until }).catch(
        deniedHold(api, `the catalog ${argumentFor(catalog.metadata)}`),
      );
    if (!hold) {
      const resumeAll = commandFor(settings, flags, terminal.env, 'resume', '--all');
      for (const other of await otherHolds({ api, governance: fleet.governance(cluster) }, cluster, catalog, resumeAll))
        terminal.err(`warning: ${other}\n`);
    }
    return [
      {
        cluster,
        kind,
        namespace,
        name,
        ...common,
        message: describe(`${argumentFor(catalog.metadata)} on ${cluster}`, wasHeld),
      },
    ];
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchCatalog(selection);
  terminal.out(render(flags.output, { items }, () => items.map(({ message }) => `${message}\n`).join('')));
  for (const bypass of hold ? bypasses : []) terminal.err(`warning: ${bypass}\n`);
  return complete ? EXIT.clear : EXIT.unchecked;
}

/**
 * Sets the cluster-wide hold in one state namespace, or lifts it if `hold` is null. Returns whether a hold was lifted.
 */
async function setClusterHold(api: KubeApi, namespace: string, hold: Hold | null): Promise<boolean> {
  const store = new StateStore(api, namespace);
  if (hold) await store.setHold(hold);
  return !hold && store.clearHold();
}

/**
 * Returns the other state namespaces that need the cluster-wide hold. A locked catalog records its state namespace in
 * an annotation and looks for the hold there, whatever --state-namespace this command was given.
 */
async function otherStateNamespaces(api: KubeApi, settings: ClusterConfig, terminal: Terminal): Promise<Set<string>> {
  try {
    const { sources, clusterCatalogs } = await listInventory(api, scopeOf(settings), () => undefined);
    const recorded = [...sources, ...clusterCatalogs].flatMap((one) => annotatedControls(one)?.stateNamespace ?? []);
    return new Set(recorded.filter((namespace) => namespace !== settings.stateNamespace));
  } catch (error) {
    const risk = `A locked catalog on ${settings.name} that keeps its state in another namespace is not affected`;
    terminal.err(`warning: ${risk}, because the catalogs could not be listed. ${oneLine(messageOf(error), 1000)}\n`);
    return new Set();
  }
}

/**
 * Returns a warning for each hold that still applies after the catalog's own hold is lifted: one in the config file, or
 * one on the whole cluster.
 */
async function otherHolds(
  site: CommandSite,
  cluster: string,
  catalog: AnyCatalog,
  resumeAll: string,
): Promise<string[]> {
  const now = clock.now();
  const store = new StateStore(site.api, stateNamespaceOf(catalog, site.governance));
  const hold = await store.hold().catch((error: unknown) => {
    if (!hasCode(error, 'forbidden')) throw error;
  });
  const { controls } = (await readPolicy(site, catalog, now)).of(catalog);
  const configured = controls.holds?.map((one) => holdInEffect(argumentFor(catalog.metadata), one, now)).find(Boolean);
  const wide = hold && holdInEffect(`Cluster ${cluster}`, hold, now);
  return [
    configured && `By the config file, ${configured}. To lift that hold, remove it from the config file.`,
    wide && `${wide}. To lift that hold, run: ${resumeAll}`,
  ].flatMap((warning) => warning || []);
}

function endOf(flags: HoldFlags): string | undefined {
  let until: string | undefined;
  try {
    until = flags.for === undefined ? flags.until && parseTime(flags.until) : timestamp(clock.now() + flags.for);
  } catch (error) {
    throw new PollerError('usage', `--until: ${messageOf(error)}`);
  }
  if (until && Date.parse(until) <= clock.now()) {
    throw new PollerError('usage', `The hold would end at ${until}, which has passed. Give a later end, or none.`);
  }
  return until || undefined;
}
