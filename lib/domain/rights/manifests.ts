import * as z from 'zod';
import { quoted } from '../../base/text.ts';
import { list, text } from '../olm/lenient.ts';
import type { BundleReading, OperatorDemands } from './demands.ts';

/** A few short lists multiply into many rights. */
const MOST_RIGHTS = 50_000;
const MOST_BYTES = 512 * 1024;

const fold = (key: string): string => key.toUpperCase().toLowerCase();

/** Go's decoder takes a key in any case, so `ClusterPermissions` must not go unseen. Two spellings of one key are refused. */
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
const binding = fields({ roleRef: fields({ kind: text, name: text }) });

type Reach = OperatorDemands['rules'][number]['reach'];

/** What a bundle's manifests ask for. An installed CSV is a bundle of one manifest. */
export function demandsOf(manifests: unknown[]): BundleReading {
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
  // An aggregated role gets its rules from other roles of the cluster.
  const shipped = new Set(roles.filter((one) => !one.aggregationRule).map((one) => `${one.kind} ${one.metadata.name}`));
  const demands: OperatorDemands = {
    rules: [
      ...install.spec.clusterPermissions.flatMap((one) => rulesAt('cluster', one.rules)),
      ...install.spec.permissions.flatMap((one) => rulesAt('watched', one.rules)),
    ],
    roleRules: roles.flatMap((one) => reachesOf(one).flatMap((reach) => rulesAt(reach, one.rules))),
    roles: bindings
      .filter((one) => !shipped.has(`${one.kind} ${one.name}`))
      .map(({ reach, name }) => ({ reach, name })),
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
  return isTooLarge(demands)
    ? `it asks for over ${MOST_RIGHTS} rights, or over ${MOST_BYTES / 1024} KiB of them`
    : demands;
}

function rulesAt(reach: Reach, written: z.infer<typeof rules>): OperatorDemands['rules'] {
  return written.map(({ verbs, apiGroups: groups, resources, resourceNames: names, nonResourceURLs: urls }) => ({
    ...{ reach, verbs, groups, resources, names, urls },
  }));
}

function isTooLarge(demands: OperatorDemands): boolean {
  const counts = [
    ...[...demands.rules, ...demands.roleRules].map(
      ({ verbs, groups, resources, names, urls }) =>
        verbs.length * (groups.length * resources.length * (names.length || 1) + urls.length),
    ),
    ...demands.webhooks.map(({ groups, resources }) => groups.length * resources.length),
  ];
  return counts.reduce((sum, count) => sum + count, 0) > MOST_RIGHTS || JSON.stringify(demands).length > MOST_BYTES;
}
