import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import type { RbacRule, Right } from '../../domain/preflight/rights.ts';
import type { KubeApi } from './api.ts';

const REVIEWS = { group: 'authorization.k8s.io', version: 'v1', plural: 'selfsubjectaccessreviews' };
const CLUSTER_ROLES = { group: 'rbac.authorization.k8s.io', version: 'v1', plural: 'clusterroles' };

const review = z.object({ status: z.object({ allowed: z.boolean(), reason: z.string().nullish() }) });
const strings = z.array(z.string()).nullish();
const clusterRole = z.object({
  rules: z
    .array(z.object({ verbs: z.array(z.string()), apiGroups: strings, resources: strings, resourceNames: strings }))
    .nullish(),
});

/** Asks a cluster what the account may do, and caches each answer. An access review stores nothing on the cluster. */
export class Reviews {
  /** ClusterRoles that the account is bound to, and that don't exist. */
  readonly missingRoles = new Set<string>();
  readonly #api: KubeApi;
  readonly #answers = new Map<string, Promise<boolean>>();

  constructor(api: KubeApi) {
    this.#api = api;
  }

  /**
   * Whether the account has a right. The right is first asked for all objects. If that is denied, each of `right.names`
   * is asked for in turn, and all must be allowed.
   */
  async may(right: Right, namespace: string): Promise<boolean> {
    if (await this.#once(right, namespace, '')) return true;
    for (const name of right.names ?? []) if (!(await this.#once(right, namespace, name))) return false;
    return Boolean(right.names?.length);
  }

  #once({ verb, group, resource: path }: Right, namespace: string, name: string): Promise<boolean> {
    const [resource, subresource] = path.split('/');
    const attributes = { verb, group, resource, subresource, namespace, name };
    const key = JSON.stringify(attributes);
    const answer = this.#answers.get(key) ?? this.#ask(attributes);
    this.#answers.set(key, answer);
    return answer;
  }

  async #ask(resourceAttributes: object): Promise<boolean> {
    const body = { apiVersion: `${REVIEWS.group}/v1`, kind: 'SelfSubjectAccessReview', spec: { resourceAttributes } };
    const status = review.safeParse(await this.#api.create({ resource: REVIEWS }, body)).data?.status;
    if (!status)
      throw new PollerError(
        'bad-response',
        'An access review came back with no answer. Check that the server is a Kubernetes API.',
      );
    for (const [, name = ''] of status.reason?.matchAll(/clusterrole\S* "([^"]+)" not found/g) ?? [])
      this.missingRoles.add(name);
    return status.allowed;
  }
}

/** Returns the rules of a ClusterRole, or null if there is no such ClusterRole. */
export async function rulesOf(api: KubeApi, name: string): Promise<RbacRule[] | null> {
  const role = await api.get({ resource: CLUSTER_ROLES, name }, clusterRole);
  return role && (role.rules ?? []);
}
