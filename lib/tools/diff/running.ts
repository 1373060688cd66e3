import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { StateStore } from '../../adapters/kube/state-store.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { formatReference, parseReference, type Reference, referenceOf } from '../../domain/image/reference.ts';
import { type AnyCatalog, type CatalogKind, imageOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { type Lock, lockOf } from '../../domain/olm/lock.ts';
import { pinInEffect } from '../../domain/olm/pin.ts';
import { whyWaiting } from '../../domain/record/records.ts';
import { catalogIn } from '../../reconcile/content/read-image.ts';
import { CatalogReader } from '../../reconcile/content/reader.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import type { Selection } from '../../reconcile/scope.ts';
import { compareOnce, type Side } from './compare.ts';
import { impactInCluster } from './impact.ts';
import type { LocalContent } from './local-content.ts';
import { type OldSide, oldSideOf } from './old-side.ts';
import { type DiffResult, diffReportOn } from './report.ts';

const PINNED_NOTE = 'The catalog is pinned to a digest, so none of this happens until it follows the tag again.';
const DIGEST_NOTE = 'The catalog names a digest and follows no tag, so none of this happens until its spec is changed.';
const NO_IMAGE: OldSide = { catalog: null, why: 'the catalog runs no image', drifted: false };

export interface Question {
  selection: Selection;
  /** The new content. By default, that of the tag which the catalog follows. */
  to?: string | Reference | undefined;
  checkImages: boolean;
}

/** Compares what a catalog serves, or what it is locked on, with new content. It only reads. */
export async function diffRunning(
  fleet: Fleet,
  cluster: ClusterConfig,
  catalog: AnyCatalog,
  { selection, to, checkImages }: Question,
  local: LocalContent,
): Promise<DiffResult> {
  const api = fleet.api(cluster.name);
  const notes: string[] = [];
  const lock = lockOf(catalog);
  const image = imageOf(catalog);
  const sources = fleet.sources(cluster.name, (warning) => notes.push(warning));
  const reader = new CatalogReader({ api, sources, reads: fleet.reads, who: cluster.name });
  const serving = await reader.serving(catalog);
  const { secrets, node, catalogDir } = serving;
  const part = { platform: node.platform, catalogDir, whole: true };
  const find = (reference: Reference): Promise<Found> => sources.find(reference, secrets);
  const sideOf = async (reference: Reference, found: Found): Promise<Side> => ({
    label: `${(found.mirror?.image ?? formatReference(reference)).replace(/@.*/, '')}@${found.digest}`,
    catalog: catalogIn(await reader.read('next', found, part)),
  });

  const atDigest = !lock && Boolean(referenceOf(image ?? '')?.digest);
  const imageID = lock?.imageAt(lock.digest) ?? serving.imageID;
  const states = new StateStore(api, cluster.stateNamespace);
  const oldSide = (findImage: () => Promise<Found>): Promise<OldSide> =>
    oldSideOf(catalog, { ...serving, imageID }, { reader, states }, findImage);
  let sides: [OldSide, Side];
  if (to === undefined) {
    const reference = lock?.follow ?? tagOf(catalog);
    const found = await find(reference);
    sides = await Promise.all([oldSide(async () => found), sideOf(reference, found)]);
    if (atDigest) notes.push(PINNED_NOTE);
    if (lock && lock.digest !== found.digest)
      notes.push(...(await targetNotes(fleet, cluster.name, catalog, lock, found.digest)));
  } else {
    sides = await Promise.all([
      image === null ? NO_IMAGE : oldSide(() => find(parseReference(image))),
      // Try this machine's logins first, because no mirror has an unpublished image yet. Then try the cluster's, which
      // may be the only ones that work.
      local.side(to, part).catch(async (error: unknown) => {
        if (typeof to === 'string' || hasCode(error, 'not-a-catalog', 'limit-exceeded')) throw error;
        return sideOf(to, await find(to).catch(() => Promise.reject(error)));
      }),
    ]);
    if (lock?.pin || (atDigest && pinInEffect(catalog))) notes.push(PINNED_NOTE);
    else if (atDigest) notes.push(DIGEST_NOTE);
  }

  const [served, next] = sides;
  if (!served.catalog) notes.unshift(`There is no content diff, since ${served.why}.`);
  const comparison = compareOnce(served.catalog && { label: imageID ?? '', catalog: served.catalog }, next);
  const { report, status } = await diffReportOn(
    { kind: kindOf(catalog), from: imageID, to: next.label },
    { ...comparison, notes: [...comparison.notes, ...notes] },
    (content) =>
      impactInCluster(fleet, cluster, { source: catalog, secrets, reader }, selection, { ...content, checkImages }),
  );
  if (served.catalog || status === 'unchecked') return { report, status };
  return { report, status: served.drifted && to === undefined ? 'waiting' : 'unchecked' };
}

function kindOf(catalog: AnyCatalog): CatalogKind {
  return isClusterCatalog(catalog) ? 'ClusterCatalog' : 'CatalogSource';
}

function tagOf(catalog: AnyCatalog): Reference {
  const image = imageOf(catalog);
  const { name } = catalog.metadata;
  const wayOut = `To name the new content, run: catalog-poller diff ${isClusterCatalog(catalog) ? 'clustercatalog/' : ''}${name} --to IMAGE_OR_DIR`;
  if (image === null) throw new PollerError('no-image', `Catalog ${name} runs no image. ${wayOut}`);
  const current = parseReference(image);
  if (!current.digest) return current;
  const reference = parseReference(pinInEffect(catalog)?.original ?? image);
  if (reference.tag) return { ...reference, digest: null };
  throw new PollerError('pinned', `Catalog ${name} is pinned, so it has no tag to compare with. ${wayOut}`);
}

/**
 * Returns a note if the poller's next target for a locked catalog is not the tag's digest. That can happen with a delay
 * or an approval.
 */
async function targetNotes(
  fleet: Fleet,
  cluster: string,
  catalog: AnyCatalog,
  lock: Lock,
  tagDigest: string,
): Promise<string[]> {
  if (lock.pin) return [PINNED_NOTE];
  const { namespace, name } = catalog.metadata;
  const selection = { kind: kindOf(catalog), namespace: namespace || undefined, name };
  const looking = { report: () => undefined, waitUntil: 0, dryRun: true, selection };
  const [record] = (await fleet.run({ kind: 'all', cluster, trigger: 'cli' }, looking)).records;
  // While the next digest waits for its delay, `target` is still the locked digest. Only the gate's `impact` names the
  // next one.
  const next = record?.target === lock.digest ? record.impact?.digest : record?.target;
  if (next === tagDigest) return [];
  if (!next || next === lock.digest)
    return record?.waitingFor ? [`The poller keeps the spec's digest for now, since ${whyWaiting(record)}.`] : [];
  const at = (digest: string): string => formatReference({ ...lock.follow, tag: null, digest });
  return [
    `The poller's next target is ${next}, and not the tag's digest. To see that change, run: catalog-poller diff ${at(lock.digest)} ${at(next)}`,
  ];
}
