import type { CatalogKind } from '../olm/catalog.ts';
import { catalogsOf } from './extensions.ts';
import type { DiagnosedCause } from './finding.ts';
import type { AnyObject } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export interface Focus {
  /** Empty means all namespaces. */
  namespaces: string[];
  /** The name of a catalog, Subscription, ClusterExtension, package or CSV. */
  name?: string | undefined;
  kind?: CatalogKind | 'ClusterExtension' | undefined;
}

type Test = (cause: DiagnosedCause) => boolean;

/** Returns a test of whether a cause concerns what the user asked about. Returns null if no object has the name. */
export function concerning(snapshot: ObjectSnapshot, focus: Focus): Test | null {
  const { kind } = focus;
  const v0 = kind && kind !== 'CatalogSource' ? null : concerningV0(snapshot, focus);
  const v1 = kind === 'CatalogSource' ? null : concerningV1(snapshot, focus);
  return v0 || v1 ? (cause) => (cause.extensions ? v1 : v0)?.(cause) ?? false : null;
}

/**
 * An extension counts as being in the namespace that it installs into. Asking about an extension includes the catalogs
 * that it selects.
 */
function concerningV1(snapshot: ObjectSnapshot, { namespaces, name, kind }: Focus): Test | null {
  if (name === undefined && namespaces.length === 0) return () => true;
  const isNamed = ({ metadata }: AnyObject): boolean => metadata.name === name;
  const named =
    kind === 'ClusterExtension' || namespaces.length > 0 ? [] : snapshot.all('ClusterCatalog').filter(isNamed);
  const here = snapshot
    .all('ClusterExtension')
    .filter(({ spec }) => namespaces.length === 0 || namespaces.includes(spec.namespace));
  const asked = here.filter(
    (one) =>
      kind !== 'ClusterCatalog' &&
      (name === undefined || isNamed(one) || (!kind && one.spec.source.catalog.packageName === name)),
  );
  if (named.length + asked.length === 0) return null;
  const drawing = here.filter((one) => catalogsOf(snapshot, one).some((catalog) => named.includes(catalog)));
  const extensions = new Set([...asked, ...drawing].map(({ metadata }) => metadata.name));
  const catalogs = new Set(
    [...named, ...asked.flatMap((one) => catalogsOf(snapshot, one))].map(({ metadata }) => metadata.name),
  );
  return (cause) =>
    (cause.object.kind === 'ClusterCatalog' && catalogs.has(cause.object.name)) ||
    (cause.extensions ?? []).some((one) => extensions.has(one));
}

function concerningV0(snapshot: ObjectSnapshot, { namespaces, name }: Focus): Test | null {
  const inScope = (namespace: string): boolean => namespaces.length === 0 || namespaces.includes(namespace);
  // A manifest with no namespace may be applied to any namespace, so it is always in scope.
  const isHere = ({ object: { kind, namespace, name } }: DiagnosedCause): boolean =>
    kind === 'Namespace' ? inScope(name) : inScope(namespace) || (!namespace && kind !== 'CustomResourceDefinition');
  if (name === undefined) return (cause) => isHere(cause) || cause.blocks.some(inScope);

  const isNamed = ({ metadata }: AnyObject): boolean => metadata.name === name && inScope(metadata.namespace);
  const subscriptions = snapshot
    .all('Subscription')
    .filter(
      ({ metadata, spec }) => inScope(metadata.namespace) && [metadata.name, spec.name, spec.source].includes(name),
    );
  const installs = [
    ...subscriptions.map(({ metadata, status }) => ({ namespace: metadata.namespace, csv: status.currentCSV })),
    ...snapshot
      .all('ClusterServiceVersion')
      .filter(isNamed)
      .map(({ metadata }) => ({ namespace: metadata.namespace, csv: name })),
  ];
  if (installs.length === 0 && !snapshot.all('CatalogSource').some(isNamed)) return null;

  return (cause) =>
    (cause.object.name === name && isHere(cause)) ||
    installs.some(
      ({ namespace, csv }) =>
        (cause.blocks.includes(namespace) && (cause.csv ?? csv) === csv) ||
        (cause.object.namespace === namespace && cause.object.name === csv),
    );
}
