import { existsSync } from 'node:fs';
import { imagePathOf, withoutTransport } from '../../adapters/content/layout/source.ts';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { parseReference, type Reference, withoutUserInfo } from '../../domain/image/reference.ts';
import { type AnyCatalog, type CatalogKind, isClusterCatalog } from '../../domain/olm/catalog.ts';
import type { Subject } from '../../domain/record/records.ts';
import type { Selection } from '../../reconcile/scope.ts';

const KINDS = new Map<string, CatalogKind>([
  ['clustercatalog', 'ClusterCatalog'],
  ['catalogsource', 'CatalogSource'],
]);

/**
 * Parses the argument that names a catalog. The argument may be a bare name, `namespace/name` as our own output prints
 * it, or `kind/name` as kubectl prints it.
 */
export function select(argument: string | undefined, namespace: string | undefined): Selection {
  const [first, second, ...rest] = argument?.split('/') ?? [];
  if (second === undefined) return { namespace, name: first };
  const kind = KINDS.get(
    first?.toLowerCase().replace(/s?(\.(olm\.operatorframework\.io|operators\.coreos\.com))?$/, '') ?? '',
  );
  if (kind === 'ClusterCatalog' && namespace && namespace !== first)
    throw new PollerError('usage', 'A ClusterCatalog is in no namespace. Leave out -n.');
  if (kind && second && rest.length === 0 && (kind === 'CatalogSource' || !namespace))
    return { namespace, name: second, kind };
  if (!first || !second || rest.length > 0 || (namespace ?? first) !== first) {
    throw new PollerError(
      'usage',
      `${quoted(argument ?? '')} is not a valid way to name a catalog here. Write NAME, NAMESPACE/NAME or clustercatalog/NAME. If you also pass -n, it must name the same namespace.`,
    );
  }
  return { namespace: first, name: second };
}

/** Returns the package if the argument is written `operator/PACKAGE`, and otherwise null. */
export function operatorArgument(argument: string | undefined): string | null {
  const name = /^operator\/(.*)$/s.exec(argument ?? '')?.[1];
  if (name === undefined) return null;
  if (/^[^\s/]+$/.test(name)) return name;
  throw new PollerError('usage', `Write ${quoted(argument ?? '')} as operator/PACKAGE. Name a namespace with -n.`);
}

export function kindOf(catalog: AnyCatalog): CatalogKind {
  return isClusterCatalog(catalog) ? 'ClusterCatalog' : 'CatalogSource';
}

export function labelOf({ cluster, namespace, name }: Omit<Subject, 'kind'>, severalClusters: boolean): string {
  return `${severalClusters ? `${cluster} ` : ''}${namespace ? `${namespace}/` : ''}${name}`;
}

export function where({ namespace, kind }: Selection): string {
  if (kind === 'ClusterCatalog') return 'the ClusterCatalogs';
  return namespace ? `namespace ${namespace}` : 'any namespace';
}

export function noSuchCatalog(selection: Selection): PollerError {
  const message = `There is no catalog ${quoted(selection.name ?? '')} in ${where(selection)}. Run \`catalog-poller status\` to list the catalogs.`;
  return new PollerError('not-found', message);
}

/**
 * Returns the argument as a path if that exists, and otherwise as an image reference. An image must name its registry,
 * or a mistyped path would be looked up on Docker Hub.
 */
export function pathOrImage(argument: string): string | Reference {
  if (imagePathOf(argument)) return argument;
  const path = withoutTransport(argument);
  if (path !== argument) {
    const message = `There is no layout or archive ${quoted(withoutUserInfo(path))}. Correct the path. For an image in a registry, leave out the prefix.`;
    throw new PollerError('usage', message);
  }
  const [first = '', ...rest] = argument.split('/');
  const isHost = first === 'localhost' || (/^[\w[]/.test(first) && /[.:]/.test(first));
  if (isHost && rest.length > 0 && !argument.includes('\\') && !existsSync(first)) return parseReference(argument);
  throw new PollerError(
    'usage',
    `There is no file or directory ${quoted(withoutUserInfo(argument))}. Correct the path, or write an image with its registry, as in docker.io/team/index:v1.`,
  );
}
