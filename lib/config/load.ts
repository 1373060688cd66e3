import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, PollerError } from '../errors.ts';
import { decodeText } from '../text/decode.ts';
import { parseYamlDocuments } from '../text/yaml.ts';
import { type Config, configSchema } from './schema.ts';

const PROBLEMS_SHOWN = 5;

export function loadConfig(path: string): Config {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new PollerError(
      'invalid-config',
      `Can't read the config file ${path} (${messageOf(error)}); check the path.`,
    );
  }
  const config = parseConfig(decodeText(bytes), path);
  // A path in the file means the same wherever the command is run.
  for (const cluster of config.clusters) cluster.kubeconfig &&= resolve(dirname(path), cluster.kubeconfig);
  return config;
}

export function parseConfig(text: string, origin: string): Config {
  const documents = parseYamlDocuments(text, origin);
  if (documents.length > 1) {
    throw new PollerError('invalid-config', `${origin} holds ${documents.length} YAML documents; merge them into one.`);
  }
  const result = configSchema.safeParse(documents[0] ?? {});
  if (result.success) return result.data;

  // A misspelt key also makes the right one go missing, so it is named first.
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
