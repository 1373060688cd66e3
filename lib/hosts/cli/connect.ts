import { isatty } from 'node:tty';
import { loadConfig } from '../../adapters/config/load.ts';
import { type ClusterConfig, type Config, configSchema } from '../../adapters/config/schema.ts';
import type { KubeApi } from '../../adapters/kube/api.ts';
import type { LoginOptions } from '../../adapters/kube/credentials.ts';
import { loadKubeconfig } from '../../adapters/kube/kubeconfig.ts';
import type { Clock } from '../../base/clock.ts';
import { asPollerError, PollerError } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { oneLine, quoted } from '../../base/text.ts';
import { type AnyCatalog, argumentFor } from '../../domain/olm/catalog.ts';
import { Fleet } from '../../reconcile/fleet.ts';
import { listInventory } from '../../reconcile/list-cluster.ts';
import { type Selection, scopeOf } from '../../reconcile/scope.ts';
import type { ClusterFlags } from './flags.ts';
import type { Terminal } from './terminal.ts';

export interface ConnectFlags extends ClusterFlags {
  candidateDeadline?: number;
  replaceControls?: boolean;
  /** The user to impersonate on every cluster, in place of a kubeconfig's `as`. */
  as?: string | undefined;
  asGroup?: string[] | undefined;
  /** The cron schedule. Only `serve` sets it, so it also tells whether the caller is the daemon. */
  schedule?: string;
}

/** Returns the fleet of clusters that the flags name, either from a config file or from kubeconfig contexts. */
export function connect(flags: ConnectFlags, env: NodeJS.ProcessEnv, clock: Clock): Fleet {
  const path = flags.config ?? (flags.context ? undefined : env.CATALOG_POLLER_CONFIG);
  const chosen = flags.cluster?.includes('*') ? undefined : flags.cluster;
  const config = path ? fromFile(path, flags) : fromContexts(flags, env);
  for (const cluster of config.clusters) {
    cluster.kubeconfig ??= flags.kubeconfig;
    if (chosen?.includes(cluster.name) === false) continue;
    cluster.stateNamespace = flags.stateNamespace ?? cluster.stateNamespace;
    cluster.candidateDeadline = flags.candidateDeadline ?? cluster.candidateDeadline;
  }
  // The daemon's config file is taken to be the team's current one, so it may replace the recorded controls. Any other
  // caller may have an outdated file, and has to pass --replace-controls.
  const replacesControls = flags.replaceControls || (flags.schedule !== undefined && Boolean(path));
  const fleet = new Fleet(config, env, clock, { fromFile: Boolean(path), chosen, replacesControls });
  for (const { name } of config.clusters) fleet.api(name).connection.logInWith(loginOptions(name, flags, env));
  return fleet;
}

/**
 * Returns how to log in to one cluster. A credential plugin may prompt on this process's terminal, except in the daemon
 * or when stderr is a redirected JSON log, which a prompt would corrupt.
 */
function loginOptions(
  cluster: string,
  { as, asGroup, schedule, logFormat }: ConnectFlags,
  env: NodeJS.ProcessEnv,
): LoginOptions {
  const terminal = { stdin: isatty(0), stderr: isatty(2) };
  const daemon = schedule !== undefined;
  const json = daemon || logFormat === 'json';
  const warn = async (message: string): Promise<void> => {
    if (!json) return void process.stderr.write(`warning: ${oneLine(message)}\n`);
    const { logger } = await import('../../adapters/telemetry/json-log.ts');
    logger(process.stderr).warn({ event: 'warning', cluster, message });
  };
  return { as, asGroups: asGroup, env, warn, terminal: daemon || (json && !terminal.stderr) ? undefined : terminal };
}

/**
 * Returns the only chosen cluster, and throws if there are several. `does` starts the error message, for example
 * "unpack works on".
 */
export function onlyCluster({ config }: Fleet, does: string): ClusterConfig {
  const [cluster, ...others] = config.clusters;
  if (cluster && others.length === 0) return cluster;
  throw new PollerError('usage', `${does} one cluster at a time. Pick one with --cluster or --context.`);
}

/**
 * Runs `work` on every cluster at once. If a cluster fails, its error is printed and the other clusters go on. With
 * only one cluster, the error is thrown instead.
 */
