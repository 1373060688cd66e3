import type { Dump } from '../../adapters/saved/tally.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { Reference } from '../../domain/image/reference.ts';
import type { Selection } from '../../reconcile/scope.ts';
import { compareSides } from './compare.ts';
import type { LocalContent } from './local-content.ts';
import { type DiffResult, diffReportOn } from './report.ts';

/** Objects that were saved from a cluster, and the catalog among them that the content is for. */
export interface Saved {
  paths: string[];
  catalog: Selection;
  checkImages: boolean;
}

/** Compares two paths or images, with no cluster. */
export async function diffBetween(
  local: LocalContent,
  older: string | Reference,
  newer: string | Reference,
  saved?: Saved,
): Promise<DiffResult> {
  const [from, to, dump] = await Promise.all([local.side(older), local.side(newer), saved && read(saved.paths)]);
  const labels = { from: from.label, to: to.label };
  const comparison = compareSides(from, to);
  if (!saved || !dump) return diffReportOn(labels, comparison);

  const { catalogAmong, impactOnSaved } = await import('./saved-impact.ts');
  const { checkImages } = saved;
  const unread = dump.skipped.find((one) => one.unread);
  let catalog: ReturnType<typeof catalogAmong>;
  try {
    catalog = catalogAmong(dump.objects, saved.catalog);
  } catch (error) {
    throw unread && hasCode(error, 'not-found') ? new PollerError('invalid-file', unread.message) : error;
  }
  // A file that can't be read may hold the one Subscription that is harmed.
  const unchecked = comparison.unchecked || unread !== undefined;
  const skipped = dump.skipped.map(({ unread, message }) => (unread ? message : `Skipped: ${message}`));
  return diffReportOn(
    { kind: catalog.kind, ...labels },
    { ...comparison, unchecked, notes: [...comparison.notes, ...skipped] },
    (sides) => impactOnSaved(catalog, { ...sides, checkImages }, local),
  );
}

async function read(paths: string[]): Promise<Dump<Record<string, unknown>>> {
  const { readDump } = await import('../../adapters/saved/files.ts');
  return readDump(paths, { pick: ({ raw }) => raw, logs: false });
}
