import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import * as z from 'zod';
import type { KubeconfigSource } from '../cluster/connection.ts';
import { loadKubeconfig, parseKubeconfig, tokenKubeconfig } from '../cluster/kubeconfig.ts';
import type { ClusterConfig } from '../config/schema.ts';
import { readJson } from '../text/json.ts';
import type { Clock } from '../time/clock.ts';

const tokenSecret = z.object({ server: z.string(), token: z.string(), certificateAuthority: z.string().optional() });

/** How to log in to one cluster. The AWS code is loaded only for a cluster that needs it. */
export function accessTo(cluster: ClusterConfig, env: NodeJS.ProcessEnv, clock: Clock): KubeconfigSource {
  const { eks, secret, context } = cluster;
  if (eks) {
    let source: KubeconfigSource | undefined;
    return async (refused) => {
      source ??= (await import('../aws/clients/eks.ts')).eksAccess(eks, clock);
      return source(refused);
    };
  }

  const read = async (): Promise<KubeConfig> => {
    if (!secret) return loadKubeconfig(cluster, env);
    const text = await (await import('../aws/clients/secrets.ts')).readSecret(secret);
    const login = readJson(tokenSecret, text);
    return login ? tokenKubeconfig(login) : parseKubeconfig(text, `The secret ${secret}`, context);
  };
  let config: KubeConfig | undefined;
  return async (refused) => {
    if (refused || !config) config = await read();
    return config;
  };
}
