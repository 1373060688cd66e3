import type * as z from 'zod';
import { isRecord } from '../../../base/json.ts';
import { quoted } from '../../../base/text.ts';
import type { Catalog, ChannelEntry } from '../../../domain/catalog/model.ts';
import { bundleOf, type ReportProblem } from './bundle.ts';
import { hashOf } from './hash.ts';
import { bundleShape, channelShape, deprecationsShape, firstIssue, packageShape } from './shapes.ts';
import { isTemplate, readTemplate } from './template.ts';

/** What one document adds to a catalog. The messages of its problems don't name the file or the line yet. */
export type ObjectContent = Partial<Omit<Catalog, 'format'>> & {
  /** Why catalogd can't decode the document. catalogd serves a document that has any other problem. */
  undecodable?: string | undefined;
};
type Meta = Record<'schema' | 'package' | 'name', string>;

const CUSTOM_NAME = /^[a-zA-Z0-9][a-zA-Z0-9._-]*$/;
const KNOWN_SCHEMAS = new Set(['olm.package', 'olm.channel', 'olm.bundle', 'olm.deprecations']);

/**
 * Reduces one document to the fields that the catalog model keeps, and lists the problems that the server would refuse
 * it for.
 */
export function readObject(value: unknown): ObjectContent {
  const problems: Catalog['problems'] = [];
  const meta: Meta = { schema: '', package: '', name: '' };
  const report: ReportProblem = (code, message) => {
    problems.push({ code, package: meta.schema === 'olm.package' ? meta.name : meta.package, message });
  };
  if (!isRecord(value)) {
    if (value === null) report('no-schema', 'the document is empty or only a comment. Remove it and its ---');
    else report('unparsable-file', 'this is not a catalog object. Remove the file, or list it in .indexignore');
    return { problems, undecodable: value === null ? undefined : problems[0]?.message };
  }
  if (!readMeta(value, meta, report))
    return { problems, undecodable: problems.find(({ code }) => code !== 'no-schema')?.message };
  if (KNOWN_SCHEMAS.has(meta.schema)) return { ...readKnown(value, meta, report), problems };
  if (isTemplate(meta.schema)) return { templates: [readTemplate(value, meta.schema, readObject)], problems };
  for (const name of [meta.schema, meta.package]) {
    if (!name || CUSTOM_NAME.test(name)) continue;
    report(
      'invalid-custom-schema',
      `${quoted(name)} can't name a custom schema or its package. Use letters, digits and ._-, starting with a letter or digit`,
    );
  }
  // `hashOf` ignores the case of top-level keys and the order of some lists. Both may matter in a custom object, so
  // nest the object one level down.
  const hash = hashOf({ value });
  if (hash) return { customObjects: [{ ...meta, hash }], problems };
  report('unparsable-file', `an object of the schema ${quoted(meta.schema)} is nested too deeply. Simplify it`);
  return { problems };
}

function readMeta(object: Record<string, unknown>, meta: Meta, report: ReportProblem): boolean {
  const seen = new Map<string, string>();
  const faults: Parameters<ReportProblem>[] = [];
  for (const [key, value] of Object.entries(object)) {
    const folded = key.toLowerCase();
    const twin = seen.get(folded);
    if (twin)
      faults.push(['duplicate-key', `the keys ${quoted(twin)} and ${quoted(key)} differ only in case. Remove one`]);
    seen.set(folded, key);
    if (folded !== 'schema' && folded !== 'package' && folded !== 'name') continue;
    if (typeof value === 'string') meta[folded] = value;
    else faults.push(['wrong-type', `${key} must be a string. Put it in quotes`]);
  }
  if (faults.length === 0 && !meta.schema) {
    faults.push(['no-schema', 'the object has no schema. Add one, or list the file in .indexignore']);
  }
  for (const fault of faults) report(...fault);
  return faults.length === 0;
}

function readKnown(object: object, meta: Meta, report: ReportProblem): ObjectContent {
  const subject = `${meta.schema} ${quoted(meta.name || meta.package)}`;
  // Hash first, because that refuses an object that is nested too deeply for the steps below.
  const hash = hashOf(object);
  if (!hash) {
    report('unparsable-file', `${subject} is nested too deeply. Simplify it`);
    return {};
  }
  const read = <T>(shape: z.ZodType<T>, keep: (parsed: T) => ObjectContent): ObjectContent => {
    const { data, error } = shape.safeParse(object);
    if (!error) return keep(data);
    report('wrong-type', `${subject} has a field of the wrong type (${firstIssue(error)}). Correct it`);
    return {};
  };
  switch (meta.schema) {
    case 'olm.package':
      return read(packageShape, ({ name, defaultChannel }) => ({ packages: [{ name, defaultChannel, hash }] }));
    case 'olm.channel':
      return read(channelShape, ({ name, entries, properties }) => {
        const propertiesHash = properties.length > 0 && hashOf({ properties });
        const channel = { package: meta.package, name, entries: entries.map(entryOf) };
        return { channels: [{ ...channel, ...(propertiesHash && { propertiesHash }) }] };
      });
    case 'olm.bundle':
      return read(bundleShape, (bundle) => ({ bundles: [{ ...bundleOf(bundle, report), hash }] }));
    default:
      return read(deprecationsShape, ({ entries }) => ({
        deprecations: [
          { package: meta.package, entries: entries.map(({ reference, message }) => ({ ...reference, message })) },
        ],
      }));
  }
}

export function entryOf({ name, replaces, skips, skipRange }: Required<ChannelEntry>): ChannelEntry {
  return { name, ...(replaces && { replaces }), ...(skips.length > 0 && { skips }), ...(skipRange && { skipRange }) };
}
