import { firstFew } from '../../../base/lists.ts';
import { type ExtensionFailure, failureOf, NO_BUNDLES } from '../extension-failures.ts';
import {
  cannotChange,
  catalogsOf,
  isAvailable,
  NAME_LABEL,
  type ProgressTrouble,
  progressTroubleOf,
  unreadCatalog,
} from '../extensions.ts';
import { type DiagnosedCause, objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { conditionOf, type Of } from '../objects.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

type Extension = Of<'ClusterExtension'>;

/**
 * The names of the ClusterCatalogs that cause the extension's failure. The failure is then reported on those catalogs,
 * and not on the extension.
 */
export function catalogsBlamed(snapshot: ObjectSnapshot, extension: Extension): string[] {
  const trouble = progressTroubleOf(extension);
  if (!trouble) return [];
  const unread = snapshot.all('ClusterCatalog').filter(({ metadata }) => metadata.name === unreadCatalog(trouble));
  const selected = NO_BUNDLES.test(trouble.message) ? catalogsOf(snapshot, extension) : [];
  return [...unread, ...(selected.some(isAvailable) ? [] : selected)].map(({ metadata }) => metadata.name);
}

/**
 * Explains an extension whose selector matches no ClusterCatalog. Files may leave a catalog out, so for files the
 * message adds "in these files".
 */
function nothingSelected(snapshot: ObjectSnapshot, extension: Extension): ExtensionFailure | undefined {
  const names = snapshot.all('ClusterCatalog').map(({ metadata }) => metadata.name);
  const sure = snapshot.covers('ClusterCatalog', '');
  if (catalogsOf(snapshot, extension).length > 0 || !(sure || names.length > 0)) return undefined;
  const shared = { code: 'no-catalog-selected', stage: 'catalog' as const };
  if (names.length === 0)
    return {
      ...shared,
      because: 'there is no ClusterCatalog',
      remedy: 'Create a ClusterCatalog that offers the package.',
    };
  return {
    ...shared,
    because: `its selector matches no ClusterCatalog${sure ? '' : ' in these files'}`,
    remedy: `Make spec.source.catalog.selector match the labels of one of ${firstFew(names)}. Each ClusterCatalog has its name in the label ${NAME_LABEL}.`,
  };
}

/**
 * Evidence on each selected catalog that is Unavailable or can't unpack its image. Such a catalog may have the bundle
 * that the extension lacks.
 */
function passedOver(snapshot: ObjectSnapshot, extension: Extension): string[] {
  return catalogsOf(snapshot, extension).flatMap((catalog) => {
    if (!isAvailable(catalog)) return quoteObject(catalog, 'it is Unavailable, and so is left out');
    return progressTroubleOf(catalog)
      ? quoteObject(catalog, "it can't unpack its image, so its content may be old")
      : [];
  });
}

function causeOf(
  extension: Extension,
  failure: ExtensionFailure,
  verb: string,
): Omit<DiagnosedCause, 'severity' | 'evidence'> {
  const { code, stage, because, remedy } = failure;
  const { name, version } = extension.status.install.bundle;
  const stays = name && conditionOf(extension, 'Installed') ? ` Version ${version || name} stays installed.` : '';
  const message = `The ClusterExtension ${verb}, because ${because}.${stays}`;
  return {
    code,
    stage,
    object: objectNameOf(extension),
    blocks: [],
    extensions: [extension.metadata.name],
    message,
    clause: because,
    remedy,
  };
}

function failed(snapshot: ObjectSnapshot, extension: Extension, trouble: ProgressTrouble): DiagnosedCause[] {
  const unresolved = NO_BUNDLES.test(trouble.message);
  const failure = (unresolved && nothingSelected(snapshot, extension)) || failureOf(extension, trouble, snapshot.aim);
  if (!failure || catalogsBlamed(snapshot, extension).length > 0) return [];
  return [
    {
      ...causeOf(extension, failure, cannotChange(extension)),
      severity: mayPass(snapshot, extension, trouble, failure) ? 'warning' : 'error',
      evidence: [
        quoteObject(extension, trouble.reason, trouble.message),
        ...(unresolved ? passedOver(snapshot, extension) : []),
      ],
    },
  ];
}

/**
 * Whether the failure is new, and may clear by itself. Objects that are applied together arrive in any order, so a new
 * extension may lack its catalog or its rights for a moment.
 */
function mayPass(
  snapshot: ObjectSnapshot,
  { metadata }: Extension,
  trouble: ProgressTrouble,
  { passing }: ExtensionFailure,
): boolean {
  return !trouble.final && snapshot.isBrief(passing ? trouble.since : metadata.creationTimestamp);
}

/**
 * Warns of an installed extension that selects no catalog. operator-controller keeps the installed version and says
 * Succeeded, so the status hides the fault.
 */
function adrift(snapshot: ObjectSnapshot, extension: Extension): DiagnosedCause[] {
  const unknown = conditionOf(extension, 'Deprecated', 'Unknown');
  const failure = (unknown || snapshot.covers('ClusterCatalog', '')) && nothingSelected(snapshot, extension);
  if (!failure || !conditionOf(extension, 'Installed')) return [];
  const evidence = unknown ? [quoteObject(extension, unknown.message)] : [];
  return [{ ...causeOf(extension, failure, 'gets no upgrades'), severity: 'warning', evidence }];
}

export const failingExtensions: Rule = (snapshot) =>
  snapshot.all('ClusterExtension').flatMap((extension) => {
    const trouble = progressTroubleOf(extension);
    return trouble ? failed(snapshot, extension, trouble) : adrift(snapshot, extension);
  });
