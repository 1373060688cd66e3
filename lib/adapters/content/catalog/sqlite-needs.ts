import * as z from 'zod';
import { readJson } from '../../../base/json.ts';
import { append } from '../../../base/lists.ts';
import type { Bundle } from '../../../domain/catalog/model.ts';
import { type Property, type Traits, textField, traitsOf } from '../../../domain/catalog/traits.ts';
import type { Budget } from './limits.ts';
import type { Tables } from './sqlite-tables.ts';

const REQUIRED = new Map([
  ['olm.gvk', 'olm.gvk.required'],
  ['olm.package', 'olm.package.required'],
  ['olm.label', 'olm.label.required'],
  ['olm.constraint', 'olm.constraint'],
]);

/**
 * Returns a function that gives a bundle's APIs, requirements and related images, as OLM assembles them from the
 * database's tables.
 */
export function needsOf(
  tables: Tables,
  budget: Budget,
): (bundle: string, image: string) => Traits & Pick<Bundle, 'relatedImages'> {
  const typed = (table: string): Map<string, Property[]> => {
    const found = new Map<string, Property[]>();
    for (const { operatorbundle_name, type, value } of tables.optionalRows(
      table,
      'operatorbundle_name',
      'type',
      'value',
    )) {
      if (type === 'olm.bundle.object' || type === 'olm.csv.metadata') continue;
      budget.spend(type.length + value.length);
      const parsed = readJson(z.unknown(), value);
      const written = typeof parsed === 'number' ? value.trim() : undefined;
      append(found, operatorbundle_name, { type, value: parsed, written });
    }
    return found;
  };
  // Early databases tie an API to a channel's entry, and not to its bundle.
  const entries = new Map<string, string>();
  for (const row of tables.rows('channel_entry', 'entry_id', 'operatorbundle_name'))
    entries.set(row.entry_id, row.operatorbundle_name);
  const apis = (table: string): Map<string, Property[]> => {
    const found = new Map<string, Property[]>();
    for (const row of tables.optionalRows(
      table,
      'group_name',
      'version',
      'kind',
      'operatorbundle_name',
      'channel_entry_id',
    )) {
      const value = budget.keep({ group: row.group_name, version: row.version, kind: row.kind });
      append(found, row.operatorbundle_name || (entries.get(row.channel_entry_id) ?? ''), { type: 'olm.gvk', value });
    }
    return found;
  };
  const [properties, provided] = [typed('properties'), apis('api_provider')];
  const [dependencies, required] = [typed('dependencies'), apis('api_requirer')];
  const related = new Map<string, string[]>();
  for (const row of tables.optionalRows('related_image', 'operatorbundle_name', 'image'))
    append(related, row.operatorbundle_name, budget.keep(row.image));

  return (bundle, image) => {
    const needs = (dependencies.get(bundle) ?? required.get(bundle) ?? []).flatMap(asRequirement);
    const all = [...(properties.get(bundle) ?? provided.get(bundle) ?? []), ...needs];
    const relatedImages = [...new Set(related.get(bundle))].filter((one) => one && one !== image);
    return {
      ...traitsOf([...new Map(all.map((one) => [JSON.stringify(one), one])).values()]),
      ...(relatedImages.length > 0 && { relatedImages }),
    };
  };
}

function asRequirement({ type, value }: Property): Property[] {
  const range = { packageName: textField(value, 'packageName'), versionRange: textField(value, 'version') };
  const as = REQUIRED.get(type);
  return as ? [{ type: as, value: type === 'olm.package' ? range : value }] : [];
}
