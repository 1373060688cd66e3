export const NAMESPACE = 'olm';
export const ROLE = 'catalog-poller/role';

export const isReady = (pod) =>
  pod.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;

export const podsOf = (cluster, name) =>
  cluster.list('pods', NAMESPACE).filter(({ metadata }) => metadata.ownerReferences[0].name === name);

export const isRolling = (cluster, name) =>
  podsOf(cluster, name).some(({ metadata }) => metadata.labels[ROLE] && !metadata.deletionTimestamp);
