import { gunzipSync, gzipSync } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { YAMLException } from 'js-yaml';
import * as z from 'zod';
import { ANNOTATIONS_FILE, BUNDLE_LIMITS, type BundleFiles, PACKAGE } from '../../adapters/content/bundle/files.ts';
import { parseYaml } from '../../adapters/content/catalog/yaml.ts';
import { textOf } from '../../base/decode.ts';
import { quoted } from '../../base/text.ts';

interface PackedFile {
  name: string;
  key: string;
  content: Buffer;
  /** The content after gzip and base64. Its length is what counts toward the ConfigMap's limit. */
  value: string;
}

export interface PackedBundle {
  package: string;
  csv: string | null;
  annotations: Record<string, string>;
  /** In the order of their keys, which is the order that OLM loads them in. */
  files: PackedFile[];
  storedBytes: number;
  /** If there is any problem, the bundle is not stored. */
  problems: string[];
  warnings: string[];
}

const NEARLY_FULL = 0.9;

export function packBundle({ annotations, manifests }: BundleFiles): PackedBundle {
  const problems: string[] = [];
  const warnings: string[] = [];
  const keys = keysFor([...manifests.keys()]);
  const files: PackedFile[] = [];
  for (const [name, content] of manifests) {
    if (content === null || name.includes('/')) {
      problems.push(`${quoted(name)} is not a file directly in the manifests directory, as OLM requires. Move it.`);
    } else if (name !== ANNOTATIONS_FILE) {
      files.push({ name, key: keys.get(name) ?? name, content, value: encodeValue(content) });
    }
  }
  files.sort((a, b) => (a.key < b.key ? -1 : 1));

  const csvs: NonNullable<Manifest['object']>[] = [];
  for (const { name, content } of files) {
    const { object, trouble } = inspectManifest(content);
    if (trouble) warnings.push(`${quoted(name)} ${trouble}.`);
    if (object?.kind === 'ClusterServiceVersion') csvs.push(object);
  }
  const csv = csvs.at(-1);
  if (!csv) problems.push('The bundle has no ClusterServiceVersion that OLM can read. Add one, or correct its file.');
  else if (!csv.apiVersion) problems.push(`The ClusterServiceVersion ${quoted(csv.name)} has no apiVersion. Add it.`);
  if (csv && csvs.length > 1)
    warnings.push(`The bundle has ${csvs.length} ClusterServiceVersions. OLM takes ${quoted(csv.name)}.`);

  const storedBytes = files.reduce((sum, { value }) => sum + value.length, 0);
  const limit = BUNDLE_LIMITS.storedBytes;
  if (storedBytes > limit) {
    problems.push(
      `The bundle takes ${storedBytes} bytes stored, ${storedBytes - limit} over OLM's limit of ${limit}. Shrink its largest files, for example by dropping descriptions from CRDs.`,
    );
  } else if (storedBytes > limit * NEARLY_FULL) {
    warnings.push(
      "The bundle is close to OLM's limit, and OLM's own unpack pod may need about 2% more room than this.",
    );
  }
  return {
    package: annotations[PACKAGE] ?? '',
    csv: csv?.name ?? null,
    annotations,
    files,
    storedBytes,
    problems,
    warnings,
  };
}

const LONGEST_KEY = 253;

/**
 * Turns a file name into a legal ConfigMap key. This replaces characters as OLM does, and then meets the API server's
 * further rules.
 */
function legal(name: string): string {
  return name
    .replace(/[^A-Za-z0-9._-]/gu, '-')
    .replace(/^\.(?=\.|$)|^$/, '-')
    .slice(0, LONGEST_KEY);
}

/**
 * Chooses a ConfigMap key for each file name. A name that is already legal is unchanged. No two files share a key,
 * although they can in OLM.
 */
export function keysFor(names: string[]): Map<string, string> {
  const keys = new Map(names.filter((name) => legal(name) === name).map((name) => [name, name]));
  const taken = new Set(keys.values());
  for (const name of names.filter((one) => !keys.has(one)).sort()) {
    let key = legal(name);
    for (let count = 2; taken.has(key); count++) {
      const suffix = `-${count}`;
      key = legal(name).slice(0, LONGEST_KEY - suffix.length) + suffix;
    }
    taken.add(key);
    keys.set(name, key);
  }
  return keys;
}

/** The value that OLM stores. In JSON, `binaryData` wraps it in base64 once more. */
export function encodeValue(content: Buffer): string {
  // Compress as much as possible, so that we don't refuse a bundle that just fits with OLM's own compressor.
  return gzipSync(content, { level: 9 }).toString('base64');
}

/** Whether OLM's loader would decode `value` to `content`. Compressors differ, so equal files needn't be equal values. */
export function decodesTo(value: string, content: Buffer): boolean {
  const packed = Buffer.from(value, 'base64');
  // Node ignores stray characters and trailing bytes, where Go fails, so check for both. A gzip stream ends with its
  // content's length.
  if (packed.toString('base64') !== value) return false;
  try {
    const unpacked = gunzipSync(packed, { maxOutputLength: content.length + 1 });
    return unpacked.equals(content) && packed.readUInt32LE(packed.length - 4) === content.length;
  } catch {
    return false;
  }
}

/** What OLM's loader finds in one file. The loader reads only the first document, and doesn't report what it skips. */
interface Manifest {
  object: { apiVersion: string; kind: string; name: string } | null;
  /** A warning, as the rest of a sentence that starts with the file's name. */
  trouble: string | null;
}

const head = z.object({
  apiVersion: z.string().catch(''),
  kind: z.string().min(1),
  metadata: z.object({ name: z.string() }).catch({ name: '' }),
});

const SEPARATOR = /^---[ \t]*(?:#.*)?\r?$/m;
const hasContent = (document: string): boolean => /^[ \t]*[^\s#]/m.test(document);

function inspectManifest(content: Buffer): Manifest {
  const skipped = (why: string): Manifest => ({ object: null, trouble: `${why}, so OLM can't use it` });
  const text = getBOMEncoding(content)?.startsWith('utf-16') ? undefined : textOf(content);
  if (text === undefined) {
    return { object: null, trouble: 'is not saved as UTF-8, so OLM would drop or garble it. Save it as UTF-8' };
  }

  const documents = text.split(SEPARATOR);
  if (documents[0] === '') documents.shift();
  const [first = '', ...rest] = documents;
  const more = rest.some(hasContent);
  if (more && !hasContent(first)) return skipped('has only comments or blank lines before its first "---"');

  let value: unknown;
  try {
    value = parseYaml(first);
  } catch (error) {
    const line = error instanceof YAMLException && error.mark ? ` at line ${error.mark.line + 1}` : '';
    return skipped(`is not valid YAML or JSON${line}`);
  }
  const { data } = head.safeParse(value);
  if (!data) return skipped('is not a Kubernetes object');
  return {
    object: { apiVersion: data.apiVersion, kind: data.kind, name: data.metadata.name },
    trouble: more ? 'has several documents, and OLM uses only the first' : null,
  };
}
