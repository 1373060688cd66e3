import type { HeldRights, Privilege } from './held.ts';

export type AdminCause = 'wildcard' | 'escalation' | 'rbac' | 'webhooks' | 'secrets' | 'role';

const ADMISSION = 'admissionregistration.k8s.io';
const GUARDED_GROUPS = new Map<string, AdminCause>([
  ['rbac.authorization.k8s.io', 'rbac'],
  ['authorization.openshift.io', 'rbac'],
  [ADMISSION, 'webhooks'],
]);
/**
 * The resources of those groups that count. They are listed because OpenShift's group also has access reviews, whose
 * creation changes nothing.
 */
const GUARDED_RESOURCES = /^(cluster)?role(binding)?s$|webhookconfigurations$|admissionpolic(ies|ybindings)$/;
const WRITE = ['create', 'update', 'patch'];
const DELETE = ['delete', 'deletecollection'];
/** Either of these verbs reveals the content of every Secret. `get` doesn't, because it needs a Secret's name. */
const READ_ALL = ['list', 'watch'];
/** Built-in roles of Kubernetes and OpenShift that give no admin rights. */
const MODEST_ROLES = [
  'view',
  'system:auth-delegator',
  'extension-apiserver-authentication-reader',
  'cluster-monitoring-view',
];

/** Kubernetes' own groups have no dot, or end in k8s.io. */
const isBuiltIn = (group: string): boolean => !group.includes('.') || /\.(k8s|openshift)\.io$/.test(group);

/**
 * Returns why a new right makes an operator an admin. Null if it doesn't, or if the rights in `held` already give the
 * same power.
 */
export function adminCauseOf(right: Privilege, held: HeldRights): AdminCause | null {
  const { kind, scope, verb, group, resource, name } = right;
  const everywhere = scope !== 'namespace';
  const holds = (verbs: string[], on: Partial<Privilege> = {}): boolean =>
    verbs.some((one) => held.covers({ ...right, kind: 'api', verb: one, ...on }));
  const readsSecrets = (): boolean => holds(READ_ALL, { group: '', resource: 'secrets' });

  // The rules of a role that the bundle doesn't ship are not known, so they may be anything.
  if (kind === 'role') return MODEST_ROLES.includes(resource) ? null : 'role';
  if (kind === 'webhook') {
    if (!everywhere || holds(WRITE, { group: ADMISSION, resource: 'mutatingwebhookconfigurations' })) return null;
    if (verb === 'change' && isBuiltIn(group)) return 'webhooks';
    return ['', '*'].includes(group) && ['secrets', '*', '*/*'].includes(resource) && !readsSecrets()
      ? 'secrets'
      : null;
  }
  if ([verb, group, resource.split('/')[0] || resource].includes('*')) return 'wildcard';
  if (kind === 'url') return null;
  if (['bind', 'escalate', 'impersonate'].includes(verb)) return 'escalation';
  const guarded = GUARDED_RESOURCES.test(resource) && GUARDED_GROUPS.get(group);
  if (guarded) return [...WRITE, ...DELETE].includes(verb) && !holds(WRITE) ? guarded : null;
  const isSecrets = everywhere && group === '' && resource === 'secrets' && name === null;
  return isSecrets && ['get', ...READ_ALL].includes(verb) && !readsSecrets() ? 'secrets' : null;
}
