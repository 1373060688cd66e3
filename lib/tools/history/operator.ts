import type { KubeApi } from '../../adapters/kube/api.ts';
import { type EvidenceShard, EvidenceStore, shardNameOf } from '../../adapters/kube/evidence-store.ts';
import { ServedStore } from '../../adapters/kube/served-store.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import { timelinesOf, type VersionPeriod } from '../../domain/evidence/timeline.ts';

export interface VersionItem extends VersionPeriod {
  cluster: string;
}

export interface OperatorHistory {
  /** One list of versions for each Subscription or ClusterExtension of the package, oldest first. */
  operators: VersionItem[][];
  /** The ConfigMap that has the package's evidence. */
  shard: Pick<EvidenceShard, 'name' | 'fault'>;
}

interface Wanted {
  package: string;
  /** The namespace that the operator runs in. */
  namespace: string | undefined;
  /** The cluster's `namespaces` in the config. */
  namespaces: string[];
}

export async function readOperatorHistory(
  cluster: string,
  api: KubeApi,
  wanted: Wanted,
  stateNamespace: string,
): Promise<OperatorHistory> {
  const shard = await new EvidenceStore(api, stateNamespace).get(shardNameOf(wanted.package));
  const records = shard.records.filter(
    (one) =>
      one.package === wanted.package &&
      isInScope(wanted.namespaces, one) &&
      (!wanted.namespace || wanted.namespace === one.installNamespace),
  );
  const stored = records.length > 0 ? await new ServedStore(api, stateNamespace).list(undefined) : [];
  const served = stored.flatMap(({ record }) => record ?? []);
  const operators = timelinesOf(records, served).map((periods) => periods.map((one) => ({ cluster, ...one })));
  return { operators, shard };
}
