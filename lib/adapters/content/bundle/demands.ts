import type { BundleReading } from '../../../domain/rights/demands.ts';
import type { Repository } from '../../registry/repository.ts';
import { onThread } from '../threads/pool.ts';
import { readImageBundle } from './files.ts';

/**
 * Reads the rights, install modes and Kubernetes version that a bundle image needs. It uses the files that OLM's unpack
 * pod would copy.
 */
export async function readImageDemands(
  repository: Repository,
  digest: string,
  signal?: AbortSignal,
): Promise<BundleReading> {
  const { manifests } = await readImageBundle(repository, digest);
  const files = [...manifests].flatMap(([name, bytes]): [string, Uint8Array][] => (bytes ? [[name, bytes]] : []));
  const reading = await onThread('readManifests', files, { subject: `${repository.name}@${digest}`, signal });
  const lacksCsv = typeof reading === 'object' && reading.installModes === null;
  return lacksCsv ? 'its image has no ClusterServiceVersion' : reading;
}
