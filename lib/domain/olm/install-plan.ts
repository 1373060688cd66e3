import * as z from 'zod';
import { count, list, part, text } from './lenient.ts';
import { conditions, object, reference } from './object-parts.ts';

const step = z.object({
  status: text,
  resource: part({ kind: text, name: text, sourceName: text, sourceNamespace: text }),
});

export const installPlan = object('InstallPlan', {
  spec: part({ approved: z.boolean().nullish(), generation: count, clusterServiceVersionNames: list(text) }),
  status: part({
    phase: text,
    message: text,
    conditions,
    plan: list(step),
    startTime: text,
    bundleLookups: list(
      z.object({ identifier: text, path: text, replaces: text, catalogSourceRef: reference, conditions }),
    ),
  }),
});

export type InstallPlan = z.infer<typeof installPlan>;

/** A CSV that an InstallPlan would install. A field is empty if the plan doesn't give its value. */
export interface PlannedCsv {
  name: string;
  /** The catalog that the CSV comes from, as `namespace/name`. */
  catalog: string;
  replaces: string;
}

/**
 * Lists the CSVs that a plan would install. A bundle that has an image is described in `bundleLookups`. A bundle that
 * the catalog serves inline appears only in the plan's steps.
 */
export function plannedCsvs({ spec, status }: InstallPlan): PlannedCsv[] {
  const names = new Set([...spec.clusterServiceVersionNames, ...status.bundleLookups.map((one) => one.identifier)]);
  return [...names].filter(Boolean).map((name) => {
    const lookup = status.bundleLookups.find(({ identifier }) => identifier === name);
    const own = status.plan.find(({ resource }) => resource.kind === 'ClusterServiceVersion' && resource.name === name);
    const source = lookup?.catalogSourceRef.name || own?.resource.sourceName;
    const home = lookup?.catalogSourceRef.namespace || own?.resource.sourceNamespace;
    return { name, catalog: source && home ? `${home}/${source}` : '', replaces: lookup?.replaces ?? '' };
  });
}

export function isUnapproved({ metadata, spec, status }: InstallPlan): boolean {
  return status.phase === 'RequiresApproval' && !spec.approved && !metadata.deletionTimestamp;
}
