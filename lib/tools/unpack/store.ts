import * as z from 'zod';
import type { KubeApi, WriteOptions } from '../../adapters/kube/api.ts';
import { CONFIG_MAPS, INSTALL_PLANS } from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { parseReference } from '../../domain/image/reference.ts';
import { configMapName } from '../../domain/olm/unpack-name.ts';
import { bundleConfigMap, filledConfigMap, holdsOtherBuild, isFilled, type Placement } from './config-map.ts';
import type { PackedBundle } from './pack.ts';

export type StoreOutcome = 'created' | 'updated' | 'unchanged';

const ATTEMPTS = 10;

/**
 * Stores a bundle in its ConfigMap. An existing ConfigMap is updated in place, because a new UID would make OLM discard
 * the Job. After a conflict, this reads the ConfigMap again and retries.
 */
export async function storeBundle(
  api: KubeApi,
  bundle: PackedBundle,
  place: Placement,
  options: WriteOptions = {},
): Promise<StoreOutcome> {
  const collection = { resource: CONFIG_MAPS, namespace: place.namespace };
  const address = { ...collection, name: configMapName(place.image) };
  for (let attempt = 1; ; attempt++) {
    const existing = await api.get(address, bundleConfigMap);
    if (existing?.metadata.deletionTimestamp) {
      throw new PollerError('refused', `ConfigMap ${address.name} is being deleted. Run this again once it is gone.`);
    }
    if (existing && isFilled(existing, bundle, place)) return 'unchanged';
    if (existing && !parseReference(place.image).digest && holdsOtherBuild(existing, bundle, place.image)) {
      await checkNoPlanReads(api, address);
    }
    const body = filledConfigMap(bundle, place, existing);
    try {
      await (existing ? api.replace(address, body, options) : api.create(collection, body, options));
      return existing ? 'updated' : 'created';
    } catch (error) {
      const raced = hasCode(error, 'conflict') || (existing && hasCode(error, 'not-found'));
      if (!raced || attempt === ATTEMPTS) throw error;
    }
  }
}

const step = z.object({ resource: z.object({ manifest: z.string().nullish() }).nullish() });
const installPlan = z.object({
  metadata: z.object({ namespace: z.string(), name: z.string() }),
  status: z.object({ phase: z.string().nullish(), plan: z.array(step).nullish() }).nullish(),
});
const pointer = z.object({ kind: z.literal('ConfigMap'), namespace: z.string(), name: z.string() });

/**
 * Throws if an unfinished InstallPlan refers to the ConfigMap. A plan reads the ConfigMap only when it runs, so an
 * approval of the old content would apply the new.
 */
async function checkNoPlanReads(api: KubeApi, { namespace, name }: { namespace: string; name: string }): Promise<void> {
  const moved = `ConfigMap ${namespace}/${name} holds another build of this tag`;
  const plans = await api.list({ resource: INSTALL_PLANS }, installPlan).catch((error: unknown) => {
    if (hasCode(error, 'not-found')) return [];
    if (!hasCode(error, 'forbidden')) throw error;
    throw new PollerError(
      'forbidden',
      `${moved}, which an InstallPlan may need. Replacing the ConfigMap takes the right to list installplans in all namespaces.`,
    );
  });
  const reads = ({ resource }: z.infer<typeof step>): boolean => {
    const target = readJson(pointer, resource?.manifest ?? '');
    return target?.namespace === namespace && target.name === name;
  };
  const reader = plans.find(
    ({ status }) => !['Complete', 'Failed'].includes(status?.phase ?? '') && status?.plan?.some(reads),
  );
  if (!reader) return;
  throw new PollerError(
    'refused',
    `${moved}, which InstallPlan ${reader.metadata.namespace}/${reader.metadata.name} has yet to apply. Let that plan finish, or delete it.`,
  );
}
