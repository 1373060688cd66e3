import type * as z from 'zod';
import { decodeText } from '../../../base/decode.ts';
import { quoted } from '../../../base/text.ts';
import type { Bundle } from '../../../domain/catalog/model.ts';
import { traitsOf } from '../../../domain/catalog/traits.ts';
import { referenceOf, withoutUserInfo } from '../../../domain/image/reference.ts';
import { readManifests } from '../bundle/manifests.ts';
import { type bundleShape, firstIssue, objectProperty, PROPERTY_SHAPES, packageProperty } from './shapes.ts';
import { parseYaml } from './yaml.ts';

export type ReportProblem = (code: string, message: string) => void;

export function bundleOf(bundle: z.infer<typeof bundleShape>, report: ReportProblem): Omit<Bundle, 'hash'> {
  const { name, image, properties } = bundle;
  const subject = `the bundle ${quoted(name)}`;
  for (const { type, value } of properties) {
    const fault = propertyFault(type, value);
    if (fault)
      report(
        'malformed-property',
        `${subject} has a malformed ${quoted(type)} property (${fault}). Correct the property`,
      );
  }

  const stated = properties.filter(({ type }) => type === 'olm.package');
  const identity = stated.length === 1 ? packageProperty.safeParse(stated[0]?.value).data : undefined;
  if (stated.length !== 1) {
    report('package-property', `${subject} has ${stated.length} olm.package properties. Give the bundle exactly one`);
  } else if (identity && identity.packageName !== bundle.package) {
    report(
      'package-mismatch',
      `${subject} is in the package ${quoted(bundle.package)}, but its olm.package property says ${quoted(identity.packageName)}. Make them agree`,
    );
  }
  const has = (wanted: string): boolean => properties.some(({ type }) => type === wanted);
  const inline = has('olm.bundle.object');
  if (!image && !inline) {
    report('no-image', `${subject} has no image and no inline objects. Set its image`);
  }
  if (image && !referenceOf(image)) {
    report(
      'invalid-image',
      `${subject} has the image ${quoted(withoutUserInfo(image))}, which is not a valid image reference. Correct it`,
    );
  }
  for (const related of bundle.relatedImages) {
    if (!related.image || referenceOf(related.image)) continue;
    report(
      'invalid-related-image',
      `${subject} has the related image ${quoted(withoutUserInfo(related.image))}, which is not a valid image reference. Correct it`,
    );
  }
  const prohibited = has('olm.deprecated');
  const release = identity?.release;
  const related = [...new Set(bundle.relatedImages.map((item) => item.image))].filter((item) => item && item !== image);
  return {
    package: bundle.package,
    name,
    version: identity?.version ?? '',
    ...(release && { release }),
    ...(prohibited && { prohibited }),
    ...(inline !== has('olm.csv.metadata') && { describedBy: inline ? 'olm.bundle.object' : 'olm.csv.metadata' }),
    image,
    ...(inline && !image && { inline: readManifests(inlineFiles(properties)) }),
    ...traitsOf(properties),
    ...(related.length > 0 && { relatedImages: related }),
  };
}

function inlineFiles(properties: { type: string; value?: unknown }[]): [string, Uint8Array][] {
  return properties
    .filter(({ type }) => type === 'olm.bundle.object')
    .map(({ value }, index) => [
      `${index + 1}`,
      Buffer.from(objectProperty.safeParse(value).data?.data ?? '', 'base64'),
    ]);
}

function propertyFault(type: string, value: unknown): string | undefined {
  if (value === undefined) return 'it has no value';
  const shape = PROPERTY_SHAPES.get(type);
  if (!shape) return undefined;
  const { data, error } = shape.safeParse(value);
  if (error) return firstIssue(error);
  return shape === objectProperty && !isManifest((data as z.infer<typeof objectProperty>).data)
    ? 'data: expected JSON or YAML'
    : undefined;
}

/**
 * Whether the catalog server accepts an inline object. The server accepts anything that starts like JSON, and parses
 * the rest as YAML.
 */
function isManifest(base64: string): boolean {
  if (Buffer.from(base64.slice(0, 256), 'base64').toString().trimStart().startsWith('{')) return true;
  try {
    parseYaml(decodeText(Buffer.from(base64, 'base64'), 'The object'));
    return true;
  } catch {
    return false;
  }
}
