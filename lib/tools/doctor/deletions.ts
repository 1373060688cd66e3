import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { hasCode } from '../../base/errors.ts';
import type { AnyObject } from '../../domain/diagnosis/objects.ts';

/**
 * The namespaces and CRDs that are being deleted. They only explain trouble that OLM's own objects show, and few
 * accounts may list them, so a refusal is no gap.
 */
export async function readDeletions(api: KubeApi): Promise<AnyObject[]> {
  const lists = await Promise.all(
    (['Namespace', 'CustomResourceDefinition'] as const).map((kind) =>
      listOf(api, kind).catch((error: unknown) => {
        if (hasCode(error, 'forbidden') || hasCode(error, 'not-found')) return [];
        throw error;
      }),
    ),
  );
  return lists.flat().filter(({ metadata }) => metadata.deletionTimestamp);
}
