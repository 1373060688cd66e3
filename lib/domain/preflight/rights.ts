import { groupsOf } from '../../base/lists.ts';

export interface Right {
  verb: string;
  /** Empty for the core API. */
  group: string;
  /** The resource, with its subresource if it has one, for example `catalogsources/status`. */
  resource: string;
  /** The names of the objects on which the right is needed. A role may be limited to these with `resourceNames`. */
  names?: string[] | undefined;
}

/**
 * The names of our roles, without the prefix `catalog-poller-`. `state` and `openshift` are Roles, not ClusterRoles.
 * `pull` and `scc` are not shipped, and only remedies make them.
 */
export type RbacRole =
  'observe' | 'roll' | 'lock' | 'approve' | 'anyuid' | 'roll-v1' | 'lock-v1' | 'state' | 'openshift' | 'pull' | 'scc';

/** The rights that one feature needs, in one namespace or in the whole cluster. */
export interface Need {
  role: RbacRole;
  /** Empty for the whole cluster. */
  namespace: string;
  rights: Right[];
  /** Preflight's result if any of these rights is missing. */
  lack: 'fail' | 'warn';
  /** What happens without these rights, as a clause that can follow "So". */
  without: string;
}

export interface RbacRule {
  apiGroups?: string[] | null | undefined;
  resources?: string[] | null | undefined;
  verbs: string[];
  resourceNames?: string[] | null | undefined;
}

export const OLM = 'operators.coreos.com';
export const OLM_V1 = 'olm.operatorframework.io';

/** Returns a right for each verb on each resource. `verbs` and `resources` are lists separated by spaces. */
export function rights(verbs: string, resources: string, group = '', names?: string[]): Right[] {
  return resources.split(' ').flatMap((resource) => verbs.split(' ').map((verb) => ({ verb, group, resource, names })));
}

/** Merges the rights that have the same verb and resource, and joins their lists of object names. */
export function distinct(all: Right[]): Right[] {
  return groupsOf(all, ({ verb, group, resource }) => `${verb} ${group} ${resource}`).map((same) => ({
    ...same[0],
    names: same.every(({ names }) => names) ? [...new Set(same.flatMap(({ names }) => names ?? []))] : undefined,
  }));
}

/** Describes rights for a message, for example `create, patch and delete pods, and list endpointslices and jobs`. */
export function inWords(all: Right[], conjunction: 'and' | 'or'): string {
  const byResource = groupsOf(distinct(all), ({ resource }) => resource).map((same) => ({
    resource: same[0].resource,
    verbs: listed(same.map(({ verb }) => verb)),
  }));
  return groupsOf(byResource, ({ verbs }) => verbs)
    .map((same) => `${same[0].verbs} ${listed(same.map(({ resource }) => resource))}`)
    .join(`, ${conjunction} `);
}

function listed(words: string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} and ${words.at(-1)}` : words.join('');
}

export function rulesFor(all: Right[]): RbacRule[] {
  return groupsOf(distinct(all), ({ group, resource, names }) => `${group} ${resource} ${names}`).map((same) => ({
    apiGroups: [same[0].group],
    resources: [same[0].resource],
    ...(same[0].names && { resourceNames: same[0].names }),
    verbs: same.map(({ verb }) => verb),
  }));
}

export function grants(rules: RbacRule[], { verb, group, resource, names }: Right): boolean {
  const has = (list: string[] | null | undefined, value: string): boolean =>
    Boolean(list?.includes(value) || list?.includes('*'));
  return rules.some(
    ({ verbs, apiGroups, resources, resourceNames }) =>
      has(verbs, verb) &&
      has(apiGroups, group) &&
      has(resources, resource) &&
      (!resourceNames?.length || Boolean(names?.every((name) => resourceNames.includes(name)))),
  );
}
