import type { Clock } from '../../base/clock.ts';
import { routesFor } from '../../domain/image/mirrors.ts';
import type { Reference } from '../../domain/image/reference.ts';
import { loadConfig } from '../config/load.ts';
import { type ClusterConfig, configSchema } from '../config/schema.ts';
import { NO_CREDENTIALS } from './credential.ts';
import { fromFirstRoute, isUnmirrored, type RegistrySettings } from './image-sources.ts';
import { registries } from './registries.ts';
import type { Repository } from './repository.ts';
import { registrySettings } from './settings.ts';

/**
 * Returns the registry settings for a command that uses no cluster. Only the config file's top-level `registries`
 * apply, so a blank cluster is passed in place of a real one.
 */
export function localSettings(configPath: string | undefined, env: NodeJS.ProcessEnv): RegistrySettings {
  const path = configPath ?? env.CATALOG_POLLER_CONFIG;
  const blank = configSchema.parse({ clusters: [{ name: 'none', mode: 'observe' }] });
  const [noCluster] = blank.clusters as [ClusterConfig];
  return registrySettings(path ? loadConfig(path) : blank, noCluster, env);
}

type ReadImage<T> = (repository: Repository, digest: string, route: Reference, unmirrored: boolean) => Promise<T>;

/** Reads an image from the first of its mirrors, or its source, that can serve it. */
export function localImages(
  settings: RegistrySettings,
  clock: Clock,
): <T>(source: Reference, read: ReadImage<T>) => Promise<T> {
  const open = registries(clock)();
  return async (source, read) => {
    const routes = routesFor(source, settings.rules);
    return fromFirstRoute(routes, async (route) => {
      const repository = open(route, (await settings.localKeychain?.(route)) ?? NO_CREDENTIALS, settings.network);
      const digest = route.digest ?? (await repository.digestOfTag(route.tag ?? 'latest'));
      return read(repository, digest, route, isUnmirrored(routes, route));
    });
  };
}
