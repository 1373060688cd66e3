import * as z from 'zod';
import { HOUR, MINUTE } from '../../base/time.ts';
import { isScope } from '../../domain/image/scope.ts';
import { MODES } from '../../domain/policy/settings.ts';
import { mistakesInAfter } from './after.ts';
import { catalogControls, clusterControls, operatorControls } from './controls.ts';
import { certificate, duration, namespaceName, nonEmptyText, section } from './fields.ts';
import { signatureEntries } from './signatures.ts';
import { verifyChecks } from './verify.ts';

export const DEFAULT_STATE_NAMESPACE = 'catalog-poller';
const scope = nonEmptyText.refine(
  isScope,
  'write it in lower case like quay.io, quay.io/team or *.example.com, with no scheme or tag',
);

const host = section({
  host: scope.refine((value) => !value.includes('/'), 'name only the host, and its port'),
  ca: certificate.optional(),
  caFile: nonEmptyText.optional(),
  plainHttp: z.boolean('write true or false').default(false),
}).refine(({ ca, caFile }) => !(ca && caFile), 'keep either ca or caFile');

const mirror = section({
  source: scope,
  mirrors: z
    .array(scope.refine((value) => !value.includes('*'), 'a mirror may not have a wildcard'))
    .min(1, 'list a mirror'),
  neverContactSource: z.boolean('write true or false').default(false),
});

export const registriesSection = section({
  allowed: z.array(scope).min(1, 'list a registry, or leave the key out to allow all').optional(),
  hosts: z.array(host).optional(),
  mirrors: z.array(mirror).optional(),
});

const eks = section({
  name: nonEmptyText,
  region: nonEmptyText.optional(),
  roleArn: nonEmptyText
    .regex(/^arn:[\w-]+:iam::\d{12}:role\/.+/, 'write it as arn:aws:iam::ACCOUNT:role/NAME')
    .optional(),
  externalId: nonEmptyText.optional(),
  /**
   * Replaces the endpoint that DescribeCluster reports, for a private link or a proxy. If `certificateAuthority` is set
   * too, DescribeCluster is not called.
   */
  endpoint: z.url({ protocol: /^https$/, error: 'write it as an https:// URL' }).optional(),
  /** The cluster's CA certificate, as PEM text or as base64 of that text. */
  certificateAuthority: nonEmptyText.optional(),
});

const ACCESS_KEYS = ['eks', 'secret', 'context'] as const;

const cluster = section({
  // The name is restricted because it is used as a queue's message group and as a metric's dimension.
  name: nonEmptyText.regex(/^[\w.-]{1,63}$/, 'a name is up to 63 letters, digits and ._-'),
  mode: z.enum(MODES, 'state the mode as observe, roll or ignore'),
  eks: eks.optional(),
  /** A Secrets Manager secret with a kubeconfig, or with `{"server", "token", "certificateAuthority"}`. */
  secret: nonEmptyText.optional(),
  context: nonEmptyText.optional(),
  kubeconfig: nonEmptyText.optional(),
  namespaces: z.array(namespaceName).min(1, 'list a namespace, or leave the key out for all').optional(),
  rollNamespaces: z.array(namespaceName).optional(),
  names: z.array(nonEmptyText).min(1, 'list a name, or leave the key out for all').optional(),
  excludeNames: z.array(nonEmptyText).default([]),
  stateNamespace: namespaceName.default(DEFAULT_STATE_NAMESPACE),
  registries: registriesSection.optional(),
  ...clusterControls,
  catalogs: z.array(catalogControls).default([]),
  operators: z.array(operatorControls).default([]),
  verify: verifyChecks,
  signatures: signatureEntries,
  /**
   * How long a candidate pod may take to become Ready. The default is long because real catalog images are 1 to 2 GB.
   */
  candidateDeadline: duration.default(15 * MINUTE),
})
  .refine(
    (entry) => !entry.eks || ACCESS_KEYS.filter((key) => entry[key]).length + Number(Boolean(entry.kubeconfig)) === 1,
    'eks needs no secret, context or kubeconfig. Keep only one way to reach the cluster',
  )
  .refine((entry) => !(entry.secret && entry.kubeconfig), 'keep either secret or kubeconfig');

const notifications = section({
  /**
   * The secret that holds the URL. The URL is a credential, so it comes from a secret or from
   * CATALOG_POLLER_NOTIFY_URL, and never from the config file.
   */
  urlSecret: nonEmptyText.optional(),
  format: z.enum(['slack', 'json']).default('slack'),
  driftAfter: duration.default(HOUR),
});

const webhooks = section({
  google: section({ audience: nonEmptyText, email: nonEmptyText }).optional(),
});

export const configSchema = section({
  clusters: z
    .array(cluster, 'list the clusters here')
    .min(1, 'list at least one cluster')
    .superRefine((clusters, context) => {
      const seen = new Set<string>();
      for (const [index, { name }] of clusters.entries()) {
        if (seen.has(name))
          context.addIssue({ code: 'custom', path: [index, 'name'], message: `"${name}" is used twice` });
        seen.add(name);
      }
      for (const mistake of mistakesInAfter(clusters)) context.addIssue({ code: 'custom', ...mistake });
    }),
  registries: registriesSection.optional(),
  signatures: signatureEntries,
  notifications: notifications.optional(),
  webhooks: webhooks.default({}),
});

export type Config = z.infer<typeof configSchema>;
export type ClusterConfig = Config['clusters'][number];
export type EksConfig = z.infer<typeof eks>;
export type NotificationsConfig = z.infer<typeof notifications>;
