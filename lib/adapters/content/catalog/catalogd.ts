// Follows operator-controller's internal/shared/util/image/{cache,filters}.go and operator-registry's WalkMetasFS.
// catalogd unpacks only the labelled directory and decodes each document in it. It validates nothing else.

import { oneLine, quoted } from '../../../base/text.ts';
import type { OutwardLinks } from '../layers/files.ts';
import type { CatalogFile } from './fbc.ts';

/** Whether catalogd would unpack and serve an image. A `cause` is a sentence. */
export type Unpacking = { kind: 'unpacks' } | { kind: 'broken' | 'unknown'; cause: string };

/**
 * Predicts whether catalogd can unpack these files. `files` has those that are not ignored, by path, with null for a
 * link that leads to no file.
 */
export function unpackingOf(files: [string, CatalogFile | null][], links: OutwardLinks): Unpacking {
  const outward = links.hard[0] ?? files.find(([path]) => links.symbolic.has(path))?.[0];
  if (outward !== undefined) {
    const cause = `${quoted(outward)} is a link with an absolute target or one outside the catalog's directory, which catalogd can't follow. Copy the file instead.`;
    return { kind: 'broken', cause };
  }
  let doubt: Unpacking | undefined;
  for (const [path, file] of files) {
    const name = oneLine(path, 200);
    if (!file)
      return {
        kind: 'broken',
        cause: `${name} is not a file or a link to one. Remove it, or list it in .indexignore.`,
      };
    if (!file.decodeFault) continue;
    const { kind, line, reason } = file.decodeFault;
    const cause = `${name}, line ${line}: ${reason}.`;
    if (kind === 'broken') return { kind, cause };
    doubt ??= { kind, cause };
  }
  return doubt ?? { kind: 'unpacks' };
}
