import * as z from 'zod';

const texts = z.array(z.string());

/**
 * Where a rule applies. `watched` means the namespaces of the OperatorGroup, which may be all. `unbound` means a
 * ClusterRole that the bundle binds to nobody. Such a role still matters, because it may aggregate into another role or
 * overwrite one.
 */
const reach = z.enum(['cluster', 'watched', 'namespace', 'unbound']);

const rules = z.array(z.object({ reach, verbs: texts, groups: texts, resources: texts, names: texts, urls: texts }));

/**
 * What one version of an operator asks of a cluster. The rights of its service accounts are combined, because the
 * operator can run a pod as any of them.
 */
export const operatorDemands = z.object({
  /** The RBAC rules in the operator's CSV. */
  rules,
  /** The RBAC rules in the bundle's Role and ClusterRole manifests. */
  roleRules: rules,
  /**
   * The roles whose rules are unknown, because the bundle binds them without shipping them, or because they are
   * aggregated.
   */
  roles: z.array(z.object({ reach, name: z.string() })),
  webhooks: z.array(z.object({ mutates: z.boolean(), groups: texts, resources: texts })),
  /** The install modes that the CSV supports. Null if the bundle has no CSV. */
  installModes: texts.nullable(),
  minKubeVersion: z.string(),
});

/** A bundle's demands, or a clause that says why they are not known. */
export const bundleReading = z.union([operatorDemands, z.string()]);

export type OperatorDemands = z.infer<typeof operatorDemands>;
export type BundleReading = z.infer<typeof bundleReading>;
