import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { isRecord } from '../../base/json.ts';
import { MINUTE } from '../../base/time.ts';
import { isClusterCatalog } from '../../domain/olm/catalog.ts';
import { pollField } from '../../domain/olm/owners.ts';
import type { PolicyReading } from '../../reconcile/catalog-state.ts';
import { type Edit, type EditableCatalog, ifCatalogSource, imageToEdit, unlessForced, updateStrategy } from './edit.ts';

const INTERVAL = 'catalog-poller/interval';

/** What adopt and lock save of OLM's poll. */
export const savedPoll = z
  .object({
    /**
     * A CatalogSource saves `updateStrategy`, and a ClusterCatalog saves `pollIntervalMinutes`. A null means that the
     * key was absent.
     */
    updateStrategy: updateStrategy.nullish(),
    pollIntervalMinutes: z.number().int().positive().nullish(),
    /** The value of the annotation `catalog-poller/interval`, if the command had to add that annotation. */
    addedInterval: z.string().optional(),
  })
  .refine((saved) => saved.updateStrategy !== undefined || saved.pollIntervalMinutes !== undefined);

type SavedPoll = z.infer<typeof savedPoll>;
type PartOfEdit = Omit<Edit, 'result'>;

type Poll = z.infer<typeof updateStrategy> | number;

export function pollIn(catalog: EditableCatalog): Poll | null {
  return (
    (isClusterCatalog(catalog) ? catalog.spec.source.image?.pollIntervalMinutes : catalog.spec.updateStrategy) ?? null
  );
}

export function savedPollOf(catalog: EditableCatalog, saved: SavedPoll | undefined): Poll | null {
  return (isClusterCatalog(catalog) ? saved?.pollIntervalMinutes : saved?.updateStrategy) ?? null;
}

/** Turns OLM's poll off. If OLM's interval was shorter than the poller's default, an annotation keeps that interval. */
export function removePoll(
  catalog: EditableCatalog,
  policy: PolicyReading,
  earlier: SavedPoll | undefined,
): PartOfEdit & { saved: SavedPoll } {
  const strategy = pollIn(catalog);
  const ms = policy.of(catalog).intervalMs;
  const without = policy.of(withoutPoll(catalog)).intervalMs;
  const interval = ms === without ? undefined : ms % MINUTE === 0 ? `${ms / MINUTE}m` : `${ms / 1000}s`;
  return {
    // Remove the whole key, because an empty updateStrategy crashes OLM's catalog operator.
    ...(strategy && { spec: { poll: null } }),
    annotations: interval ? { [INTERVAL]: interval } : {},
    saved: {
      [isClusterCatalog(catalog) ? 'pollIntervalMinutes' : 'updateStrategy']: strategy ?? savedPollOf(catalog, earlier),
      addedInterval: interval ?? earlier?.addedInterval,
    },
    warnings: [],
  };
}

export function withoutPoll(catalog: EditableCatalog, image = imageToEdit(catalog)): EditableCatalog {
  return isClusterCatalog(catalog)
    ? { ...catalog, spec: { ...catalog.spec, source: { image: { ref: image } } } }
    : { ...catalog, spec: { ...catalog.spec, image, updateStrategy: null } };
}

/** Undoes `removePoll`. */
export function restorePoll(
  catalog: EditableCatalog,
  saved: SavedPoll,
  { since, wayOut, force }: { since: 'adopted' | 'locked'; wayOut: string; force: boolean },
): PartOfEdit {
  const strategy = pollIn(catalog);
  const warnings: string[] = [];
  // Don't restore an updateStrategy that has no registryPoll, because it crashes OLM's catalog operator.
  const had = savedPollOf(catalog, saved);
  const wanted = typeof had === 'number' || had?.registryPoll ? had : null;
  if (had && !wanted) warnings.push('The empty updateStrategy is not restored, because it crashes OLM.');
  const differs = !isDeepStrictEqual(strategy, wanted);
  if (strategy && differs) warnings.push(unlessForced(force, changedSince(pollField(catalog.metadata), since), wayOut));
  const interval = saved.addedInterval && catalog.metadata.annotations[INTERVAL];
  const ours = interval && interval === saved.addedInterval;
  if (interval && !ours) warnings.push(`${changedSince(`The annotation ${INTERVAL}`, since)}, so it stays.`);
  if (wanted)
    warnings.push(
      ...ifCatalogSource(
        catalog,
        "OLM's own poll pulls the tag, whatever a hold or a gate says, and may be due at once.",
      ),
    );
  return {
    ...(differs && { spec: { poll: replacing(strategy, wanted) } }),
    annotations: ours ? { [INTERVAL]: null } : {},
    warnings,
  };
}

export function changedSince(what: string, since: 'adopted' | 'locked'): string {
  return `${what} was changed since the catalog was ${since}`;
}

/** Returns the merge patch that turns `present` into exactly `wanted`, with a null for each key to remove. */
function replacing(present: unknown, wanted: unknown): unknown {
  if (!isRecord(present) || !isRecord(wanted)) return wanted ?? null;
  return Object.fromEntries(
    Object.keys({ ...present, ...wanted }).map((key) => [key, replacing(present[key], wanted[key])]),
  );
}
