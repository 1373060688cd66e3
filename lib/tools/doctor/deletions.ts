import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { hasCode } from '../../base/errors.ts';
import type { AnyObject } from '../../domain/diagnosis/objects.ts';

/**
 * Lists the namespaces and CRDs that are being deleted. Few accounts may list those kinds, so a refusal is not
 * reported.
 */
export async function readDeletions(
  api: KubeApi,
  kinds: ('Namespace' | 'CustomResourceDefinition')[],
): Promise<AnyObject[]> {
  const lists = await Promise.all(
    kinds.map((kind) =>
      listOf(api, kind).catch((error: unknown) => {
        if (hasCode(error, 'forbidden') || hasCode(error, 'not-found')) return [];
        throw error;
      }),
    ),
  );
  return lists.flat().filter(({ metadata }) => metadata.deletionTimestamp);
}
