import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { offerIn, offerOfGraph } from '../../domain/diagnosis/offers.ts';
import type { CatalogOffer } from '../../domain/diagnosis/snapshot.ts';
import type { CatalogReader } from '../../reconcile/content/reader.ts';

/**
 * Lists what a catalog offers. Asking the package server first saves a download. That server is optional in OLM, and is
 * often down when the catalog is, so the catalog's content is the fallback.
 */
export async function readOffer(api: KubeApi, catalog: string, reader: CatalogReader): Promise<CatalogOffer> {
  return (await listedOffer(api, catalog)) ?? offerOfGraph(catalog, await reader.served(catalog));
}

/**
 * Lists what a catalog offers, to judge a pending plan. The content is read first, because the package server's cache
 * may predate a rollback.
 */
export async function readServedOffer(api: KubeApi, catalog: string, reader: CatalogReader): Promise<CatalogOffer> {
  try {
    const offer = offerOfGraph(catalog, await reader.served(catalog));
    return offer.exact ? offer : ((await listedOffer(api, catalog)) ?? offer);
  } catch (error) {
    const listed = await listedOffer(api, catalog);
    if (listed) return listed;
    throw error;
  }
}

async function listedOffer(api: KubeApi, catalog: string): Promise<CatalogOffer | undefined> {
  const [namespace, name] = catalog.split('/');
  const manifests = await listOf(api, 'PackageManifest', namespace, { labelSelector: `catalog=${name}` }).catch(
    () => [],
  );
  return offerIn(manifests, catalog, true);
}
