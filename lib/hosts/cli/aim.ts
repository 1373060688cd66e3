import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { type Aim, Commands, shellWord } from '../../domain/diagnosis/commands.ts';
import type { ClusterFlags } from './flags.ts';

/** Returns a catalog-poller command for a message, with the flags that select this cluster. */
export function commandFor(
  cluster: ClusterConfig,
  flags: ClusterFlags,
  env: NodeJS.ProcessEnv,
  ...words: string[]
): string {
  return new Commands(aimAt(cluster, flags, env), '').poller(words);
}

/** Printed commands name their cluster, so that they can't land on whichever context is current when they are pasted. */
export function aimAt(cluster: ClusterConfig, flags: ClusterFlags, env: NodeJS.ProcessEnv): Aim {
  const flag = (name: string, value: string | undefined): string[] => (value ? [shellWord(`--${name}=${value}`)] : []);
  const config = flags.config ?? (flags.context ? undefined : env.CATALOG_POLLER_CONFIG);
  return {
    // kubectl can't reach a cluster through EKS's API or a secret, so the shell asks for a context.
    kubectl:
      cluster.eks || cluster.secret
        ? [`--context="\${CONTEXT:?}"`]
        : [...flag('kubeconfig', cluster.kubeconfig), ...flag('context', cluster.context)],
    poller: [
      ...flag('kubeconfig', flags.kubeconfig),
      ...(config ? [...flag('config', config), ...flag('cluster', cluster.name)] : flag('context', cluster.context)),
      ...flag('state-namespace', flags.stateNamespace),
    ],
  };
}
