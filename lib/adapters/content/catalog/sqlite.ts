import sqlite from 'node-sqlite3-wasm';
import * as z from 'zod';
import { messageOf, PollerError } from '../../../base/errors.ts';
import { readJson } from '../../../base/json.ts';
import { append } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import { type Bundle, type Catalog, type ChannelEntry, emptyCatalog } from '../../../domain/catalog/model.ts';
import { digestOf } from '../../../domain/image/digest.ts';
import { Budget } from './limits.ts';
import { entryOf } from './objects.ts';
import { needsOf } from './sqlite-needs.ts';
import { type TableRow, Tables } from './sqlite-tables.ts';

type Edge = TableRow<(typeof EDGE)[number]>;
type Stored = Omit<Bundle, 'package'> & { skipRange: string };

const EDGE = ['entry_id', 'channel_name', 'package_name', 'operatorbundle_name', 'replaces', 'depth'] as const;

const csvShape = z.object({
  metadata: z.object({ annotations: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  spec: z.object({ version: z.string().nullish() }).nullish(),
});

/** Reads a SQLite catalog. `copy` must be the path of a private copy, because SQLite may write to the file. */
export function readDatabase(copy: string, name: string): Catalog {
  const empty = emptyCatalog('sqlite');
  const database = new sqlite.Database(copy, { fileMustExist: true });
  try {
    // This build of SQLite has no shared memory, which a write-ahead log needs unless the lock is exclusive.
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF');
    return { ...empty, ...contentOf(new Tables(database)) };
  } catch (error) {
    if (error instanceof PollerError) throw error;
    const message = `${oneLine(name, 200)} is not a readable SQLite catalog (${oneLine(messageOf(error), 120)}). Build it again.`;
    return { ...empty, problems: [{ code: 'unparsable-file', package: '', message }] };
  } finally {
    database.close();
  }
}

function contentOf(tables: Tables): Omit<Catalog, 'format' | 'problems'> {
  const budget = new Budget();
  const packages = Array.from(tables.rows('package', 'name', 'default_channel'), (row) =>
    budget.keep({ name: row.name, defaultChannel: row.default_channel, hash: digestOf(JSON.stringify(row)) }),
  );
  const stored = bundlesOf(tables, budget);
  const edges = new Map<string, Edge[]>();
  for (const edge of tables.rows('channel_entry', ...EDGE)) {
    append(edges, `${edge.package_name}\n${edge.channel_name}`, budget.keep(edge));
  }

  const bundles = new Map<string, Bundle>();
  const channels = Array.from(tables.rows('channel', 'name', 'package_name', 'head_operatorbundle_name'), (row) => {
    const entries = entriesOf(edges.get(`${row.package_name}\n${row.name}`) ?? [], stored);
    for (const entry of entries) {
      const { skipRange: _, ...bundle } = stored.get(entry.name) as Stored;
      bundles.set(`${row.package_name}\n${entry.name}`, { package: row.package_name, ...bundle });
    }
    return budget.keep({ package: row.package_name, name: row.name, entries, head: row.head_operatorbundle_name });
  });

  const deprecated = new Set(
    Array.from(tables.optionalRows('deprecated', 'operatorbundle_name'), (row) => budget.keep(row.operatorbundle_name)),
  );
  const notices = new Map<string, Catalog['deprecations'][number]['entries']>();
  for (const { name, package: owner } of bundles.values()) {
    if (deprecated.has(name))
      append(notices, owner, { schema: 'olm.bundle', name, message: 'It can no longer be installed.' });
  }
  const deprecations = [...notices].map(([owner, entries]) => ({ package: owner, entries }));
  return { packages, channels, bundles: [...bundles.values()], deprecations };
}

function bundlesOf(tables: Tables, budget: Budget): Map<string, Stored> {
  const prohibited = new Set<string>();
  const details = new Map<string, string[]>();
  for (const table of ['properties', 'dependencies', 'related_image']) {
    for (const row of tables.optionalRows(table, 'operatorbundle_name', 'type', 'value', 'image')) {
      if (table === 'properties' && row.type === 'olm.deprecated') prohibited.add(row.operatorbundle_name);
      append(details, budget.keep(row.operatorbundle_name), digestOf(JSON.stringify([table, row])));
    }
  }
  const needs = needsOf(tables, budget);
  const stored = new Map<string, Stored>();
  for (const row of tables.rows('operatorbundle', 'name', 'bundlepath', 'version', 'skiprange', 'csv', 'bundle')) {
    const { name, bundlepath: image } = row;
    // Before opm's schema migration 5, the version and the skipRange are stored only in the CSV.
    const csv = row.version ? undefined : readJson(csvShape, row.csv);
    const version = row.version || (csv?.spec?.version ?? '');
    const skipRange = row.skiprange || `${csv?.metadata?.annotations?.['olm.skipRange'] ?? ''}`;
    // opm drops the manifests of a bundle that stops being a channel head. If the image is named by digest, leave the
    // manifests out of the hash, so that this doesn't look like a change.
    const manifests = image.includes('@') ? [] : [digestOf(row.csv), digestOf(row.bundle)];
    const hash = digestOf(JSON.stringify([name, version, image, manifests, [...new Set(details.get(name))].sort()]));
    stored.set(name, {
      ...budget.keep({ name, version, image, hash, skipRange, ...(prohibited.has(name) && { prohibited: true }) }),
      ...needs(name, image),
    });
  }
  return stored;
}

/**
 * Rebuilds a channel's entries from its rows. The chain of rows that starts at depth 0 gives `replaces`, and every
 * other edge is a skip.
 */
function entriesOf(edges: Edge[], stored: Map<string, Stored>): ChannelEntry[] {
  const byId = new Map(edges.map((edge) => [edge.entry_id, edge]));
  const chain = new Set<Edge>();
  for (let edge = edges.find(({ depth }) => depth === '0'); edge && !chain.has(edge); edge = byId.get(edge.replaces)) {
    chain.add(edge);
  }
  const entries = new Map<string, Required<ChannelEntry>>();
  for (const edge of edges) {
    const bundle = stored.get(edge.operatorbundle_name);
    if (!bundle) continue;
    const entry = entries.get(bundle.name) ?? {
      name: bundle.name,
      replaces: '',
      skips: [],
      skipRange: bundle.skipRange,
    };
    entries.set(bundle.name, entry);
    const older = byId.get(edge.replaces)?.operatorbundle_name;
    if (older && chain.has(edge)) entry.replaces = older;
    else if (older) entry.skips.push(older);
  }
  return [...entries.values()].map((entry) => entryOf({ ...entry, skips: [...new Set(entry.skips)] }));
}
