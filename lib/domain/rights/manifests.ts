import * as z from 'zod';
import { quoted } from '../../base/text.ts';
import { list, text } from '../olm/lenient.ts';
import type { BundleReading, OperatorDemands } from './demands.ts';

/** The most rights that a bundle may expand to. A rule with a few short lists can multiply into very many rights. */
const MOST_RIGHTS = 50_000;
const MOST_BYTES = 512 * 1024;
/** The limit on the total text of the expanded rights, each of which repeats the strings of its rule. */
const MOST_SPELLED_OUT = 16 * 1024 * 1024;
/** Rights to URLs have a lower limit, because each is compared with every URL prefix that is already held. */
const MOST_URL_RIGHTS = 500;
/** The API server restores the rules of its own roles, whatever a bundle has written over them. */
const RESTORED_ROLES = /^(cluster-admin|admin|edit)$|^system:/;

const fold = (key: string): string => key.toUpperCase().toLowerCase();

/**
 * An object schema that matches keys in any letter case, as Go's JSON decoder does, so that `ClusterPermissions` is not
 * missed. An object with two spellings of one key is refused.
 */
function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = new Map(Object.keys(shape).map((key) => [fold(key), key]));
  return z.preprocess((value) => {
    if (value == null) return {};
    if (typeof value !== 'object' || Array.isArray(value)) return value;
    const found = Object.entries(value).flatMap(([key, item]) => {
      const name = known.get(fold(key));
      return name ? [[name, item] as const] : [];
    });
    return new Set(found.map(([name]) => name)).size === found.length ? Object.fromEntries(found) : null;
  }, z.object(shape));
}

const texts = list(text);
const rules = list(
  fields({ verbs: texts, apiGroups: texts, resources: texts, resourceNames: texts, nonResourceURLs: texts }),
);
const permissions = list(fields({ rules }));
const csvSpec = fields({
  install: fields({ spec: fields({ permissions, clusterPermissions: permissions }) }),
  webhookdefinitions: list(fields({ type: text, rules })),
  installModes: list(fields({ type: text, supported: text })),
  minKubeVersion: text,
});
const kinded = fields({ kind: text });
const csv = fields({ spec: csvSpec });
const role = fields({ metadata: fields({ name: text }), rules, aggregationRule: z.unknown().optional() });
/** A role's kind and name. These keys are case-sensitive here, because OLM reads them only in this spelling. */
const named = z.object({ kind: z.enum(['Role', 'ClusterRole']), metadata: z.object({ name: z.string() }) });
const binding = fields({ roleRef: fields({ kind: text, name: text }) });

type Reach = OperatorDemands['rules'][number]['reach'];

/**
 * Returns what a bundle's manifests ask for. An installed CSV counts as a bundle of one manifest. `created` lists the
 * manifests that OLM is sure to create. A binding to a role outside `created` would bind the cluster's existing role of
 * that name.
 */
