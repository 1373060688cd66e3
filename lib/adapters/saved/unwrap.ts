import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import { firstFew } from '../../base/lists.ts';
import type { Lines } from '../../base/yaml.ts';
import { type AnyObject, type Kind, READ_WHEN_DELETED, SCHEMAS } from '../../domain/diagnosis/objects.ts';
import type { Budget } from '../content/catalog/limits.ts';
import { templateError } from './other-formats.ts';
import { type Filled, fill, type Parameters } from './placeholders.ts';
import { MANIFESTS, WRAPPERS } from './wrappers.ts';

/** The API groups that are read. Other projects have kinds named Subscription or Job too. */
const GROUPS = [
  '',
  'apiextensions.k8s.io',
  'apps',
  'batch',
  'events.k8s.io',
  'operators.coreos.com',
  'packages.operators.coreos.com',
  'olm.operatorframework.io',
];
const DEPTH = 8;

const envelope = z.looseObject({
  apiVersion: z.string().optional(),
  kind: z.string().optional(),
  items: z.array(z.unknown()).nullish(),
});

/** An object as it was saved, but always with its kind, which the items of a typed list leave out. */
export type RawObject = Record<string, unknown>;

export interface SavedObject {
  object: AnyObject;
  raw: RawObject;
  /** The object's kind, namespace and name. Set only if the object came out of a Template or a policy. */
  wrappedName?: string;
}

export interface Omission {
  message: string;
  /** True if what was left out could hide a fault. */
  unread: boolean;
  wrappedName?: string;
}

export interface Holdings {
  found: SavedObject[];
  omissions: Omission[];
  /** The kind of each object that nothing here reads. */
  others: string[];
  /** Whether there was a List, which may be empty. */
  hasList: boolean;
}

interface Source {
  file: string;
  text: string;
  lines?: Lines;
  budget?: Budget | undefined;
}

interface Place {
  depth: number;
  implied?: { kind: string | undefined; apiVersion: string };
  /** The kind and name of the outermost Template or policy around the object. */
  wrapper?: string;
  parameters?: Parameters | undefined;
}

export function describeObject({ kind, metadata }: RawObject): string {
  const { namespace, name } = isRecord(metadata) ? metadata : {};
  const path = [namespace, name].filter((part) => typeof part === 'string' && part).join('/');
  return `${kind} ${path}`.trim();
}

/** Uses `generateName` as the name of a manifest that has none, as is common for OperatorGroups and hook Jobs. */
function named(metadata: unknown): unknown {
  return isRecord(metadata) ? { name: metadata.generateName, ...metadata } : metadata;
}

function isRead(kind: string, { metadata }: RawObject): boolean {
  if (READ_WHEN_DELETED.includes(kind)) return isRecord(metadata) && Boolean(metadata.deletionTimestamp);
  return Object.hasOwn(SCHEMAS, kind);
}

function unknownIn({ blanks }: Filled): string {
  const paths = firstFew([...new Set(blanks.map(({ path }) => path))]);
  return blanks.some(({ lacks }) => lacks === 'parameter')
    ? `takes ${paths} from a parameter with no value. Give the output of \`oc process --local -f FILE -p NAME=VALUE\` to -f.`
    : `takes ${paths} from a template that only a hub or a cluster can fill. Save the object from a managed cluster.`;
}

/**
 * Returns a required field that a wrapped object lacks, if any. A policy may name only the fields that it checks, and
 * an OperatorPolicy may leave the catalog to the cluster.
 */
function lackIn({ kind, metadata, spec }: RawObject): string | undefined {
  if (!isRecord(metadata) || !metadata.name) return 'metadata.name';
  const needed = kind === 'Subscription' ? ['name', 'source', 'sourceNamespace'] : [];
  const lacking = needed.find((field) => !isRecord(spec) || !spec[field]);
  return lacking && `spec.${lacking}`;
}

