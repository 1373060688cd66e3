import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { offerIn } from '../../domain/diagnosis/offers.ts';
import type { CatalogOffer } from '../../domain/diagnosis/snapshot.ts';
import type { CatalogReader } from '../../reconcile/content/reader.ts';

/** Asks the package server first, which saves a download. It is optional in OLM, and often down with the catalog. */
export async function readOffer(api: KubeApi, catalog: string, reader: CatalogReader): Promise<CatalogOffer> {
  const [namespace, name] = catalog.split('/');
  const manifests = await listOf(api, 'PackageManifest', namespace, { labelSelector: `catalog=${name}` }).catch(
    () => [],
  );
  const listed = offerIn(manifests, catalog, true);
  if (listed) return listed;
  const { graph, exact } = await reader.served(catalog);
  return {
    catalog,
    source: exact ? `The content of ${catalog}` : `The tag of ${catalog}, whose running image can't be had`,
    whole: true,
    packages: graph.packages.map(({ name, defaultChannel, channels }) => ({
      name,
      defaultChannel,
      channels: channels.map(({ name, offered, others }) => ({
        name,
        versions: [...(offered ?? []), ...others].map((entry) => entry.name),
      })),
    })),
  };
}
