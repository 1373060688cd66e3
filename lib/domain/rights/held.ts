import type { OperatorDemands } from './demands.ts';

/** One thing that an operator may do. The verb, the group and the resource may each be RBAC's `*`. */
export interface Privilege {
  /** For a `url`, `resource` is the path. For a `role` whose rules are not known, it is the role's name. */
  kind: 'api' | 'url' | 'webhook' | 'role';
  scope: 'cluster' | 'namespace' | 'unbound';
  verb: string;
  group: string;
  resource: string;
  /** The name of the one object that the right covers. Null if it covers every object. */
  name: string | null;
}

/**
 * Expands the demands into single rights. OLM makes a CSV's `permissions` cluster-wide if its OperatorGroup has all
 * namespaces.
 */
export function privilegesOf(
  { rules, roleRules, roles, webhooks }: OperatorDemands,
  allNamespaces: boolean,
): Privilege[] {
  const watched = allNamespaces ? 'cluster' : 'namespace';
  const found: Privilege[] = [];
  const blank = { verb: '', group: '', name: null };
  for (const { reach, verbs, groups, resources, names, urls } of [...rules, ...roleRules]) {
    const scope = reach === 'watched' ? watched : reach;
    for (const verb of verbs) {
      for (const group of resources.length > 0 ? groups : [])
        for (const resource of resources)
          for (const name of names.length > 0 ? names : [null])
            found.push({ kind: 'api', scope, verb, group, resource, name });
      if (scope !== 'namespace')
        for (const resource of urls) found.push({ ...blank, kind: 'url', scope, verb, resource });
    }
  }
  for (const { reach, name: resource } of roles) {
    const scope = reach === 'watched' ? watched : reach;
    found.push({ ...blank, kind: 'role', scope, resource });
  }
  for (const { mutates, groups, resources } of webhooks) {
    const verb = mutates ? 'change' : 'see';
    for (const group of groups)
      for (const resource of resources) {
        // OLM confines a webhook with a namespace selector, which doesn't apply to objects that have no namespace.
        const scope = isClusterRbac(group, resource) ? 'cluster' : watched;
        found.push({ ...blank, kind: 'webhook', scope, verb, group, resource });
      }
  }
  return found;
}

const isClusterRbac = (group: string, resource: string): boolean =>
  ['rbac.authorization.k8s.io', '*'].includes(group) && /^(clusterrole(binding)?s|\*(\/\*)?)$/.test(resource);

const keyOf = (...parts: (string | null)[]): string => JSON.stringify(parts);

/** A set of rights. `covers` says whether the set includes a given right, by RBAC's rules. */
export class HeldRights {
  readonly #keys = new Set<string>();
  /** The lengths of the URL prefixes that end in a star. */
  readonly #prefixes = new Set<number>();

  add(privileges: Privilege[]): this {
    for (const { kind, scope, verb, group, resource, name } of privileges) {
      this.#keys.add(keyOf(kind, scope, verb, group, resource, name));
      if (kind === 'url' && resource.endsWith('*')) this.#prefixes.add(resource.length - 1);
      if (kind === 'webhook') this.#keys.add(keyOf(kind, scope, 'see', group, resource, name));
      if (kind === 'role' && resource === 'cluster-admin') {
        this.#keys.add(keyOf('api', scope, '*', '*', '*', null));
        if (scope === 'cluster') this.add([{ kind: 'url', scope, verb: '*', group, resource: '*', name }]);
      }
    }
    return this;
  }

  covers({ kind, scope, verb, group, resource, name }: Privilege): boolean {
    const scopes = [...new Set([scope, 'cluster'])];
    // An operator that may already do everything could have bound any role and set up any webhook, so those are covered
    // too.
    if (kind !== 'url' && scopes.some((one) => this.#keys.has(keyOf('api', one, '*', '*', '*', null)))) return true;
    const subresource = /\/.*/.exec(resource)?.[0];
    const resources = {
      api: ['*', ...(subresource ? [`*${subresource}`] : [])],
      webhook: [subresource ? '*/*' : '*'],
      url: kind === 'url' ? [...this.#prefixes].map((length) => `${resource.slice(0, length)}*`) : [],
      role: [],
    }[kind];
    for (const heldScope of scopes)
      for (const heldVerb of [verb, '*'])
        for (const heldGroup of [group, '*'])
          for (const heldResource of [resource, ...resources])
            for (const heldName of name === null ? [null] : [name, null])
              if (this.#keys.has(keyOf(kind, heldScope, heldVerb, heldGroup, heldResource, heldName))) return true;
    return false;
  }
}
