import { groupsOf } from '../../base/lists.ts';

export interface Right {
  verb: string;
  /** Empty for the core API. */
  group: string;
  /** With its subresource, as in `catalogsources/status`. */
  resource: string;
  /** The objects that it is needed on. A role may be narrowed to them. */
  names?: string[] | undefined;
}

/** The shipped roles, less their prefix. `state` and `openshift` are Roles; `pull` and `scc` are made only by remedies. */
export type RbacRole =
  'observe' | 'roll' | 'lock' | 'approve' | 'anyuid' | 'roll-v1' | 'lock-v1' | 'state' | 'openshift' | 'pull' | 'scc';

/** Rights that serve one purpose, in one place. */
export interface Need {
  role: RbacRole;
  /** Empty for the whole cluster. */
  namespace: string;
  rights: Right[];
  /** What their lack comes to. */
  lack: 'fail' | 'warn';
  /** What happens without them, as a clause. */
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

/** Each verb on each resource; both lists have spaces between. */
export function rights(verbs: string, resources: string, group = '', names?: string[]): Right[] {
  return resources.split(' ').flatMap((resource) => verbs.split(' ').map((verb) => ({ verb, group, resource, names })));
}

/** Each verb and resource once, with all the names that it is needed on. */
export function distinct(all: Right[]): Right[] {
  return groupsOf(all, ({ verb, group, resource }) => `${verb} ${group} ${resource}`).map((same) => ({
    ...same[0],
    names: same.every(({ names }) => names) ? [...new Set(same.flatMap(({ names }) => names ?? []))] : undefined,
  }));
}

/** As `create, patch and delete pods; list endpointslices and jobs`. */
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
