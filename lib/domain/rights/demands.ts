import * as z from 'zod';

const texts = z.array(z.string());

/**
 * Where a rule holds. `watched` is the namespaces of the OperatorGroup, which may be all. `unbound` is a ClusterRole that
 * the bundle binds to nobody, and which still counts if it aggregates into another role, or overwrites one.
 */
const reach = z.enum(['cluster', 'watched', 'namespace', 'unbound']);

const rules = z.array(z.object({ reach, verbs: texts, groups: texts, resources: texts, names: texts, urls: texts }));

/** What one version of an operator asks of a cluster. Its service accounts are taken together, since it can run a pod as any. */
export const operatorDemands = z.object({
  /** Those of its CSV. */
  rules,
  /** Those of its Role and ClusterRole manifests. */
  roleRules: rules,
  /** The roles that it binds, and whose rules it doesn't hold. */
  roles: z.array(z.object({ reach, name: z.string() })),
  webhooks: z.array(z.object({ mutates: z.boolean(), groups: texts, resources: texts })),
  /** Those that it supports. Null if it has no CSV. */
  installModes: texts.nullable(),
  minKubeVersion: z.string(),
});

/** A bundle's demands, or a clause that says why they are not known. */
export const bundleReading = z.union([operatorDemands, z.string()]);

export type OperatorDemands = z.infer<typeof operatorDemands>;
export type BundleReading = z.infer<typeof bundleReading>;
