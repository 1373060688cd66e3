import * as z from 'zod';
import { hasCode, type PollerError } from '../../base/errors.ts';
import type { MirrorRule, RoutingRules } from '../../domain/image/mirrors.ts';
import type { Network } from '../registry/network.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS, type KubeAddress, type KubeResource } from './resources.ts';

const GROUP = 'config.openshift.io';
const config = (plural: string): KubeResource => ({ group: GROUP, version: 'v1', plural });
const CONTENT_SOURCE_POLICIES = {
  group: 'operator.openshift.io',
  version: 'v1alpha1',
  plural: 'imagecontentsourcepolicies',
};

const strings = z.array(z.string()).nullish();
const rules = z
  .array(z.object({ source: z.string(), mirrors: strings, mirrorSourcePolicy: z.string().nullish() }))
  .nullish();
const mirrorSet = z.object({
  spec: z.object({ imageTagMirrors: rules, imageDigestMirrors: rules, repositoryDigestMirrors: rules }).nullish(),
});
const imageConfig = z.object({
  spec: z
    .object({
      additionalTrustedCA: z.object({ name: z.string().nullish() }).nullish(),
      registrySources: z
        .object({ insecureRegistries: strings, blockedRegistries: strings, allowedRegistries: strings })
        .nullish(),
    })
    .nullish(),
});
const text = z.string().nullish();
const proxyConfig = z.object({ status: z.object({ httpProxy: text, httpsProxy: text, noProxy: text }).nullish() });
const configMap = z.object({ data: z.record(z.string(), z.string()).nullish() });

export interface OpenShiftSettings extends RoutingRules, Omit<Network, 'plainHttp'> {
  /** The errors for the settings that the poller was not allowed to read. */
  denied: PollerError[];
  /** Set if the poller may not read some kind of mirror set. `mirrors` may then be incomplete. */
  mirrorsDenied: PollerError | undefined;
}

/** Reads the registry settings that OpenShift gives its nodes. Returns null if the cluster is not OpenShift. */
export async function readOpenShift(api: KubeApi): Promise<OpenShiftSettings | null> {
  if (!(await api.serves(GROUP))) return null;
  const denied: PollerError[] = [];
  const deniedSets: PollerError[] = [];
  const optional = <T>(read: Promise<T>, refusals = denied): Promise<T | null> =>
    read.catch((error: unknown) => {
      if (hasCode(error, 'forbidden')) refusals.push(error);
      // A 404 is ignored, because older OpenShift releases lack some of these APIs.
      else if ((error as PollerError).status !== 404) throw error;
      return null;
    });
  const dataOf = async (namespace: string, name: string | null | undefined): Promise<Record<string, string>> => {
    const address: KubeAddress = { resource: CONFIG_MAPS, namespace, name: name ?? '' };
    return (name ? (await optional(api.get(address, configMap)))?.data : null) ?? {};
  };

  const kinds = [config('imagetagmirrorsets'), config('imagedigestmirrorsets'), CONTENT_SOURCE_POLICIES];
  const [image, proxy, bundle, merged, sets] = await Promise.all([
    optional(api.get({ resource: config('images'), name: 'cluster' }, imageConfig)),
    optional(api.get({ resource: config('proxies'), name: 'cluster' }, proxyConfig)),
    dataOf('openshift-config-managed', 'trusted-ca-bundle'),
    // This ConfigMap holds the internal registry's CA, as well as the CAs of additionalTrustedCA.
    dataOf('openshift-config-managed', 'merged-trusted-image-registry-ca'),
    Promise.all(kinds.map((resource) => optional(api.list({ resource }, mirrorSet), deniedSets))),
  ]);
  const perHost = await dataOf('openshift-config', image?.spec?.additionalTrustedCA?.name);
  const sources = image?.spec?.registrySources;
  const { httpProxy, httpsProxy, noProxy } = proxy?.status ?? {};
  const allowed = sources?.allowedRegistries;
  return {
    mirrors: sets.flatMap((items) => items ?? []).flatMap(mirrorRules),
    blocked: sources?.blockedRegistries ?? [],
    allowLists: allowed?.length ? [{ scopes: allowed, origin: "the cluster's allowedRegistries" }] : [],
    insecure: sources?.insecureRegistries ?? [],
    authorities: [
      ...Object.values(bundle).map((pem) => ({ scope: null, pem })),
      // A ConfigMap key can't hold a colon, so OpenShift writes `host..port`.
      ...Object.entries({ ...merged, ...perHost }).map(([key, pem]) => ({ scope: key.replace('..', ':'), pem })),
    ],
    proxy: httpProxy || httpsProxy ? { http: httpProxy ?? '', https: httpsProxy ?? '', noProxy: noProxy ?? '' } : null,
    denied: [...denied, ...deniedSets],
    mirrorsDenied: deniedSets[0],
  };
}

// A node keeps all three kinds of mirror set in one table. The mirrors of a digest rule are never used for a tag, but
// the rule's mirrorSourcePolicy applies to tags too.
function mirrorRules({ spec }: z.infer<typeof mirrorSet>): MirrorRule[] {
  const byDigest = [...(spec?.imageDigestMirrors ?? []), ...(spec?.repositoryDigestMirrors ?? [])];
  return [...(spec?.imageTagMirrors ?? []), ...byDigest].flatMap((rule) => {
    const mirrors = rule.mirrors ?? [];
    if (mirrors.every((mirror) => mirror === rule.source)) return [];
    const neverContactSource = rule.mirrorSourcePolicy === 'NeverContactSource';
    const lists = byDigest.includes(rule) ? { mirrors: [], digestMirrors: mirrors } : { mirrors, digestMirrors: [] };
    return { source: rule.source, ...lists, neverContactSource };
  });
}

const ACCESS_REVIEWS = { group: 'authorization.k8s.io', version: 'v1', plural: 'localsubjectaccessreviews' };
const review = z.object({ status: z.object({ allowed: z.boolean() }) });

/** Whether a role lets a service account use an SCC in a namespace. Null if the answer can't be read. */
export async function mayUseScc(
  api: KubeApi,
  account: { namespace: string; name: string },
  scc: string,
  namespace: string,
): Promise<boolean | null> {
  const resource = 'securitycontextconstraints';
  const spec = {
    user: `system:serviceaccount:${account.namespace}:${account.name}`,
    groups: ['system:authenticated', 'system:serviceaccounts', `system:serviceaccounts:${account.namespace}`],
    resourceAttributes: { namespace, verb: 'use', group: 'security.openshift.io', resource, name: scc },
  };
  const body = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'LocalSubjectAccessReview',
    metadata: { namespace },
    spec,
  };
  return review.safeParse(await api.create({ resource: ACCESS_REVIEWS, namespace }, body)).data?.status.allowed ?? null;
}
