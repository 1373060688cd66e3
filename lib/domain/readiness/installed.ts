import { propertiesIn } from '../catalog/annotated.ts';
import { type Ceiling, ceilingOf } from '../catalog/max-openshift.ts';
import { MAX_OPENSHIFT, type Traits, traitsOf } from '../catalog/traits.ts';
import type { Operator } from '../health/operator.ts';
import type { ResolverCsv } from '../resolution/objects.ts';

/** A CSV or a bundle that is on the cluster. */
export interface InstalledRelease {
  name: string;
  ceiling: Ceiling;
  /** The name of the CSV that it replaces. */
  replaces?: ResolverCsv['replaces'];
}

export function installedCsv({
  metadata: { name },
  hasBrokenProperties,
  offer,
  replaces,
}: ResolverCsv): InstalledRelease {
  const fault = "its annotation operatorframework.io/properties doesn't parse";
  return { name, replaces, ceiling: hasBrokenProperties ? { kind: 'invalid', fault } : ceilingOf(offer) };
}

/**
 * Describes a bundle that OLM v1 has installed. `annotation` is the `olm.properties` annotation that OLM v1 keeps with
 * it.
 */
export function installedBundle(name: string, annotation: string | undefined): InstalledRelease {
  const properties = annotation === undefined ? [] : propertiesIn(annotation);
  const fault = "its annotation olm.properties doesn't parse";
  return { name, ceiling: properties ? extensionCeilingOf(traitsOf(properties)) : { kind: 'invalid', fault } };
}

/**
 * Reads a bundle's maxOpenShiftVersion as OLM v1 does. cluster-olm-operator is stricter than OLM v0, and refuses
 * `v4.20`, `4.20.0` and `5`.
 */
export function extensionCeilingOf(traits: Traits): Ceiling {
  const ceiling = ceilingOf(traits);
  const [, json = ''] = traits.properties?.find(([type]) => type === MAX_OPENSHIFT) ?? [];
  if (ceiling.kind !== 'max' || /^"? *\d+\.\d+ *"?$/.test(json)) return ceiling;
  return { kind: 'invalid', fault: `its ${MAX_OPENSHIFT} is ${json}, and OLM v1 takes only MAJOR.MINOR` };
}

/**
 * Picks a Subscription's CSVs from `csvs`, which are those of its namespace. During an upgrade there are two, and
 * either can block the cluster's upgrade.
 */
export function csvsOfSubscription({ planning, installed }: Operator, csvs: ResolverCsv[]): ResolverCsv[] {
  const names = [planning?.installedCSV, planning?.currentCSV, installed?.name];
  const named = csvs.filter(({ metadata }) => names.includes(metadata.name));
  return csvs.filter((csv) => named.some((one) => one === csv || one.replaces === csv.metadata.name));
}
