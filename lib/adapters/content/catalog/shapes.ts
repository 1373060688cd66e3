import * as z from 'zod';
import { isRecord } from '../../../base/json.ts';
import { oneLine } from '../../../base/text.ts';

// These schemas decode as Go does: keys match in any case, and a null or missing field gets its empty value.

function struct<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  const exact = new Set(names.values());
  const isPlain = (value: Record<string, unknown>): boolean => {
    for (const key in value) if (exact.has(key) ? value[key] === null : names.has(key.toLowerCase())) return false;
    return true;
  };
  return z.preprocess((value) => {
    if (!isRecord(value)) return value ?? {};
    if (isPlain(value)) return value;
    const known: Record<string, unknown> = {};
    for (const key of Object.keys(value).sort()) {
      const name = names.get(key.toLowerCase());
      if (name && value[key] !== null) known[name] = value[key];
    }
    return known;
  }, z.object(shape));
}

/** A struct as a field, which may be left out. */
const part = <Shape extends z.ZodRawShape>(shape: Shape) => struct(shape).prefault({});
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const text = z.string().default('');
const texts = list(z.preprocess((value) => value ?? '', z.string()));
const textMap = z.record(z.string(), z.string().nullable()).optional();
const base64 = z.string().refine(isBase64, 'expected base64').default('');

function isBase64(value: string): boolean {
  // Nearly all base64 survives a round trip unchanged, and that test is several times quicker than a regular
  // expression.
  if (Buffer.from(value, 'base64').toString('base64') === value) return true;
  const joined = value.replace(/[\r\n]/g, '');
  return (
    joined.length % 4 === 0 &&
    !/[^A-Za-z0-9+/]/.test(joined.slice(0, -2)) &&
    /^(|[A-Za-z0-9+/]{2}|[A-Za-z0-9+/]=|==)$/.test(joined.slice(-2))
  );
}

// A property whose value is null differs from one with no value. `struct` treats both alike, so it is not used here.
const property = z.preprocess(
  (item) => {
    if (!isRecord(item)) return item ?? {};
    const field = (name: string): unknown => item[Object.keys(item).find((key) => key.toLowerCase() === name) ?? name];
    return { type: field('type') ?? '', value: field('value') };
  },
  z.object({ type: text, value: z.unknown().optional() }),
);
const properties = list(property);

export const packageShape = struct({
  name: text,
  defaultChannel: text,
  description: text,
  icon: part({ base64data: base64, mediatype: text }),
  properties,
});

export const channelShape = struct({
  package: text,
  name: text,
  entries: list(struct({ name: text, replaces: text, skips: texts, skipRange: text })),
  properties,
});

export const bundleShape = struct({
  package: text,
  name: text,
  image: text,
  properties,
  relatedImages: list(struct({ name: text, image: text })),
});

export const deprecationsShape = struct({
  package: text,
  entries: list(struct({ reference: part({ schema: text, name: text }), message: text })),
});

export const packageProperty = struct({ packageName: text, version: text, release: text });
export const objectProperty = struct({ data: base64 });

const gvk = { group: text, kind: text, version: text };
const link = { name: text, url: text };
const descriptors = list(struct({ path: text, displayName: text, description: text, 'x-descriptors': texts }));
const api = struct({
  name: text,
  version: text,
  kind: text,
  displayName: text,
  description: text,
  resources: list(struct({ name: text, kind: text, version: text })),
  specDescriptors: descriptors,
  statusDescriptors: descriptors,
  actionDescriptors: descriptors,
});
const apis = part({ owned: list(api), required: list(api) });

export const PROPERTY_SHAPES = new Map<string, z.ZodType>([
  ['olm.package', packageProperty],
  ['olm.package.required', struct({ packageName: text, versionRange: text })],
  ['olm.gvk', struct(gvk)],
  ['olm.gvk.required', struct(gvk)],
  ['olm.bundle.object', objectProperty],
  ['olm.channel', struct({ channelName: text, priority: z.int().optional() })],
  [
    'olm.csv.metadata',
    struct({
      annotations: textMap,
      labels: textMap,
      apiServiceDefinitions: apis,
      crdDescriptions: apis,
      description: text,
      displayName: text,
      installModes: list(struct({ type: text, supported: z.boolean().optional() })),
      keywords: texts,
      links: list(struct(link)),
      maintainers: list(struct({ name: text, email: text })),
      maturity: text,
      minKubeVersion: text,
      nativeAPIs: list(struct(gvk)),
      provider: part(link),
    }),
  ],
]);

export function firstIssue({ issues: [issue] }: z.ZodError): string {
  const message = issue?.message.replace(/^Invalid input: /, '');
  return oneLine(issue?.path.length ? `${issue.path.join('.')}: ${message}` : `${message}`, 200);
}
