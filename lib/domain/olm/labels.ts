/** The catalog's Service selects pods by this label. Its value is empty on a pod that must get no traffic. */
export const SERVING_LABEL = 'olm.catalogSource';
/** On OLM's own update pod, this label holds the catalog's name. OLM empties the label when it promotes the pod. */
export const OLM_UPDATE_LABEL = 'catalogsource.operators.coreos.com/update';
/** OLM's caches hold only the objects that have this label. */
export const MANAGED_LABEL = 'olm.managed';
/** OLM keeps a pod only if this label holds the hash of the pod that OLM itself would create. */
export const HASH_LABEL = 'olm.pod-spec-hash';
/** On a bundle's unpack Job, this label names the ConfigMap that the Job fills. */
export const UNPACK_REF_LABEL = 'operatorframework.io/bundle-unpack-ref';

export const ROLE_LABEL = 'catalog-poller/role';
/** Names the catalog on a pod that the poller started, because the serving label is empty until the pod is promoted. */
export const CATALOG_LABEL = 'catalog-poller/catalog';
/** A pod's role in a roll. A `proving` pod is a candidate for an image that the spec doesn't name yet. */
export type Role = 'candidate' | 'proving' | 'promoted' | 'retiring';

/** Annotations that let any poller continue a roll. The annotations stay on the pod, to record who started the roll. */
export const ROLL = {
  /** Identifies the content that the pod was started for. */
  content: 'catalog-poller/roll-target',
  /** The digest that the pod was started for. */
  digest: 'catalog-poller/roll-digest',
  attempt: 'catalog-poller/roll-attempt',
  /** The UID of the pod to replace. */
  replaces: 'catalog-poller/roll-replaces',
  /** The CatalogSource's generation when the roll began. */
  generation: 'catalog-poller/roll-generation',
  /** Why the roll was started, and by whom, as JSON. */
  cause: 'catalog-poller/roll-cause',
  /** When the pod took its present role. */
  since: 'catalog-poller/roll-since',
} as const;

/** The annotation in which a command records the change that it wants. */
export const REQUEST = 'catalog-poller/request';

export const NAMESPACE_NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** The label that OLM puts on a copied CSV. */
export const COPIED_FROM = 'olm.copiedFrom';
/** The annotation that names the namespace of the original CSV. The original has this annotation too. */
export const OPERATOR_NAMESPACE = 'olm.operatorNamespace';

interface Marks {
  namespace: string;
  /** Whether the CSV has the label COPIED_FROM. */
  labelled: boolean;
  /** The value of the annotation OPERATOR_NAMESPACE. */
  home: string | undefined;
  /** The CSV's `status.reason`. */
  reason: string | null | undefined;
}

/** By OLM's own test, any one of three marks makes a ClusterServiceVersion a copy. */
export function isMarkedAsCopy({ namespace, labelled, home = namespace, reason }: Marks): boolean {
  return labelled || home !== namespace || reason === 'Copied';
}
