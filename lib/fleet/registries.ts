import { RegistryClient } from '../registry/client.ts';
import type { OpenRepository } from '../registry/lookups.ts';
import { ociRepository } from '../registry/repository.ts';
import type { Clock } from '../time/clock.ts';

/** The registry clients of one process. Each pass opens repositories with its own signal. */
export function registries(clock: Clock): (signal?: AbortSignal) => OpenRepository {
  const client = new RegistryClient(clock);
  return (signal) => (reference, keychain) => ociRepository(client, reference, keychain, signal);
}
