import { createHash } from 'node:crypto';

/**
 * Returns the name of a bundle's ConfigMap and first unpack Job. OLM hashes the image reference as written, and cuts
 * the hash to the 63 characters that a label's value may have.
 */
export function configMapName(image: string): string {
  return createHash('sha256').update(image).digest('hex').slice(0, 63);
}
