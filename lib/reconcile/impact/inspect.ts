import { bundlesOf, type ImpactCheck, type Inspection } from '../../domain/catalog/impact.ts';
import type { Move } from '../../domain/promotion/forecasts.ts';
import type { UpgradeGraph } from '../../domain/resolution/graph.ts';
import { type Offer, offerNamed } from '../../domain/resolution/offer.ts';
import { misfitsOf } from '../../domain/rights/fit.ts';
import type { Bundles } from './bundles.ts';

/** The facts about the cluster with which the bundles of an upgrade are compared. */
export interface InspectionSite {
  /**
   * The content that each catalog serves now, in which the installed version's bundle is looked up. The new content is
   * never used for that.
   */
  served(): Promise<[catalog: string, graph: UpgradeGraph][]>;
  /** Absent for OLM v1, which has no OperatorGroups, and ignores `minKubeVersion`. */
  v0?: { modesIn(namespace: string): string[] | null; kubeVersion(): Promise<string | null> } | undefined;
}

/**
 * Reads and inspects the bundles that each move would install. `checked` lists the inspections that every bundle got.
 */
export async function inspectMoves(
  moves: Move[],
  bundles: Bundles,
  { served, v0 }: InspectionSite,
): Promise<{ inspections: Map<Move['consumer'], Inspection>; checked: ImpactCheck[] }> {
  const checked = new Set<ImpactCheck>(v0 ? ['rights', 'install-modes', 'kube-version'] : ['rights']);
  const inspections = new Map<Move['consumer'], Inspection>();
  let kubeVersion: Promise<string | null> | undefined;
  const inspect = async ({ namespace, consumer, verdict }: Move): Promise<Inspection> => {
    const { installed } = consumer;
    const modes = v0?.modesIn(namespace) ?? null;
    const installedOffer = async (): Promise<Offer | undefined> =>
      (await served()).map(([catalog, graph]) => installed && offerNamed(catalog, graph, installed)).find(Boolean) ??
      undefined;
    const reviews = await bundles.review({
      ...{ installed, path: verdict.path ?? [], pulls: verdict.pulls ?? [], installedOffer },
      allNamespaces: v0 ? (modes?.includes('AllNamespaces') ?? null) : true,
    });
    if (!modes) checked.delete('install-modes');
    if (reviews.some(({ reading }) => typeof reading === 'string')) checked.clear();
    const asksForVersion = reviews.some(({ reading }) => typeof reading === 'object' && reading.minKubeVersion);
    if (asksForVersion) kubeVersion ??= v0?.kubeVersion();
    const version = (await kubeVersion) ?? null;
    if (asksForVersion && !version) checked.delete('kube-version');
    return reviews.map((review) => ({
      ...review,
      misfits: typeof review.reading === 'object' ? misfitsOf(review.reading, modes, version) : [],
    }));
  };
  await Promise.all(
    moves.map(async (move) => {
      inspections.set(move.consumer, bundlesOf(move.verdict).length > 0 ? await inspect(move) : []);
    }),
  );
  return { inspections, checked: [...checked] };
}
