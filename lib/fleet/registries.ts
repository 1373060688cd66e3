import { parseEcrHost } from '../aws/ecr-host.ts';
import type { OpenEcr } from '../aws/ecr-repository.ts';
import { repositoryName } from '../image/reference.ts';
import { RegistryClient } from '../registry/client.ts';
import type { OpenRepository } from '../registry/lookups.ts';
import { ociRepository, type Repository } from '../registry/repository.ts';
import type { Clock } from '../time/clock.ts';

/** The registry clients of one process. Each pass opens repositories with its own signal. */
export function registries(clock: Clock, client = new RegistryClient(clock)): (signal?: AbortSignal) => OpenRepository {
  let ecr: Promise<OpenEcr> | undefined;
  return (signal) => (reference, keychain) => {
    const host = parseEcrHost(reference.registry);
    if (!host) return ociRepository(client, reference, keychain, signal);

    // The AWS SDK is loaded only once an image in ECR is asked about.
    let repository: Repository | undefined;
    const opened = async (): Promise<Repository> => {
      ecr ??= import('../aws/ecr-repository.ts').then(({ ecrRepositories }) => ecrRepositories(client, clock));
      const open = await ecr;
      repository ??= open(host, reference, keychain, signal);
      return repository;
    };
    return {
      name: repositoryName(reference),
      digestOfTag: async (tag) => (await opened()).digestOfTag(tag),
      manifest: async (digest) => (await opened()).manifest(digest),
      smallBlob: async (digest) => (await opened()).smallBlob(digest),
    };
  };
}
