import type { IncomingHttpHeaders } from 'node:http';
import { type Action, may, refusalFor, type User } from './access.ts';
import type { ApiError } from './errors.ts';
import type { Route } from './resources.ts';

export type UserNamed = (name: string) => User | undefined;

/**
 * Returns the user that a request acts as. As on a real server, any name can be impersonated, and an unknown name has
 * no rights.
 */
export function impersonate(
  caller: User | undefined,
  headers: IncomingHttpHeaders,
  userNamed: UserNamed,
): { user: User | undefined; refusal?: ApiError | undefined } {
  const name = headers['impersonate-user'];
  if (!caller || typeof name !== 'string') return { user: caller };
  const groups = `${headers['impersonate-group'] ?? ''}`.split(', ').filter(Boolean);
  const [, namespace = '', account] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(name) ?? [];
  const targets = [
    { resource: account ? 'serviceaccounts' : 'users', name: account ?? name, namespace },
    ...groups.map((group) => ({ resource: 'groups', name: group, namespace: '' })),
  ];
  const refusal = targets
    .map((target) =>
      refusalFor(caller, { verb: 'impersonate', group: '', version: '', subresource: '', ...target }, ''),
    )
    .find(Boolean);
  if (refusal) return { user: caller, refusal };
  // A group's rules are those of the user `group:NAME`.
  const known = [name, ...groups.map((group) => `group:${group}`)].flatMap((one) => userNamed(one) ?? []);
  const rules = known.every((one) => one.rules) ? known.flatMap((one) => one.rules ?? []) : undefined;
  return { user: { name, groups, rules } };
}

/** Every user may ask who they are, and what they may do. */
export function isOpenToAll({ resource }: Route): boolean {
  return resource === 'selfsubjectreviews' || resource === 'selfsubjectaccessreviews';
}

/** Answers a SelfSubjectReview or an access review. Returns undefined for any other request. */
export function review({ resource }: Route, body: unknown, user: User, userNamed: UserNamed): object | undefined {
  if (resource === 'selfsubjectreviews')
    return { kind: 'SelfSubjectReview', status: { userInfo: { username: user.name, groups: user.groups } } };
  const own = resource === 'selfsubjectaccessreviews';
  if (!own && resource !== 'localsubjectaccessreviews') return undefined;
  const { spec } = body as { spec: { user: string; resourceAttributes: Action & { subresource?: string } } };
  const { subresource, ...action } = spec.resourceAttributes;
  const subject = own ? user : userNamed(spec.user);
  const asked = subresource ? { ...action, resource: `${action.resource}/${subresource}` } : action;
  const status = { allowed: subject !== undefined && may(subject, asked) };
  return { kind: own ? 'SelfSubjectAccessReview' : 'LocalSubjectAccessReview', status };
}
