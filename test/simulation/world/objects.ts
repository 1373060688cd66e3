export const NAMESPACE = 'catalogs';
export const STATE_NAMESPACE = 'catalog-poller';
export const ROLE = 'catalog-poller/role';
export const SERVING = 'olm.catalogSource';
export const OLM_UPDATE = 'catalogsource.operators.coreos.com/update';

export const podPath = ({ metadata }) => `/api/v1/namespaces/${NAMESPACE}/pods/${metadata.name}`;
export const catalogOf = (pod) => pod.metadata.ownerReferences[0].name;
export const isLive = (pod) => !pod.metadata.deletionTimestamp;
export const isServing = (pod) => isLive(pod) && Boolean(pod.metadata.labels[SERVING]);

export const isReady = (pod) =>
  pod.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;

/** Of the container that runs the catalog's image. */
export const imageIdOf = ({ status }) =>
  (status?.initContainerStatuses?.[1] ?? status?.containerStatuses?.[0])?.imageID;

export const podsOf = (cluster, name) => cluster.list('pods', NAMESPACE).filter((pod) => catalogOf(pod) === name);

export const isRolling = (cluster, name) =>
  podsOf(cluster, name).some((pod) => pod.metadata.labels[ROLE] && isLive(pod));

export const stateIn = (configMap) => JSON.parse(configMap?.data?.['state.json'] ?? 'null');

export const stateOf = (cluster, name) =>
  stateIn(cluster.get('configmaps', STATE_NAMESPACE, `catalogsource.${NAMESPACE}.${name}`));

/** The closed episodes, oldest first, and then the open one. */
export const episodesIn = (state) =>
  state
    ? [...state.events.flatMap(({ episode }) => episode ?? []), ...(state.openEpisode ? [state.openEpisode] : [])]
    : [];

/** As the pod's spec names the catalog's image. */
export const imageOf = ({ spec }) => (spec.initContainers?.[1] ?? spec.containers[0]).image;
export const digestIn = (image) => image.split('@')[1];
