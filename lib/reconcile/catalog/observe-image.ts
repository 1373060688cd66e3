import { asPollerError } from '../../base/errors.ts';
import { parseReference } from '../../domain/image/reference.ts';
import type { UnpackAnswer } from '../../domain/observation.ts';
import type { CatalogView } from '../../domain/olm/catalog-view.ts';
import { imageAt } from '../../domain/olm/spec-change.ts';
import type { Pass } from '../context.ts';

// Questions about an image that the spec is about to name.

/** The digest that an image names, or that its tag points at. */
export async function digestBehind(
  { sources }: Pass,
  view: CatalogView,
  image: string,
  since: number,
): Promise<string> {
  const reference = parseReference(image);
  return reference.digest ?? (await sources.find(reference, view.secrets, since)).digest;
}

export async function wouldUnpack(pass: Pass, view: CatalogView, image: string, since: number): Promise<UnpackAnswer> {
  const { readerFor } = await import('../content/reader.ts');
  try {
    const exact = imageAt(image, await digestBehind(pass, view, image, since));
    const answer = await readerFor(pass, view.identity.uid).checkUnpacks(exact);
    if (answer.kind === 'unpacks') return answer;
    const cause = answer.cause.replace(/\.$/, '');
    if (!answer.stillReading) return { kind: answer.kind, cause };
    if (pass.reads.outlivesPass) return { kind: 'reading', cause };
    return { kind: 'unknown', cause: `${cause} (run the command again with a longer --timeout)` };
  } catch (error) {
    return { kind: 'unknown', cause: asPollerError(error).message.replace(/\.$/, '') };
  }
}
