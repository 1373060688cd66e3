import { ApiError, forbidden } from './errors.ts';
import type { Route } from './resources.ts';

/** A rule like those of RBAC. `*` matches anything, and so does a list that is left out. */
export interface Rule {
  verbs?: string[];
  apiGroups?: string[];
  /** Subresources are named as `pods/eviction`. */
  resources?: string[];
  resourceNames?: string[];
  /** A rule with namespaces grants nothing at the cluster scope. */
  namespaces?: string[];
  /** Only `/metrics` needs this field. A rule that has the field grants nothing else. */
  nonResourceURLs?: string[];
}

export interface User {
  name: string;
  /** Only an impersonated user has groups. */
  groups?: string[];
  /** Left out for an administrator. */
  rules?: Rule[];
}

export function refusalFor(user: User | undefined, route: Route, path: string): ApiError | undefined {
  if (!user) return new ApiError(401, 'Unauthorized', 'Unauthorized');
  if (path === '/metrics' && user.rules?.every((rule) => !covers(rule.nonResourceURLs ?? [], path))) {
    return new ApiError(403, 'Forbidden', `forbidden: User "${user.name}" cannot get path "${path}"`, {});
  }
  const { verb, group, namespace, name } = route;
  const resource = route.subresource ? `${route.resource}/${route.subresource}` : route.resource;
  if (!resource || may(user, { verb, group, resource, name, namespace })) return undefined;
  const scope = namespace ? `in the namespace "${namespace}"` : 'at the cluster scope';
  const cause = `User "${user.name}" cannot ${verb} resource "${resource}" in API group "${group}" ${scope}`;
  return forbidden({ group, plural: route.resource }, name, cause);
}

export type Action = Pick<Route, 'verb' | 'group' | 'resource' | 'name' | 'namespace'>;

export function may(user: User, { verb, group, resource, name, namespace }: Action): boolean {
  const allows = (rule: Rule): boolean =>
    !rule.nonResourceURLs &&
    covers(rule.verbs, verb) &&
    covers(rule.apiGroups, group) &&
    covers(rule.resources, resource) &&
    covers(rule.resourceNames, name) &&
    covers(rule.namespaces, namespace);
  return user.rules?.some(allows) ?? true;
}

function covers(allowed: string[] | undefined, value: string): boolean {
  return !allowed || allowed.includes('*') || allowed.includes(value);
}
