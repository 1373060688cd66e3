import { decodeText } from '../../../base/decode.ts';
import { messageOf } from '../../../base/errors.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import type { BundleReading } from '../../../domain/rights/demands.ts';
import { demandsOf } from '../../../domain/rights/manifests.ts';
import { parseEveryYaml } from '../catalog/yaml.ts';

/**
 * Reads what a bundle's manifests need from a cluster. If one file doesn't parse, the whole bundle is unknown, because
 * OLM may still be able to parse that file.
 */
export function readManifests(files: [name: string, bytes: Uint8Array][]): BundleReading {
  const manifests: unknown[][] = [];
  const created: unknown[] = [];
  for (const [name, bytes] of files) {
    try {
      const documents = documentsIn(decodeText(bytes, 'It'));
      manifests.push(documents.filter((one) => !isCrd(one)));
      // OLM v0 takes only a file's first document, and nothing from a subdirectory.
      if (!name.includes('/') && !isCrd(documents[0])) created.push(documents[0]);
    } catch (error) {
      return `its manifest ${quoted(name)} doesn't parse (${oneLine(messageOf(error).split('\n')[0] ?? '', 200)})`;
    }
  }
  return demandsOf(manifests.flat(), created);
}

function documentsIn(text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return parseEveryYaml(text);
  }
}

/** CRDs are most of a bundle's bytes, and grant nothing. */
function isCrd(manifest: unknown): boolean {
  return (manifest as { kind?: unknown } | null)?.kind === 'CustomResourceDefinition';
}
