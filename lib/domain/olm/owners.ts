import { oneLine, quoted } from '../../base/text.ts';
import { type AnyCatalog, imageField } from './catalog.ts';

/** A controller or tool that would undo a change to the catalog's spec. */
export interface Owner {
  reason: string;
  /**
   * True for a GitOps tool. Such a tool can be paused or set to ignore the field, so the user may override our refusal.
   */
  gitOps: boolean;
  tool?: string;
}

export const IMAGE_TEMPLATE = 'olm.catalogImageTemplate';
const MARKER = 'operatorframework.io/managed-by';
const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const INSTANCE = 'app.kubernetes.io/instance';
/**
 * cluster-olm-operator's field manager for a default ClusterCatalog is this prefix and the catalog's name. That
 * operator sets no label that we could use instead.
 */
const OPENSHIFT_MANAGER = 'CatalogdClusterCatalog';

const TOOLS = [
  {
    tool: 'Argo CD',
    labels: ['argocd.argoproj.io/instance'],
    managers: ['argocd-controller', 'argocd-application-controller'],
  },
  {
    tool: 'Flux',
    labels: ['kustomize.toolkit.fluxcd.io/name', 'helm.toolkit.fluxcd.io/name'],
    managers: ['kustomize-controller', 'helm-controller'],
  },
];

type Marked = {
  metadata: Pick<AnyCatalog['metadata'], 'namespace' | 'name' | 'annotations' | 'labels'> & {
    managedFields?: { manager?: string | null | undefined }[] | null | undefined;
  };
};

export function pollField({ namespace }: { namespace: string }): string {
  return namespace ? 'spec.updateStrategy' : 'spec.source.image.pollIntervalMinutes';
}

export function ownerOf(catalog: Marked, field: 'image' | 'poll'): Owner | null {
  const { namespace, name, annotations, labels, managedFields } = catalog.metadata;
  if (namespace === 'openshift-marketplace' && annotations[MARKER] === 'marketplace-operator') {
    const reason = `The catalog is one of OpenShift's default catalogs (annotation ${MARKER}), whose spec the marketplace operator restores at once. Disable the catalog in the OperatorHub "cluster" and create your own in its place, or use hold.`;
    return { reason, gitOps: false };
  }
  const applier = !namespace && managedFields?.find(({ manager }) => manager?.startsWith(OPENSHIFT_MANAGER))?.manager;
  if (applier) {
    const reason = `The catalog is one of OpenShift's default catalogs (field manager ${oneLine(applier, 128)}), whose ref, poll interval and priority cluster-olm-operator restores at once. A roll needs no change to the spec, so annotate the catalog with catalog-poller/mode=roll, or give it that mode in the config file. To lock or pin, create your own ClusterCatalog with a higher priority.`;
    return { reason, gitOps: false };
  }
  if (namespace && field === 'image' && annotations[IMAGE_TEMPLATE]) {
    const reason = `OLM rewrites spec.image from the annotation ${IMAGE_TEMPLATE} at once. Note the annotation's value, remove the annotation, and try again.`;
    return { reason, gitOps: false };
  }

  const managed = (tool: string, evidence: string): Owner => ({
    reason: `${tool} manages it (${evidence}), and would restore ${(field === 'image' ? imageField : pollField)(catalog.metadata)}`,
    gitOps: true,
    tool,
  });
  // Check the name too, because a copy of an object that Argo CD tracks keeps an annotation that names the original.
  if (annotations[TRACKING_ID]?.endsWith(`/${name}`)) return managed('Argo CD', `annotation ${TRACKING_ID}`);
  for (const { tool, labels: marks, managers } of TOOLS) {
    const label = marks.find((key) => labels[key]);
    if (label) return managed(tool, `label ${label}`);
    const manager = managers.find((known) => managedFields?.some(({ manager }) => manager === known));
    if (manager) return managed(tool, `field manager ${manager}`);
  }
  return null;
}

/**
 * Warns if the catalog has the instance label. Argo CD may track an object by this label alone, but Helm charts set it
 * too, so it doesn't prove that a tool would undo a change.
 */
export function possibleOwner({ metadata: { labels } }: AnyCatalog): string[] {
  const instance = labels[INSTANCE];
  if (!instance) return [];
  return [
    `The catalog has the label ${INSTANCE}=${quoted(instance)}. If Argo CD or Helm deploys the catalog, make the change there too.`,
  ];
}

/** Returns the field manager that last wrote the catalog's image. */
export function imageManagerOf({ metadata }: AnyCatalog): string | null {
  const manager = metadata.managedFields?.findLast(
    ({ fieldsV1 }) => fieldsV1?.['f:spec']?.['f:image'] ?? fieldsV1?.['f:spec']?.['f:source']?.['f:image']?.['f:ref'],
  )?.manager;
  return manager ? oneLine(manager, 128) : null;
}
