import { readFileSync } from 'node:fs';
import { CORE_SCHEMA, loadAll, Type } from 'js-yaml';
import * as z from 'zod';
import { decodeText } from '../../base/decode.ts';
import { messageOf, PollerError } from '../../base/errors.ts';
import { parseYamlDocuments } from '../../base/yaml.ts';

// Like kubectl, treat a null or empty value as absent.
const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]).transform((value) => `${value ?? ''}`);
const text = optional(scalar);
const texts = optional(z.array(scalar));
// kubectl reads YAML 1.1, in which `yes` and `on` are true.
const flag = optional(z.union([z.boolean(), z.stringbool()]));

const exec = z.object({
  apiVersion: text,
  command: z.string().min(1),
  args: texts,
  env: optional(z.array(z.object({ name: z.string().min(1), value: text }))),
  installHint: text,
  provideClusterInfo: flag,
  interactiveMode: optional(z.enum(['Never', 'IfAvailable', 'Always'])),
});
export type Exec = z.infer<typeof exec> & {
  /**
   * Set for an auth provider's command. These are the paths of the token and the expiry in the command's JSON output,
   * such as `{.credential.access_token}`.
   */
  keys?: { token: string | undefined; expiry: string | undefined };
};

// @kubernetes/client-node also accepts an `exec` plugin among an auth provider's settings.
const provider = z.object({
  name: text,
  config: optional(z.object({ exec: optional(exec) }).catchall(text)),
});

const ENTRIES = {
  context: z.object({ cluster: text, user: text }),
  cluster: z.object({
    server: text,
    'certificate-authority': text,
    'certificate-authority-data': text,
    'insecure-skip-tls-verify': flag,
    'tls-server-name': text,
    'proxy-url': text,
    'disable-compression': flag,
    extensions: optional(z.array(z.object({ name: text, extension: z.unknown().optional() }))),
  }),
  user: z.object({
    token: text,
    tokenFile: text,
    'token-file': text,
    username: text,
    password: text,
    'client-certificate': text,
    'client-certificate-data': text,
    'client-key': text,
    'client-key-data': text,
    as: text,
    'as-uid': text,
    'as-groups': texts,
    'as-user-extra': optional(z.record(z.string(), texts)),
    exec: optional(exec),
    'auth-provider': optional(provider),
  }),
};
type Kind = keyof typeof ENTRIES;
export type KubeconfigEntry<K extends Kind> = z.infer<(typeof ENTRIES)[K]>;

// Only the names are validated here. The rest of an entry is validated when the entry is used.
const list = optional(z.array(z.looseObject({ name: text }).nullable()));
const outline = z.object({ 'current-context': text, clusters: list, contexts: list, users: list });

export interface KubeconfigFile {
  /** The name of this kubeconfig in error messages. */
  origin: string;
  /** Undefined if the kubeconfig came from a secret. */
  path: string | undefined;
  outline: z.infer<typeof outline>;
  content: string;
}

const merge = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (key) => key === '<<' });
// Python's YAML library writes byte strings with the `!!binary` tag.
const binary = new Type('tag:yaml.org,2002:binary', {
  kind: 'scalar',
  construct: (data) => `${Buffer.from(data, 'base64')}`,
});
export const SCHEMA = CORE_SCHEMA.extend({ implicit: [merge], explicit: [binary] });

/** Parses the first YAML document. If a key is repeated, the last value wins, as it does in kubectl. */
export function firstDocument(content: string, origin: string): unknown {
  try {
    return loadAll(content, undefined, { schema: SCHEMA, json: true }).find((document) => document != null);
  } catch {
    // Parse again with our own parser, whose error message quotes no secret.
    return parseYamlDocuments(content, origin)[0];
  }
}

export function readKubeconfigFile(path: string): KubeconfigFile {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new PollerError('no-kubeconfig', `Can't read the kubeconfig ${path} (${messageOf(error)}). Check the path.`);
  }
  return parseKubeconfigFile(decodeText(bytes, `The kubeconfig ${path}`), path, path);
}

export function parseKubeconfigFile(content: string, origin: string, path?: string): KubeconfigFile {
  const parsed = outline.safeParse(firstDocument(content, origin) ?? {}).data;
  if (!parsed) throw unusable(origin, 'it should list clusters, contexts and users');
  return { origin, path, outline: parsed, content };
}

/** Finds a cluster, context or user by name. Like kubectl, this takes the first entry and doesn't merge later ones. */
export function findEntry<K extends Kind>(
  files: KubeconfigFile[],
  kind: K,
  name = '',
): { entry: KubeconfigEntry<K>; file: KubeconfigFile } | undefined {
  for (const file of files) {
    const found = file.outline[`${kind}s`]?.find((item) => item && (item.name ?? '') === name);
    if (!found) continue;
    const { data, error } = ENTRIES[kind].safeParse(found[kind] ?? {});
    if (data) return { entry: data as KubeconfigEntry<K>, file };
    throw unusable(file.origin, `the ${kind} ${name} has no valid ${error?.issues[0]?.path.join('.') || kind}`);
  }
  return undefined;
}

function unusable(origin: string, why: string): PollerError {
  const message = `${origin} is not a usable kubeconfig (${why}). Check the file with \`kubectl config view\`.`;
  return new PollerError('no-kubeconfig', message);
}
