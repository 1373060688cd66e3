import { existsSync } from 'node:fs';
import { readImageCatalog } from '../catalog/read/image.ts';
import { readPathCatalog } from '../catalog/read/path.ts';
import { loadConfig } from '../config/load.ts';
import { type ClusterConfig, configSchema } from '../config/schema.ts';
import { asPollerError, PollerError } from '../errors.ts';
import { registries } from '../fleet/registries.ts';
import { registrySettings } from '../fleet/registry-settings.ts';
import { formatReference, parseReference, type Reference, withoutUserInfo } from '../image/reference.ts';
import type { RegistrySettings } from '../reconcile/image-sources.ts';
import { NO_CREDENTIALS } from '../registry/credential.ts';
import type { Repository } from '../registry/repository.ts';
import { routesFor } from '../registry/routes.ts';
import { quoted } from '../text/one-line.ts';
import type { Clock } from '../time/clock.ts';
import type { Side } from './diff-report.ts';

/** A path if it exists. An image must name its registry, or a mistyped path would be sent to Docker Hub. */
export function sourceOf(argument: string): string | Reference {
  if (existsSync(argument)) return argument;
  const [first = '', ...rest] = argument.split('/');
  const isHost = first === 'localhost' || (/^[\w[]/.test(first) && /[.:]/.test(first));
  if (isHost && rest.length > 0 && !argument.includes('\\') && !existsSync(first)) return parseReference(argument);
  throw new PollerError(
    'usage',
    `There is no file or directory ${quoted(withoutUserInfo(argument))}; correct the path, or write an image with its registry, as in docker.io/team/index:v1.`,
  );
}

/** Only a config file's own `registries` apply, so a blank cluster stands in for its clusters. */
export function localSettings(configPath: string | undefined, env: NodeJS.ProcessEnv): RegistrySettings {
  const path = configPath ?? env.CATALOG_POLLER_CONFIG;
  const blank = configSchema.parse({ clusters: [{ name: 'none', mode: 'observe' }] });
  const [noCluster] = blank.clusters as [ClusterConfig];
  return registrySettings(path ? loadConfig(path) : blank, noCluster, env);
}

type ReadImage<T> = (repository: Repository, digest: string, route: Reference) => Promise<T>;

/** Reads an image from the first of its mirrors, or its source, that can serve it. */
export function localImages(
  settings: RegistrySettings,
  clock: Clock,
): <T>(source: Reference, read: ReadImage<T>) => Promise<T> {
  const open = registries(clock)();
  return async (source, read) => {
    const routes = routesFor(source, settings.rules);
    const failures: PollerError[] = [];
    for (const route of new Set([...routes.mirrors, ...(routes.source ? [routes.source] : [])])) {
      try {
        const repository = open(route, (await settings.localKeychain?.(route)) ?? NO_CREDENTIALS, settings.network);
        return await read(repository, route.digest ?? (await repository.digestOfTag(route.tag ?? 'latest')), route);
      } catch (error) {
        failures.push(asPollerError(error));
      }
    }
    throw new PollerError(failures.at(-1)?.code ?? 'not-found', failures.map(({ message }) => message).join(' '));
  };
}

/** Reads paths and images with what this host knows, and no cluster. */
export function localReader(settings: RegistrySettings, clock: Clock): (source: string | Reference) => Promise<Side> {
  const withImage = localImages(settings, clock);
  return async (source) => {
    if (typeof source === 'string') return { label: source, catalog: await readPathCatalog(source) };
    return withImage(source, async (repository, digest, route) => ({
      label: formatReference({ ...route, digest }),
      catalog: await readImageCatalog(repository, digest, {}),
    }));
  };
}