export async function onEachCluster<T>(
  fleet: Fleet,
  terminal: Terminal,
  work: (cluster: ClusterConfig) => Promise<T>,
): Promise<{ results: T[]; complete: boolean }> {
  const { clusters } = fleet.config;
  const outcomes = await Promise.allSettled(clusters.map(work));
  const results: T[] = [];
  for (const [index, outcome] of outcomes.entries()) {
    if (outcome.status === 'fulfilled') results.push(outcome.value);
    else if (clusters.length === 1) throw outcome.reason;
    else
      terminal.err(`error: ${oneLine(`${clusters[index]?.name}: ${asPollerError(outcome.reason).message}`, 2000)}\n`);
  }
  return { results, complete: results.length === clusters.length };
}

/**
 * Throws if the catalog or operator is on several clusters and the user has named no cluster. This keeps a command from
 * changing a whole fleet by accident.
 */
export async function requireNamedClusters(
  fleet: Fleet,
  flags: ClusterFlags,
  target: Selection | { package: string; isOn(cluster: ClusterConfig): Promise<boolean> },
): Promise<void> {
  const { clusters } = fleet.config;
  if (flags.cluster || flags.context || clusters.length < 2) return;
  const found = await Promise.allSettled(
    clusters.map((one) => ('package' in target ? target.isOn(one) : anyCatalog(fleet.api(one.name), one, target))),
  );
  // A cluster that can't be read may have the catalog too.
  const names = clusters.flatMap(({ name }, index) => {
    const result = found[index];
    return result?.status === 'rejected' ? `${name} (which could not be checked)` : result?.value ? name : [];
  });
  if (names.length < 2) return;
  const what = 'package' in target ? `operator ${quoted(target.package)}` : `catalog ${quoted(target.name ?? '')}`;
  throw new PollerError(
    'usage',
    `Nothing was changed, because the ${what} is on several clusters: ${firstFew(names, 10)}. Name the ones that you mean with --cluster, or pass --cluster '*' for all.`,
  );
}

function fromFile(path: string, flags: ClusterFlags): Config {
  if (flags.context) throw new PollerError('usage', 'Pick clusters of a config file with --cluster, not --context.');
  const config = loadConfig(path);
  const names = config.clusters.map(({ name }) => name);
  const unknown = flags.cluster?.find((name) => name !== '*' && !names.includes(name));
  if (unknown !== undefined) {
    throw new PollerError('usage', `${path} has no cluster ${quoted(unknown)}. Pick from ${names.join(', ')}.`);
  }
  return config;
}

function fromContexts(flags: ClusterFlags, env: NodeJS.ProcessEnv): Config {
  if (flags.cluster)
    throw new PollerError(
      'usage',
      '--cluster needs --config. Without a config file, pick a kubeconfig context with --context.',
    );
  const defaults = configSchema.parse({ clusters: [{ name: 'template', mode: 'roll' }] });
  const clusters = [...new Set(flags.context ?? [undefined])].flatMap((chosen) => {
    const kubeconfig = loadKubeconfig({ kubeconfig: flags.kubeconfig, context: chosen }, env);
    const inPod = kubeconfig.getCurrentUser()?.name === 'inClusterUser';
    // Save the context's name now, so that we stay on this cluster if someone switches the current context while we
    // run.
    const context = inPod ? undefined : kubeconfig.currentContext;
    return defaults.clusters.map((template) => ({ ...template, name: context ?? 'in-cluster', context }));
  });
  return { ...defaults, clusters };
}

/**
 * Finds the CatalogSource or ClusterCatalog that a command names. Throws if the name matches in several namespaces or
 * in both kinds.
 */
export async function anyCatalog(
  api: KubeApi,
  cluster: ClusterConfig,
  selection: Selection,
): Promise<AnyCatalog | undefined> {
  const warnings: string[] = [];
  const { sources, clusterCatalogs, unlisted } = await listInventory(api, scopeOf(cluster, selection), (text) =>
    warnings.push(text),
  );
  const matches = [...sources, ...clusterCatalogs];
  const names = matches.map(({ metadata }) => argumentFor(metadata));
  if (unlisted.length > 0)
    throw new PollerError(
      'unreachable',
      `${warnings[0]} To go on without ClusterCatalogs, name the namespace of the CatalogSource with -n.`,
    );
  if (matches.length <= 1) return matches[0];
  if (clusterCatalogs.length > 0)
    throw new PollerError(
      'usage',
      `${quoted(selection.name ?? '')} names catalogs of both kinds. Write ${names.join(' or ')}.`,
    );
  const namespaces = matches.map(({ metadata }) => metadata.namespace).join(', ');
  throw new PollerError('usage', `There is a catalog ${selection.name} in each of ${namespaces}. Pick one with -n.`);
}
