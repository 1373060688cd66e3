import type { Clock } from '../../base/clock.ts';
import { digestOf } from '../../domain/image/digest.ts';
import { repositoryName } from '../../domain/image/reference.ts';
import { parseEcrHost } from '../aws/ecr-host.ts';
import type { OpenEcr } from '../aws/ecr-repository.ts';
import { RegistryClient } from './client.ts';
import type { OpenRepository } from './lookups.ts';
import { DIRECT, type Network } from './network.ts';
import { ociRepository, type Repository } from './repository.ts';
import { createTransport, type Transport } from './transport.ts';

/**
 * The most clients that are kept. More distinct networks than this means that settings have changed, so the oldest
 * client is dropped.
 */
const CLIENTS_KEPT = 256;

/**
 * Holds the registry clients of one process. Each network has its own client, so that a CA that one cluster trusts is
 * never trusted for another. Each pass opens repositories with its own abort signal.
 */
export function registries(
  clock: Clock,
  transportFor: (network: Network) => Transport = (network) => createTransport(undefined, network),
): (signal?: AbortSignal) => OpenRepository {
  const byContent = new Map<string, RegistryClient>();
  const byIdentity = new WeakMap<Network, RegistryClient>();
  const clientFor = (network: Network): RegistryClient => {
    const key = digestOf(JSON.stringify(network));
    const client = byContent.get(key) ?? new RegistryClient(clock, transportFor(network), network);
    byContent.set(key, client);
    for (const oldest of [...byContent.keys()].slice(0, -CLIENTS_KEPT)) byContent.delete(oldest);
    byIdentity.set(network, client);
    return client;
  };

  let ecr: Promise<OpenEcr> | undefined;
  return (passSignal) =>
    (reference, keychain, network = DIRECT, signal = passSignal) => {
      const client = byIdentity.get(network) ?? clientFor(network);
      const host = parseEcrHost(reference.registry);
      if (!host) return ociRepository(client, reference, keychain, signal);

      // The AWS SDK is loaded only once an image in ECR is asked about.
      let repository: Repository | undefined;
      const opened = async (): Promise<Repository> => {
        ecr ??= import('../aws/ecr-repository.ts').then(({ ecrRepositories }) => ecrRepositories(clock));
        const open = await ecr;
        repository ??= open(client, host, reference, keychain, signal);
        return repository;
      };
      return {
        name: repositoryName(reference),
        digestOfTag: async (tag) => (await opened()).digestOfTag(tag),
        manifest: async (digest) => (await opened()).manifest(digest),
        smallBlob: async (digest) => (await opened()).smallBlob(digest),
        referrers: async (digest) => (await opened()).referrers(digest),
        blob: async (digest) => (await opened()).blob(digest),
      };
    };
}
