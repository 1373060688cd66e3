import * as z from 'zod';
import { propertiesIn } from '../catalog/annotated.ts';
import { type Property, textField, traitsOf } from '../catalog/traits.ts';
import { type ClusterServiceVersion, clusterServiceVersion } from '../olm/cluster-service-version.ts';
import { COPIED_FROM, isMarkedAsCopy, OPERATOR_NAMESPACE } from '../olm/labels.ts';
import { count, part, text } from '../olm/lenient.ts';
import { writtenCatalogSource } from '../olm/written-catalogs.ts';
import type { Offer } from './offer.ts';

const PROPERTIES = 'operatorframework.io/properties';

/** The part of a CSV that OLM's resolver reads. Each CSV is reduced as it is parsed, since one can be a megabyte. */
export const resolverCsv = clusterServiceVersion.transform((csv, context) => {
  const { namespace, name, labels, annotations } = csv.metadata;
  const { customresourcedefinitions: crds, apiservicedefinitions: services, replaces } = csv.spec;
  if (!crds || !services) {
    const path = ['spec', crds ? 'apiservicedefinitions' : 'customresourcedefinitions'];
    context.issues.push({ code: 'custom', input: null, path });
    return z.NEVER;
  }
  const { phase, reason, conditions } = csv.status;
  const home = annotations[OPERATOR_NAMESPACE] || namespace;
  const stated = propertiesIn(annotations[PROPERTIES] ?? '', 'properties');
  return {
    metadata: { namespace, name },
    isCopy: isMarkedAsCopy({ namespace, labelled: COPIED_FROM in labels, home, reason }),
    replaces,
    phase,
    /**
     * Whether the install has ever failed. OLM retries a failed install again and again, so the current phase alone
     * seldom shows that.
     */
    hasFailed: [phase, ...conditions.map((condition) => condition.phase)].includes('Failed'),
    /** Whether the properties annotation doesn't parse. On OpenShift, that alone blocks the cluster's upgrade. */
    hasBrokenProperties: PROPERTIES in annotations && !stated,
    offer: offerOf(csv, stated, crds, services),
  };
});

/** A CatalogSource in which the fields that resolution reads are well formed. */
export const resolverCatalogSource = writtenCatalogSource.extend({
  spec: part({ priority: count, image: text, grpcPodConfig: part({ extractContent: part({ catalogDir: text }) }) }),
});

export type ResolverCsv = z.infer<typeof resolverCsv>;
export type ResolverCatalogSource = z.infer<typeof resolverCatalogSource>;
type Apis = NonNullable<ClusterServiceVersion['spec']['customresourcedefinitions']>;

/**
 * Describes an installed CSV to the resolver. OLM copies a bundle's properties onto its CSV. For a CSV that was applied
 * by hand, OLM uses the APIs in the spec.
 */
function offerOf(
  { metadata: { name }, spec }: ClusterServiceVersion,
  stated: Property[] | undefined,
  crds: Apis,
  services: Apis,
): Offer {
  const fromSpec = (type: string, side: 'owned' | 'required'): { type: string; value: unknown }[] =>
    [...crds[side].map((crd) => ({ ...crd, group: crd.name.replace(/^[^.]*\./, '') })), ...services[side]].map(
      ({ group, version, kind }) => ({ type, value: { group, version, kind } }),
    );
  const properties = stated ?? [...fromSpec('olm.gvk', 'owned'), ...fromSpec('olm.gvk.required', 'required')];
  return {
    name,
    // OLM reads a missing version as zero, which an open skipRange includes.
    version: spec.version || '0.0.0',
    package: textField(properties.findLast(({ type }) => type === 'olm.package')?.value, 'packageName'),
    catalog: null,
    channel: '',
    ...traitsOf(properties),
    manifest: {
      kind: 'ClusterServiceVersion',
      spec: { install: spec.install, webhookdefinitions: spec.webhookdefinitions },
    },
  };
}
