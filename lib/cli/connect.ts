import { KubeApi } from '../cluster/api.ts';
import { Connection } from '../cluster/connection.ts';
import { loadKubeconfig } from '../cluster/kubeconfig.ts';
import type { Clock } from '../time/clock.ts';
import type { ClusterFlags } from './flags.ts';

export function connect(flags: ClusterFlags, env: NodeJS.ProcessEnv, clock: Clock): { cluster: string; api: KubeApi } {
  let config = loadKubeconfig(flags, env);
  const cluster = config.currentContext;
  // The context stays the same, even if the file's current one is changed while we run.
  const context = config.getCurrentUser()?.name === 'inClusterUser' ? undefined : cluster;
  const connection = new Connection((refused) => {
    if (refused) config = loadKubeconfig({ kubeconfig: flags.kubeconfig, context }, env);
    return config;
  }, clock);
  return { cluster, api: new KubeApi(connection, clock) };
}
