import { basename, join } from 'node:path';
import { type CatalogDiff, diffCatalogs, differs, NOTHING } from '../../domain/catalog/diff.ts';
import type { Catalog, Problem } from '../../domain/catalog/model.ts';
import {
  bundlesByImage,
  howToRender,
  outlineOf,
  unrenderedIn,
  whyNotComparable,
} from '../../domain/catalog/template.ts';
import { validate } from '../../domain/catalog/validate.ts';

export interface Side {
  label: string;
  catalog: Catalog;
  /** A path may hold a template that is yet to be rendered. An image is served as it is. */
  isPath?: boolean;
}

/** The result of comparing the old and the new content, before any Subscription is looked at. */
export interface CatalogComparison {
  /** Null if the two sides could not be compared. */
  diff: CatalogDiff | null;
  problems: Problem[];
  notes: string[];
  /** What a server would serve of each side. Null if that isn't known. */
  old: Catalog | null;
  next: Catalog | null;
  /** True if neither side is a template. */
  rendered: boolean;
  /** True if a side was given but can't be compared, such as one that is unreadable. */
  unchecked: boolean;
}

const comparisons = new WeakMap<Catalog, Map<Catalog | undefined, CatalogComparison>>();

/** Compares each pair of catalogs once, since the clusters of a fleet share their sides. */
export function compareOnce(from: Side | null, to: Side): CatalogComparison {
  const known = comparisons.get(to.catalog) ?? new Map<Catalog | undefined, CatalogComparison>();
  const comparison = known.get(from?.catalog) ?? compareSides(from, to);
  comparisons.set(to.catalog, known.set(from?.catalog, comparison));
  return comparison;
}

export function compareSides(from: Side | null, to: Side): CatalogComparison {
  const [before, after] = [from && viewOf(from, 'old'), viewOf(to, 'new')];
  const rendered = !before?.template && !after.template;
  const problems = after.content ? validate(after.content, !after.template) : after.faults;
  const notes = [...(before?.notes ?? []), ...after.notes];
  const [old, next] = [before?.content, after.content];
  const oldUnread = Boolean(old && isUnread(old));
  let diff: CatalogDiff | null = null;
  // Skip the diff if nothing of one side could be read, because everything would look added or removed.
  if (from && old && next && !oldUnread && !isUnread(next)) {
    const comparable = (content: Catalog, { catalog }: Side): Catalog =>
      rendered ? content : { ...content, bundles: bundlesByImage(catalog) };
    diff = diffCatalogs(comparable(old, from), comparable(next, to));
    if (
      old.packages.length + next.packages.length === 0 &&
      !differs({ ...diff, customObjects: NO_CHANGES.customObjects })
    ) {
      diff = null;
      notes.push('Neither side has a package, so there is nothing to compare.');
    }
  }

  if (diff && old?.format !== next?.format) {
    notes.push('One side is SQLite and the other file-based, so bundles are compared by version and image only.');
  }
  const [fault] = old && old !== next ? old.problems : [];
  if (fault && oldUnread) notes.push(`Nothing of the old content could be read: ${fault.message}`);
  else if (fault && diff)
    notes.push(`The old content has faults, so some of it may be missing from the comparison: ${fault.message}`);
  if (diff && next?.problems.length)
    notes.push('The new content has faults, so what is listed as removed may only be unreadable.');
  const bothEmpty = old && next && isEmpty(old) && isEmpty(next) && !isUnread(next) && !diff;
  return {
    diff,
    problems,
    notes,
    old: old && !oldUnread && !before?.template ? old : null,
    next: after.template ? null : next,
    rendered,
    unchecked: oldUnread || old === null || next === null || Boolean(bothEmpty),
  };
}

export const NO_CHANGES = diffCatalogs(NOTHING, NOTHING);

interface View {
  /** Null for templates that can't be compared. */
  content: Catalog | null;
  template: boolean;
  faults: Problem[];
  notes: string[];
}

function viewOf({ label, catalog, isPath }: Side, which: 'old' | 'new'): View {
  const faults = catalog.problems;
  // Make the path relative to the user's directory, so that the command that renders the template runs as printed.
  const pathOf = (file: string): string => (basename(label) === file ? label : join(label, file));
  const templates = isPath ? unrenderedIn(catalog).map((item) => ({ ...item, file: pathOf(item.file) })) : [];
  const [first] = templates;
  if (!first) {
    const [ignored] = catalog.templates ?? [];
    const notes = ignored
      ? [
          `In the ${which} content, ${ignored.file} is a template, which a server ignores. The template was not compared.`,
        ]
      : [];
    return { content: catalog, template: false, faults, notes };
  }
  const why = whyNotComparable(templates);
  const note = why
    ? `The ${which} content can't be compared: ${why}`
    : `The ${which} content's bundles are known only by their images, since ${howToRender(first)}`;
  return { content: why ? null : outlineOf(catalog, templates), template: true, faults, notes: [note] };
}

function isEmpty({ packages, channels, bundles }: Catalog): boolean {
  return packages.length + channels.length + bundles.length === 0;
}

function isUnread(catalog: Catalog): boolean {
  return catalog.problems.length > 0 && isEmpty(catalog);
}
