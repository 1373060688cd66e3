/** The catalog's Service selects on this. It is empty on a pod that must get no traffic. */
export const SERVING_LABEL = 'olm.catalogSource';
/** The catalog's name on OLM's own update pod, and empty once OLM has promoted it. */
export const OLM_UPDATE_LABEL = 'catalogsource.operators.coreos.com/update';
/** OLM's caches hold only the objects that have this. */
export const MANAGED_LABEL = 'olm.managed';
/** OLM keeps a pod only if this is the hash of the pod that it would make. */
export const HASH_LABEL = 'olm.pod-spec-hash';
/** On an unpack Job: the ConfigMap that it fills. */
export const UNPACK_REF_LABEL = 'operatorframework.io/bundle-unpack-ref';

export const ROLE_LABEL = 'catalog-poller/role';
/** Ties a pod of ours to its catalog while the serving label is empty. */
export const CATALOG_LABEL = 'catalog-poller/catalog';
/** `proving` is a candidate that the spec must be changed for. */
export type Role = 'candidate' | 'proving' | 'promoted' | 'retiring';

/** Annotations that let any poller continue a roll. They stay on the pod, as the record of who started it. */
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
  /** Why it was started, and by whom, as JSON. */
  cause: 'catalog-poller/roll-cause',
  /** When the pod took its present role. */
  since: 'catalog-poller/roll-since',
} as const;

/** The annotation in which a command records the change that it wants. */
export const REQUEST = 'catalog-poller/request';

export const NAMESPACE_NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** The label of a copy. */
export const COPIED_FROM = 'olm.copiedFrom';
/** The annotation that names the original's namespace, on originals too. */
export const OPERATOR_NAMESPACE = 'olm.operatorNamespace';

interface Marks {
  namespace: string;
  /** Whether it has the label COPIED_FROM. */
  labelled: boolean;
  /** The annotation OPERATOR_NAMESPACE. */
  home: string | undefined;
  /** Of its status. */
  reason: string | null | undefined;
}

/** By OLM's own test, any one of three marks makes a ClusterServiceVersion a copy. */
export function isMarkedAsCopy({ namespace, labelled, home = namespace, reason }: Marks): boolean {
  return labelled || home !== namespace || reason === 'Copied';
}