/** Extracts the objects from some documents, including those inside Lists, Templates and policies. */
export function unwrap(documents: unknown[], { file, text, lines, budget }: Source): Holdings {
  const holdings: Holdings = { found: [], omissions: [], others: [], hasList: false };
  let allowance = 2 ** 20 + 20 * text.length;
  const spend = (size: number): void => {
    allowance -= size;
    if (allowance >= 0) return;
    const message = `${file} grows to over 20 times its size through aliases or parameters. Write its objects out.`;
    throw new PollerError('limit-exceeded', message);
  };

  const keep = (raw: RawObject, document: unknown, wrappedName?: string): void => {
    const { data, error } = SCHEMAS[raw.kind as Kind].safeParse(raw);
    if (data)
      return void holdings.found.push({ object: budget?.keep(data) ?? data, raw, ...(wrappedName && { wrappedName }) });
    const line = lines?.get(document);
    const where = line ? `, line ${line}: the ${raw.kind} that starts here` : `: the ${describeObject(raw)}`;
    const field = error.issues[0]?.path.join('.');
    throw new PollerError(
      'invalid-file',
      `${file}${where} has a missing or malformed ${field}. Check its indentation.`,
    );
  };

  const keepWrapped = ({ status, ...manifest }: RawObject, document: unknown, { wrapper, parameters }: Place): void => {
    const filled = fill(manifest, parameters, spend);
    const wrappedName = describeObject(filled.object);
    const omit = (why: string, unread: boolean): void =>
      void holdings.omissions.push({
        message: `${file}: the ${wrappedName} in ${wrapper} ${why}`,
        unread,
        wrappedName,
      });
    if (!manifest.spec && (status || manifest.kind !== 'OperatorGroup'))
      return void omit('has no spec, so it describes nothing to create, and is left out.', false);
    if (filled.blanks.length > 0) omit(unknownIn(filled), true);
    if (!filled.usable) return;
    const lack = lackIn(filled.object);
    if (lack) omit(`has no ${lack}. Save the whole object from a cluster.`, true);
    else keep(filled.object, document, wrappedName);
  };

  const visit = (document: unknown, place: Place): void => {
    spend(place.depth > DEPTH ? Number.POSITIVE_INFINITY : 1);
    const value = envelope.safeParse(Array.isArray(document) ? { items: document } : document).data;
    if (!value) return;
    const { apiVersion = place.implied?.apiVersion ?? '', kind = place.implied?.kind, items } = value;
    const depth = place.depth + 1;
    if (items || kind?.endsWith('List')) holdings.hasList = true;
    if (items) {
      // The items of a typed list, such as a PodList, name no kind.
      const implied = { kind: kind?.replace(/List$/, ''), apiVersion };
      for (const item of items) visit(item, { ...place, depth, implied });
      return;
    }
    if (!kind || kind.endsWith('List')) return;
    const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
    const raw: RawObject = { ...value, kind, metadata: named(value.metadata) };
    const contents = WRAPPERS.get(`${group}/${kind}`)?.(raw);
    const isManifest = MANIFESTS.includes(kind);
    if (contents) {
      const { wrapper = describeObject(raw), parameters = contents.parameters } = place;
      for (const { why, unread } of contents.skipped ?? [])
        holdings.omissions.push({ message: `${file}: the ${describeObject(raw)} ${why}`, unread });
      for (const object of contents.objects) visit(object, { depth, wrapper, parameters });
    } else if (!GROUPS.includes(group) || !isRead(kind, raw) || (place.wrapper && !isManifest)) {
      holdings.others.push(Object.hasOwn(SCHEMAS, kind) && !GROUPS.includes(group) ? `${kind}.${group}` : kind);
    } else if (place.wrapper) keepWrapped(raw, document, place);
    else {
      // A Helm template parses as valid YAML if all its placeholders are in quotes, so look for placeholders here too.
      const stored = isRecord(raw.metadata) && raw.metadata.uid;
      if (isManifest && !stored && fill({ ...raw, status: null }, undefined, spend).blanks.length > 0)
        throw templateError(text, file);
      keep(raw, document);
    }
  };

  for (const document of documents) visit(document, { depth: 0 });
  return holdings;
}
