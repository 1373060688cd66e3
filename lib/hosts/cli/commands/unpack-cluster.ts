import type { ClusterConfig } from '../../../adapters/config/schema.ts';
import { getCatalog } from '../../../adapters/kube/catalogs.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import { pullSecretsOf } from '../../../domain/olm/catalog-pods.ts';
import type { CatalogSource } from '../../../domain/olm/catalog-source.ts';
import { fetchBundle } from '../../../tools/unpack/fetch.ts';
import { unpackForSubscription } from '../../../tools/unpack/for-subscription.ts';
import type { UnpackSite } from '../../../tools/unpack/next-bundle.ts';
import { INVALID, reportOn, type UnpackReport } from '../../../tools/unpack/report.ts';
import { storeBundle } from '../../../tools/unpack/store.ts';
import { getSubscription } from '../../../tools/unpack/subscription.ts';
import { connect, onlyCluster } from '../connect.ts';
import type { ClusterFlags } from '../flags.ts';
import { noSuchCatalog, select } from '../selection.ts';
import type { Terminal } from '../terminal.ts';

export interface UnpackFlags extends ClusterFlags {
  catalog?: string;
  forSubscription?: string;
  dryRun?: boolean;
  timeout: number;
}

type ClusterSite = UnpackSite & { cluster: ClusterConfig };

const UNCHANGED = 'The ConfigMap already holds this bundle, so nothing was written.';

export async function storeImage(
  image: string,
  namespace: string,
  flags: UnpackFlags,
  terminal: Terminal,
): Promise<UnpackReport> {
  const site = openSite(flags, terminal);
  checkScope(site, namespace);
  const { name } = select(flags.catalog, namespace);
  const catalog = name ? await catalogAt(site, namespace, name) : null;
  const bundle = await fetchBundle(site.sources, image, catalog ? pullSecretsOf(catalog) : { namespace, names: [] });
  if (bundle.packed.problems.length > 0) return reportOn(bundle, flags, 'invalid', INVALID);

  const dryRun = flags.dryRun ?? false;
  const place = { image, namespace, owner: catalog?.metadata ?? null };
  const stored = await storeBundle(site.api, bundle.packed, place, { dryRun });
  if (stored === 'unchanged') return reportOn(bundle, flags, stored, UNCHANGED);
  if (!dryRun) return reportOn(bundle, flags, stored, `The ConfigMap was ${stored}.`);
  const outcome = stored === 'created' ? 'would-create' : 'would-update';
  return reportOn(bundle, flags, outcome, `The ConfigMap would be ${stored}. Nothing was written.`);
}

export async function freeSubscription(
  argument: string,
  image: string | undefined,
  flags: UnpackFlags,
  terminal: Terminal,
): Promise<UnpackReport> {
  const { namespace, name } = select(argument, flags.namespace);
  if (!namespace || !name) throw new PollerError('usage', "Name the Subscription's namespace with -n.");
  const site = openSite(flags, terminal);
  const subscription = await getSubscription(site.api, namespace, name);
  // --catalog overrides the Subscription's own catalog, because the bundle may be a dependency from another catalog.
  const chosen = select(flags.catalog, undefined);
  const { source, sourceNamespace } = subscription.spec;
  const catalogNamespace = chosen.namespace ?? (sourceNamespace || namespace);
  checkScope(site, catalogNamespace);
  return unpackForSubscription(site, {
    subscription,
    catalog: await catalogAt(site, catalogNamespace, chosen.name ?? source),
    image,
    dryRun: flags.dryRun ?? false,
    timeoutMs: flags.timeout,
    clock,
    say: (message) => terminal.err(`${oneLine(message, 2000)}\n`),
  });
}

function openSite(flags: UnpackFlags, terminal: Terminal): ClusterSite {
  const fleet = connect(flags, terminal.env, clock);
  const cluster = onlyCluster(fleet, 'unpack works on');
  const warn = (message: string): void => terminal.err(`warning: ${oneLine(message, 2000)}\n`);
  return { cluster, api: fleet.api(cluster.name), sources: fleet.sources(cluster.name, warn), warn };
}

function checkScope({ cluster }: ClusterSite, namespace: string): void {
  if (cluster.namespaces?.includes(namespace) !== false) return;
  throw new PollerError(
    'usage',
    `The config file leaves namespace ${namespace} out of cluster ${cluster.name}. Add it there, or use --context.`,
  );
}

async function catalogAt({ api }: UnpackSite, namespace: string, name: string): Promise<CatalogSource> {
  const catalog = await getCatalog(api, namespace, name);
  if (!catalog || catalog.metadata.deletionTimestamp) throw noSuchCatalog({ namespace, name });
  return catalog;
}
