import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { decodeText } from '../../base/decode.ts';
import { messageOf, PollerError } from '../../base/errors.ts';
import { parseYamlDocuments } from '../../base/yaml.ts';
import { isCertificate } from './fields.ts';
import { type Config, configSchema } from './schema.ts';
import { mistakeInKey, mistakeInRoot } from './signatures.ts';

const PROBLEMS_SHOWN = 5;

export function loadConfig(path: string): Config {
  const config = parseConfig(read('config file', path), path);
  // Paths are relative to the config file, so that they mean the same wherever the command is run.
  for (const cluster of config.clusters) cluster.kubeconfig &&= resolve(dirname(path), cluster.kubeconfig);
  const checks = config.clusters.flatMap(({ verify }) => verify);
  for (const check of checks) check.tokenFile &&= resolve(dirname(path), check.tokenFile);
  for (const host of [...registryHosts(config), ...checks]) {
    if (!host.caFile) continue;
    host.ca = read('CA file', resolve(dirname(path), host.caFile));
    if (!isCertificate(host.ca)) {
      throw new PollerError(
        'invalid-config',
        `${host.caFile} holds no PEM certificate. Convert the file with the x509 command of openssl.`,
      );
    }
  }
  const readChecked = (what: string, file: string, mistakeIn: (text: string) => string | undefined): string => {
    const text = read(what, resolve(dirname(path), file));
    const mistake = mistakeIn(text);
    if (mistake) throw new PollerError('invalid-config', `The ${what} ${file} can't be used: ${mistake}.`);
    return text;
  };
  for (const rule of [config, ...config.clusters].flatMap(({ signatures }) => signatures ?? [])) {
    if (rule.keyFile) rule.key = readChecked('key file', rule.keyFile, mistakeInKey);
    if (rule.trustedRootFile) rule.trustedRoot = readChecked('trusted root', rule.trustedRootFile, mistakeInRoot);
  }
  return config;
}

/**
 * Returns the text of a config file, with signature keys and trusted roots written inline in place of their paths. This
 * is for a host that receives the config file and no other file.
 */
export function selfContainedConfig(path: string, config: Config): string {
  const text = read('config file', path);
  const sections = [config, ...config.clusters];
  const rules = sections.flatMap(({ signatures }) => signatures ?? []);
  if (!rules.some(({ keyFile, trustedRootFile }) => keyFile ?? trustedRootFile)) return text;
  // The schema has checked this shape.
  const written = parseYamlDocuments(text, path)[0] as { clusters: object[] };
  const [top, ...clusters] = [written, ...written.clusters].map((section, index) => ({
    ...section,
    signatures: sections[index]?.signatures?.map(({ keyFile: _key, trustedRootFile: _root, ...rule }) => rule),
  }));
  return JSON.stringify({ ...top, clusters }, null, 2);
}

export function registryHosts(config: Config): NonNullable<NonNullable<Config['registries']>['hosts']> {
  return [config, ...config.clusters].flatMap(({ registries }) => registries?.hosts ?? []);
}

function read(what: string, path: string): string {
  try {
    return decodeText(readFileSync(path), `The ${what} ${path}`);
  } catch (error) {
    if (error instanceof PollerError) throw error;
    throw new PollerError('invalid-config', `Can't read the ${what} ${path} (${messageOf(error)}). Check the path.`);
  }
}

export function parseConfig(text: string, origin: string): Config {
  const documents = parseYamlDocuments(text, origin);
  if (documents.length > 1) {
    throw new PollerError('invalid-config', `${origin} holds ${documents.length} YAML documents. Merge them into one.`);
  }
  const result = configSchema.safeParse(documents[0] ?? {});
  if (result.success) return result.data;

  // A misspelt key also causes a "missing" error for the right key, so unknown keys are reported first.
  const issues = result.error.issues.toSorted(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  const problems = issues.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => {
    const where = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
    return `${where ? `${where.slice(1)}: ` : ''}${message}${message.endsWith('?') ? '' : '.'}`;
  });
  const more = issues.length > PROBLEMS_SHOWN ? ` And ${issues.length - PROBLEMS_SHOWN} more.` : '';
  throw new PollerError('invalid-config', `${origin}: ${problems.join(' ')}${more}`);
}
