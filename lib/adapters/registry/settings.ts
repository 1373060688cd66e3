import type { ClusterConfig, Config } from '../config/schema.ts';
import type { RegistrySettings } from './image-sources.ts';
import { LocalAuth } from './local-auth.ts';
import { proxyFromEnvironment } from './proxy.ts';

/**
 * Builds the registry settings. This runs for each pass, so that a fresh `docker login` is picked up. A key in the
 * cluster's `registries` replaces the same top-level key.
 */
export function registrySettings(config: Config, cluster: ClusterConfig, env: NodeJS.ProcessEnv): RegistrySettings {
  const { allowed, hosts = [], mirrors = [] } = { ...config.registries, ...cluster.registries };
  const local = new LocalAuth(env);
  const elsewhere = cluster.eks ?? cluster.secret ?? cluster.context ?? cluster.kubeconfig;
  return {
    rules: {
      mirrors,
      blocked: [],
      allowLists: allowed ? [{ scopes: allowed, origin: "the config file's registries.allowed" }] : [],
    },
    network: {
      authorities: hosts.flatMap(({ host, ca }) => (ca ? { scope: host, pem: ca } : [])),
      plainHttp: hosts.flatMap(({ host, plainHttp }) => (plainHttp ? host : [])),
      insecure: [],
      proxy: proxyFromEnvironment(env),
    },
    inCluster: Boolean(env.KUBERNETES_SERVICE_HOST) && !elsewhere,
    localKeychain: (reference) => local.keychain(reference),
  };
}
