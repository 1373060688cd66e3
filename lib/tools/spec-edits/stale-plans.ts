import { listOf } from '../../adapters/kube/installs.ts';
import { asPollerError } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { SECOND } from '../../base/time.ts';
import { Commands } from '../../domain/diagnosis/commands.ts';
import { offerOfGraph, offersCsv } from '../../domain/diagnosis/offers.ts';
import { isClusterCatalog } from '../../domain/olm/catalog.ts';
import { isUnapproved, plannedCsvs } from '../../domain/olm/install-plan.ts';
import { imageAt } from '../../domain/olm/spec-change.ts';
import { namespacedName } from '../../domain/resolution/tenant.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';
import { CatalogReader } from '../../reconcile/content/reader.ts';
import { type EditableCatalog, imageToEdit } from './edit.ts';
import type { PinSite } from './pin-target.ts';
import { withoutPoll } from './poll.ts';

/**
 * How long to wait for the pinned content to download. A pin is often an emergency, so it doesn't wait for a large
 * image.
 */
const DOWNLOAD_TIMEOUT = 10 * SECOND;

interface PlansSite extends PinSite {
  cluster: string;
  reads: Reads;
  /** The namespaces in which to list InstallPlans. Empty means all namespaces. */
  namespaces: string[];
}

/** Returns warnings about the pending InstallPlans whose CSVs the catalog doesn't offer at `digest`. Never throws. */
export async function plansLeftByPin(site: PlansSite, catalog: EditableCatalog, digest: string): Promise<string[]> {
  if (isClusterCatalog(catalog)) return [];
  const { api, sources, reads, cluster, namespaces, aim } = site;
  const key = namespacedName(catalog.metadata);
  const warnings: string[] = [];
  const unchecked = (what: string, error: unknown): [] => {
    const doctor = new Commands(aim, '').poller(['doctor']);
    warnings.push(
      `Could not check whether ${what} would install a version that the pinned content lacks. ${asPollerError(error).message} Before anyone approves a plan, run ${doctor}`,
    );
    return [];
  };
  const lists = (namespaces.length > 0 ? namespaces : ['']).map((namespace) =>
    listOf(api, 'InstallPlan', namespace).catch((error: unknown) =>
      unchecked(`a pending InstallPlan${namespace && ` in ${namespace}`}`, error),
    ),
  );
  const pending = (await Promise.all(lists))
    .flat()
    .filter(isUnapproved)
    .map((plan) => ({ ...plan.metadata, csvs: plannedCsvs(plan).filter((csv) => csv.catalog === key) }))
    .filter(({ csvs }) => csvs.length > 0);
  if (pending.length === 0) return warnings;

  const over = new AbortController();
  const who = `${cluster} pin`;
  const reader = new CatalogReader({ api, sources, reads, who, waitMs: () => DOWNLOAD_TIMEOUT, ended: over.signal });
  try {
    const offer = offerOfGraph(key, await reader.servedBy(withoutPoll(catalog, imageAt(imageToEdit(catalog), digest))));
    for (const { namespace, name, csvs } of pending) {
      const gone = csvs.map((csv) => csv.name).filter((csv) => !offersCsv(offer, csv));
      if (gone.length === 0) continue;
      const remove = new Commands(aim, namespace).kubectl('delete', `installplan/${name}`);
      warnings.push(
        `The pending InstallPlan ${namespace}/${name} would still install ${gone.join(', ')}, which the pinned content doesn't offer. Don't approve it. Once the pinned image serves, delete the plan: ${remove}`,
      );
    }
  } catch (error) {
    unchecked(`the pending InstallPlans (${firstFew(pending.map(namespacedName))})`, error);
  } finally {
    over.abort();
  }
  return warnings;
}
