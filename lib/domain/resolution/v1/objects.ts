import type * as z from 'zod';
import type { ClusterExtension } from '../../olm/cluster-extension.ts';
import { count, part, text } from '../../olm/lenient.ts';
import { type LabelSelector, selects as matches } from '../../olm/selector.ts';
import { writtenClusterCatalog } from '../../olm/written-catalogs.ts';
import type { Subscriber } from '../tenant.ts';

/** A ClusterCatalog in which the fields that resolution reads are well formed. */
export const resolverClusterCatalog = writtenClusterCatalog.extend({
  spec: part({ priority: count, availabilityMode: text, source: part({ image: part({ ref: text }) }) }),
});

type ResolverClusterCatalog = z.infer<typeof resolverClusterCatalog>;

export interface V1Objects {
  extensions: ClusterExtension[];
  catalogs: ResolverClusterCatalog[];
}

/** A ClusterExtension, as the resolver sees it. `channel` has all its channels, joined by commas. */
export interface Extension extends Pick<Subscriber, 'name' | 'package' | 'channel' | 'installed'> {
  channels: string[];
  range: string;
  selfCertified: boolean;
  /** The release of the installed bundle. Only an OLM that ranks by the `release` property reports one. */
  release: string;
  /** The catalogs that it selects and that have content. */
  catalogs: { name: string; priority: number }[];
  /** Why OLM won't upgrade this ClusterExtension for now, whatever the catalogs offer. */
  stall: string | null;
}

/** Returns the ClusterExtensions that select the ClusterCatalog. That catalog is assumed to be serving. */
export function extensionsOf(catalog: string, { extensions, catalogs }: V1Objects): Extension[] {
  const available = catalogs.filter(({ spec }) => spec.availabilityMode !== 'Unavailable');
  return extensions.flatMap(({ metadata: { name, deletionTimestamp }, spec, status }): Extension | [] => {
    const wanted = spec.source.catalog;
    const selected = available.filter((one) => selects(wanted.selector, one));
    if (deletionTimestamp || !wanted.packageName || !selected.some((one) => one.metadata.name === catalog)) return [];
    const down = selected.filter((one) => one.metadata.name !== catalog && isDown(one));
    const { release, ...bundle } = status.install.bundle;
    return {
      name,
      package: wanted.packageName,
      channel: wanted.channels.join(','),
      channels: wanted.channels,
      range: wanted.version,
      selfCertified: wanted.upgradeConstraintPolicy === 'SelfCertified',
      release,
      installed: bundle.name ? { ...bundle, package: wanted.packageName, catalog: null, channel: '' } : null,
      catalogs: selected
        .filter((one) => !down.includes(one))
        .map((one) => ({ name: one.metadata.name, priority: one.spec.priority ?? 0 })),
      stall: down[0] ? `it selects ClusterCatalog ${down[0].metadata.name}, which is not serving` : null,
    };
  });
}

/** Returns the name of another catalog whose spec names a digest that catalogd is still unpacking, if there is one. */
export function changingBeside(catalog: string, { catalogs }: V1Objects): string | undefined {
  return catalogs.find(({ metadata, spec, status }) => {
    const [named, served] = [spec.source, status.resolvedSource].map(({ image }) => image.ref.split('@')[1]);
    const failing = status.conditions.some(({ type, reason }) => type === 'Progressing' && reason !== 'Succeeded');
    return metadata.name !== catalog && named && served && named !== served && !failing;
  })?.metadata.name;
}

/** Whether a catalog is not serving. A manifest from a file has no conditions, and is assumed to be serving. */
function isDown({ status: { conditions } }: ResolverClusterCatalog): boolean {
  return conditions.length > 0 && !conditions.some(({ type, status }) => type === 'Serving' && status === 'True');
}

function selects(wanted: LabelSelector, { metadata }: ResolverClusterCatalog): boolean {
  // catalogd adds this label, so a manifest lacks it.
  return matches(wanted, { 'olm.operatorframework.io/metadata.name': metadata.name, ...metadata.labels });
}
