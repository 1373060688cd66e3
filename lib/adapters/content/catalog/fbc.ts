import { PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import { type Catalog, emptyCatalog } from '../../../domain/catalog/model.ts';
import type { Budget } from './limits.ts';
import type { ObjectContent } from './objects.ts';

/** Why catalogd can't decode a document (`broken`), or why we can't tell whether it can (`unknown`). */
export interface DecodeFault {
  kind: 'broken' | 'unknown';
  reason: string;
}

/** One file of a file-based catalog. It has no name, since links can give it several. */
export interface CatalogFile {
  objects: { line: number; content: ObjectContent }[];
  /** An object too large to read. That is an error only if the file turns out to be served. */
  tooLarge?: { line: number; reason: string };
  /** This is stored apart from the file's problems, because only the first few of those are kept. */
  decodeFault?: DecodeFault & { line: number };
}

/**
 * Builds a catalog from the files that are served. `files` has them by path, with null for a link that leads to no
 * file.
 */
export function assemble(files: [string, CatalogFile | null][], budget: Budget): Catalog {
  const catalog = emptyCatalog('fbc');
  const seen = new Set<CatalogFile>();
  for (const [path, file] of files.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const name = oneLine(path, 200);
    if (!file) {
      const message = `${name} is not a file or a link to one. Remove it, or list it in .indexignore.`;
      catalog.problems.push({ code: 'unreadable-file', package: '', message });
      continue;
    }
    if (file.tooLarge) {
      throw new PollerError(
        'limit-exceeded',
        `${name}, line ${file.tooLarge.line}: one object ${file.tooLarge.reason}. Make it smaller, or move the file out of the catalog.`,
      );
    }
    const objects = seen.has(file) ? budget.keep(file.objects) : file.objects;
    seen.add(file);
    for (const { line, content } of objects) {
      catalog.packages.push(...(content.packages ?? []));
      catalog.channels.push(...(content.channels ?? []));
      catalog.bundles.push(...(content.bundles ?? []));
      catalog.deprecations.push(...(content.deprecations ?? []));
      for (const object of content.customObjects ?? []) {
        catalog.customObjects ??= [];
        catalog.customObjects.push(object);
      }
      for (const template of content.templates ?? []) {
        catalog.templates ??= [];
        catalog.templates.push({ ...template, file: name });
      }
      for (const found of content.problems ?? []) {
        catalog.problems.push({ ...found, message: `${name}, line ${line}: ${found.message}.` });
      }
    }
  }
  return catalog;
}
