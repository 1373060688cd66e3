import type { Scope } from './context.ts';

/** The lists to make: one a namespace, or one for the whole cluster. */
export function namespacesOf(scope: Scope): (string | undefined)[] {
  return scope.namespaces.length > 0 ? scope.namespaces : [undefined];
}