export function demandsOf(manifests: unknown[], created: unknown[] = manifests): BundleReading {
  const kinds = manifests.map((one) => (typeof one === 'object' && !Array.isArray(one) ? kinded.safeParse(one) : null));
  if (kinds.some((one) => one?.error)) return 'it has a manifest with no clear kind';
  let fault: string | undefined;
  const all = <T>(kind: string, schema: z.ZodType<T>): T[] =>
    manifests.flatMap((one, index) => {
      if (kinds[index]?.data?.kind !== kind) return [];
      const { data, error } = schema.safeParse(one);
      if (error) fault ??= `its ${kind} has a malformed ${quoted(error.issues[0]?.path.join('.') ?? '')}`;
      return error ? [] : [data];
    });
  const [first, ...more] = all('ClusterServiceVersion', csv);
  const roles = ['Role', 'ClusterRole'].flatMap((kind) => all(kind, role).map((one) => ({ ...one, kind })));
  const bindings = [
    ...all('ClusterRoleBinding', binding).map(({ roleRef }) => ({ ...roleRef, reach: 'cluster' as const })),
    ...all('RoleBinding', binding).map(({ roleRef }) => ({ ...roleRef, reach: 'namespace' as const })),
  ];
  if (fault) return fault;
  if (more.length > 0) return 'it has several ClusterServiceVersions';

  const { install, webhookdefinitions, installModes, minKubeVersion } = first?.spec ?? csvSpec.parse({});
  const clusterWide = new Set(bindings.filter(({ reach }) => reach === 'cluster').map(({ name }) => name));
  const local = new Set(bindings.filter(({ reach }) => reach === 'namespace').map((one) => `${one.kind} ${one.name}`));
  const reachesOf = ({ kind, metadata: { name } }: (typeof roles)[number]): Reach[] => {
    if (kind === 'Role') return ['namespace'];
    if (clusterWide.has(name)) return ['cluster'];
    return local.has(`${kind} ${name}`) ? ['namespace', 'unbound'] : ['unbound'];
  };
  const shipped = new Set(
    created
      .flatMap((one) => named.safeParse(one).data ?? [])
      .filter(({ kind, metadata }) => kind === 'Role' || !RESTORED_ROLES.test(metadata.name))
      .map(({ kind, metadata }) => `${kind} ${metadata.name}`),
  );
  // An aggregated role gets its rules from the roles that it selects, so other selectors make it another role.
  const aggregated = roles
    .filter((one) => one.aggregationRule)
    .flatMap((one) => {
      const name = `${one.metadata.name}, which aggregates ${JSON.stringify(one.aggregationRule)}`;
      return reachesOf(one).map((reach) => ({ reach, name }));
    });
  const demands: OperatorDemands = {
    rules: [
      ...install.spec.clusterPermissions.flatMap((one) => rulesAt('cluster', one.rules)),
      ...install.spec.permissions.flatMap((one) => rulesAt('watched', one.rules)),
    ],
    roleRules: roles.flatMap((one) => reachesOf(one).flatMap((reach) => rulesAt(reach, one.rules))),
    roles: [
      ...bindings.filter((one) => !shipped.has(`${one.kind} ${one.name}`)).map(({ reach, name }) => ({ reach, name })),
      ...aggregated,
    ],
    webhooks: webhookdefinitions
      .filter(({ type }) => type !== 'ConversionWebhook')
      .flatMap(({ type, rules: watched }) =>
        watched.map(({ apiGroups: groups, resources }) => ({
          mutates: type !== 'ValidatingAdmissionWebhook',
          groups,
          resources,
        })),
      ),
    installModes: first ? installModes.filter(({ supported }) => supported === 'true').map(({ type }) => type) : null,
    minKubeVersion,
  };
  return excessOf(demands) ?? demands;
}

function rulesAt(reach: Reach, written: z.infer<typeof rules>): OperatorDemands['rules'] {
  return written.map(({ verbs, apiGroups: groups, resources, resourceNames: names, nonResourceURLs: urls }) => ({
    ...{ reach, verbs, groups, resources, names, urls },
  }));
}

/** Returns a clause that names the size limit which the demands exceed, or null if they exceed none. */
function excessOf(demands: OperatorDemands): string | null {
  const all = [...demands.rules, ...demands.roleRules];
  const toUrls = all.map(({ verbs, urls }) => [verbs, urls]);
  // Each entry holds the lists of one rule. Every combination of their items is a single right.
  const products = [
    ...all.map(({ verbs, groups, resources, names }) => [verbs, groups, resources, names.length > 0 ? names : ['']]),
    ...toUrls,
    ...demands.webhooks.map(({ groups, resources }) => [groups, resources]),
  ];
  const sum = <T>(items: T[], of: (item: T) => number): number => items.reduce((total, one) => total + of(one), 0);
  const count = (lists: string[][]): number => lists.reduce((product, { length }) => product * length, 1);
  const spelledOut = (lists: string[][]): number =>
    count(lists) * sum(lists, (one) => sum(one, ({ length }) => length) / (one.length || 1));
  if (sum(products, count) > MOST_RIGHTS || JSON.stringify(demands).length > MOST_BYTES)
    return `it asks for over ${MOST_RIGHTS} rights, or over ${MOST_BYTES / 1024} KiB of them`;
  if (sum(toUrls, count) > MOST_URL_RIGHTS) return `it asks for over ${MOST_URL_RIGHTS} rights to URLs`;
  return sum(products, spelledOut) > MOST_SPELLED_OUT
    ? `its rights take over ${MOST_SPELLED_OUT / 1024 / 1024} MiB once they are listed one by one`
    : null;
}
