import { type Reference, repositoryName } from './reference.ts';

/**
 * Returns what follows the scope in the image's name, or null if the scope doesn't cover the image. Scopes are written
 * as in `registries.conf`: a host, a host with whole path segments, or `*.example.com` for every host below a domain.
 */
export function restAfterScope(scope: string, reference: Reference): string | null {
  if (scope.startsWith('*.')) return coversHost(scope, reference.registry) ? `/${reference.repository}` : null;
  const name = repositoryName(reference);
  return name === scope || name.startsWith(`${scope}/`) ? name.slice(scope.length) : null;
}

export function inAnyScope(scopes: string[], reference: Reference): boolean {
  return scopes.some((scope) => restAfterScope(scope, reference) !== null);
}

/** Whether the scope applies to this host, ignoring any path in the scope. The host may have a port. */
export function coversHost(scope: string, host: string): boolean {
  return scope.startsWith('*.') ? host.replace(/:\d+$/, '').endsWith(scope.slice(1)) : scope.split('/')[0] === host;
}

export function isScope(text: string): boolean {
  return /^(\*(\.[a-z0-9-]+)+|(\[[a-f0-9:]+\]|[a-z0-9.-]+)(:\d+)?(\/[a-z0-9._-]+)*)$/.test(text);
}
