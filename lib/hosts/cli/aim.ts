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

/**
 * Returns the flags that make a printed command select this cluster. Without them, a pasted command would run against
 * whichever context is current.
 */
export function aimAt(cluster: ClusterConfig, flags: ClusterFlags, env: NodeJS.ProcessEnv): Aim {
  const flag = (name: string, value: string | undefined): string[] => (value ? [shellWord(`--${name}=${value}`)] : []);
  const config = flags.config ?? (flags.context ? undefined : env.CATALOG_POLLER_CONFIG);
  return {
    // A cluster that is configured with `eks` or `secret` has no kubeconfig context that we could name. The printed
    // command therefore fails until the user sets the shell variable CONTEXT.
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
