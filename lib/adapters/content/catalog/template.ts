import { isRecord } from '../../../base/json.ts';
import { quoted } from '../../../base/text.ts';
import { BASIC_TEMPLATE, type Catalog, type Template } from '../../../domain/catalog/model.ts';
import { fieldOf, textField } from '../../../domain/catalog/traits.ts';
import { referenceOf } from '../../../domain/image/reference.ts';
import { CATALOG_LIMITS } from './limits.ts';

type ReadObject = (value: unknown) => Partial<Omit<Catalog, 'format'>>;

export function isTemplate(schema: string): boolean {
  return /^olm\.(semver|composite(\.catalogs)?|template\.[\w.-]{1,60})$/.test(schema);
}

/**
 * Reads a catalog template. Only a basic template yields content: it lists ordinary catalog objects, but gives only an
 * image for each bundle.
 */
export function readTemplate(object: Record<string, unknown>, schema: string, readObject: ReadObject): Template {
  const template: Template = {
    schema,
    file: '',
    packages: [],
    channels: [],
    deprecations: [],
    images: [],
    problems: [],
  };
  if (schema !== BASIC_TEMPLATE) return template;
  const report = (code: string, message: string): void => void template.problems.push({ code, package: '', message });
  const entries = fieldOf(object, 'entries') ?? [];
  if (!Array.isArray(entries)) {
    report('wrong-type', 'entries must be a list. Correct it');
    return template;
  }
  // Read each entry only once. YAML aliases could repeat a large entry very many times, and a duplicate is a fault
  // anyway.
  const seen = new Set<unknown>();
  for (const entry of entries) {
    if (template.problems.length >= CATALOG_LIMITS.problemsPerFile) break;
    const kind = textField(entry, 'schema');
    if (isRecord(entry) && seen.has(entry)) report('duplicate-entry', 'an alias lists one entry twice. Keep one');
    else if (isRecord(entry) && kind === 'olm.bundle') {
      const image = textField(entry, 'image');
      if (!image) report('no-image', 'a bundle has no image. Set its image');
      else if (!referenceOf(image))
        report('invalid-image', `${quoted(image)} is not a valid image reference. Correct it`);
      else template.images.push(image);
      if (image && ['package', 'properties', 'relatedimages'].some((name) => isSet(fieldOf(entry, name))))
        report('invalid-template', `the bundle ${quoted(image)} is already rendered. Keep only its schema and image`);
    } else if (!isTemplate(kind)) {
      const { packages = [], channels = [], deprecations = [], customObjects, problems = [] } = readObject(entry);
      template.packages.push(...packages);
      template.channels.push(...channels);
      template.deprecations.push(...deprecations);
      for (const object of customObjects ?? []) {
        template.customObjects ??= [];
        template.customObjects.push(object);
      }
      template.problems.push(...problems);
    }
    seen.add(entry);
  }
  return template;
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}
