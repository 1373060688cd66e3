import type { KubeApi, WriteOptions } from '../../adapters/kube/api.ts';
import { SUBSCRIPTIONS } from '../../adapters/kube/resources.ts';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { Condition } from '../../domain/olm/object-parts.ts';
import { type Subscription, subscription } from '../../domain/olm/subscription.ts';

const TOUCHED = 'catalog-poller/unpack-requested';
/** These reasons are for failures after the unpacking, although OLM reports them as unpack failures. */
const LATER_FAILURES = ['ErrorPreventedUnpacking', 'EnsureInstallPlanFailed'];

/** The shared schema accepts a manifest with no package or catalog, but unpack can't act on one. */
const withSource = subscription.refine(({ spec }) => spec.name !== '' && spec.source !== '', { path: ['spec'] });

export async function getSubscription(api: KubeApi, namespace: string, name: string): Promise<Subscription> {
  const found = await api.get({ resource: SUBSCRIPTIONS, namespace, name }, withSource);
  if (found) return found;
  throw new PollerError(
    'not-found',
    `There is no Subscription ${quoted(name)} in namespace ${namespace}. The flag -n names the Subscription's namespace, not the catalog's.`,
  );
}

/**
 * Returns the conditions that say that OLM waits for a bundle. OLM puts them on every Subscription in the namespace,
 * whichever bundle it waits for, and may leave them stale.
 */
export function unpackConditions({ status }: Subscription): Condition[] {
  return status.conditions.filter(
    (one) => one.status === 'True' && ['BundleUnpacking', 'BundleUnpackFailed'].includes(one.type),
  );
}

/**
 * Whether OLM lets a Subscription use the catalogs in `namespace`, which must be its own or the global one. The spec
 * can name any namespace, so this trusts only the status, which OLM writes.
 */
export function seesCatalogsIn({ metadata, status }: Subscription, namespace: string): boolean {
  const listed = status.catalogHealth.map(({ catalogSourceRef }) => catalogSourceRef.namespace);
  return [metadata.namespace, ...listed].includes(namespace);
}

export function laterFailure(one: Subscription): Condition | undefined {
  return unpackConditions(one).find(({ reason }) => LATER_FAILURES.includes(reason));
}

/**
 * Annotates the Subscription, since any change makes OLM resolve the namespace again. After a failed unpack, OLM would
 * otherwise wait for minutes.
 */
export async function touch(api: KubeApi, one: Subscription, now: number, options: WriteOptions = {}): Promise<void> {
  const { namespace, name } = one.metadata;
  const annotations = { [TOUCHED]: new Date(now).toISOString() };
  await api.patch({ resource: SUBSCRIPTIONS, namespace, name }, { metadata: { annotations } }, options);
}
