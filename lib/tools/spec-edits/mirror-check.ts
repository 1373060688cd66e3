import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { commandToApply, type DigestPullDoubt, doubtAboutDigestPulls } from '../../domain/image/digest-pulls.ts';
import { parseReference } from '../../domain/image/reference.ts';
import { type EditableCatalog, imageToEdit, refusal } from './edit.ts';

export interface MirrorSite {
  sources: ImageSources;
  aim: Aim;
  /** Prints a warning at once, so that it comes before any write and survives a refusal. */
  warnFirst(message: string): void;
}

/**
 * Tests whether the nodes' mirrors allow a pull by digest. Throws if the problem is of a kind in `refused`, and warns
 * of any other problem.
 */
export async function checkDigestMirrors(
  { sources, aim, warnFirst }: MirrorSite,
  catalog: EditableCatalog,
  refused: DigestPullDoubt['kind'][],
): Promise<void> {
  const doubt = doubtAboutDigestPulls(parseReference(imageToEdit(catalog)), await sources.nodeMirrors());
  if (!doubt) return;
  const { kind, message, manifest } = doubt;
  const remedy = manifest
    ? ` To add the mirror set, run: ${commandToApply(manifest, ['kubectl', ...aim.kubectl].join(' '))}`
    : '';
  if (!refused.includes(kind)) return warnFirst(`${message}${remedy}`);
  const wayOut = kind === 'bypassed' ? ' If every node can reach the source, you may pass --force instead.' : '';
  throw refusal(`${message}${wayOut}${remedy}`);
}
