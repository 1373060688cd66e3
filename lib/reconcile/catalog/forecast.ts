import { readV1Objects } from '../../adapters/kube/extensions.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { CatalogView } from '../../domain/olm/catalog-view.ts';
import { type ForecastAnswer, forecastOf, isSelfApproved, type Resident } from '../../domain/promotion/forecasts.ts';
import type { UpgradeGraph } from '../../domain/resolution/graph.ts';
import { namespacedName } from '../../domain/resolution/tenant.ts';
import { changingBeside } from '../../domain/resolution/v1/objects.ts';
import { READ_WITH_LONGER_TIMEOUT, readerFor } from '../content/reader.ts';
import type { Pass } from '../context.ts';
import { assess, type ImpactSite } from '../impact/assess.ts';
import { assessExtensions } from '../impact/assess-extensions.ts';

/** Works out what one digest would make OLM install on this cluster, as `diff` does. It never throws. */
export async function forecastUpgrades(
  pass: Pass,
  view: CatalogView,
  resident: Resident,
  { next, serving }: { next: Found; serving: Found | null | undefined },
): Promise<ForecastAnswer> {
  const { api, nodes, clock } = pass;
  const reader = readerFor(pass, view.identity.uid);
  try {
    const part = { platform: (await nodes.of(view.serving?.pod)).platform, catalogDir: view.catalogDir };
    const { graph, problems } = await reader.read(`forecast ${next.digest}`, next, part);
    if (!graph)
      return forecastOf([], null, resident, { usesOtherCatalogs: false, doubt: clause(`${problems[0]}`) }, clock.now());

    let usesOtherCatalogs = false;
    const site: Omit<ImpactSite, 'objects'> = {
      // The serving content is read only when an operator can't be judged, to see whether the new digest changes
      // anything for that operator.
      async before(): Promise<UpgradeGraph | null> {
        try {
          return serving ? (await reader.read(`forecast ${serving.digest}`, serving, part)).graph : null;
        } catch (error) {
          if (hasCode(error, 'still-reading')) throw error;
          return null;
        }
      },
      other(catalog) {
        usesOtherCatalogs = true;
        return reader.served(catalog);
      },
    };
    const catalog = namespacedName(view.identity);
    const objects = view.identity.kind === 'ClusterCatalog' ? await readV1Objects(api) : undefined;
    const changing = objects && changingBeside(view.identity.name, objects);
    if (changing) return { unavailable: `ClusterCatalog ${changing} is changing`, reading: true };
    const { moves, impacts, untouched, mayClear } = objects
      ? await assessExtensions(view.identity.name, graph, { ...site, objects })
      : await assess(catalog, graph, { ...site, objects: await readOlmObjects(api, [catalog]) });
    const doubtful = impacts.find(
      (one) =>
        one.outcome === 'unknown' && !untouched.includes(one) && !isSelfApproved(resident, one.namespace, one.name),
    );
    const doubt = doubtful && clause(`${doubtful.kind} ${doubtful.name}: ${doubtful.message}`);
    if (doubt && mayClear) return { unavailable: doubt, reading: false };
    // A doubt may come from a right that only this caller lacks. So a forecast with a doubt is marked like one that
    // uses other catalogs, and is not kept for long.
    return forecastOf(
      moves,
      graph,
      resident,
      { usesOtherCatalogs: usesOtherCatalogs || doubt !== undefined, doubt },
      clock.now(),
    );
  } catch (error) {
    const { code, message } = asPollerError(error);
    if (code !== 'still-reading') return { unavailable: clause(message), reading: false };
    return pass.reads.outlivesPass
      ? { unavailable: 'its image is still being read', reading: true }
      : { unavailable: `${clause(message)} (${READ_WITH_LONGER_TIMEOUT})`, reading: false };
  }
}

function clause(sentence: string): string {
  return oneLine(sentence.replace(/\.$/, ''), 400);
}
