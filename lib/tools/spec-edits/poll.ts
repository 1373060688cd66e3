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
    /** One of these two, by the catalog's kind. Null stands for a key that was absent. */
    updateStrategy: updateStrategy.nullish(),
    pollIntervalMinutes: z.number().int().positive().nullish(),
    /** The annotation that was added, if one had to be. */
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

/** Turns OLM's poll off, and keeps its interval if that is shorter than the default. */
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
    // The whole key goes: an empty updateStrategy crashes OLM's catalog operator.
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
  // An updateStrategy with no registryPoll crashes OLM's catalog operator, so that one thing is not put back.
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

/** The merge patch that leaves exactly `wanted`. */
function replacing(present: unknown, wanted: unknown): unknown {
  if (!isRecord(present) || !isRecord(wanted)) return wanted ?? null;
  return Object.fromEntries(
    Object.keys({ ...present, ...wanted }).map((key) => [key, replacing(present[key], wanted[key])]),
  );
}
