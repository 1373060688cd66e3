import { closeSync, openSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dump, loadAll, Type } from 'js-yaml';
import type { Clock } from '../../base/clock.ts';
import { readKubeconfigFile, SCHEMA } from './kubeconfig-file.ts';

const LOCK_TRIES = 20;

type Settings = Record<string, string | undefined>;
interface Document {
  users: ({ name: unknown; user: { 'auth-provider': { config: Settings } } } | null)[];
}

// Marks a YAML scalar that had no quotes, so that it is written back the same way. To kubectl, `yes`, `0123` and `1.10`
// mean one thing in quotes and another without.
class Unquoted extends String {}
const asWritten = (kind: string, pattern: RegExp): Type =>
  new Type(`tag:yaml.org,2002:${kind}`, {
    kind: 'scalar',
    resolve: (text) => pattern.test(text),
    construct: (text) => new Unquoted(text),
    instanceOf: Unquoted,
    represent: String,
  });
const VERBATIM = SCHEMA.extend({
  implicit: [asWritten('bool', /^(y|n|yes|no|on|off|true|false)$/i), asWritten('int', /^[-+.]?\d[\w.+-]*$/)],
});

/** Stores a user's refreshed OIDC tokens, under kubectl's own lock. */
export async function writeBack(path: string, name: string, tokens: Settings, clock: Clock): Promise<void> {
  const lock = `${path}.lock`;
  for (let tries = 1; ; tries++) {
    try {
      closeSync(openSync(lock, 'wx'));
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST' || tries === LOCK_TRIES) throw error;
      await clock.sleep(100);
    }
  }
  try {
    const documents = loadAll(readKubeconfigFile(path).content, undefined, { schema: VERBATIM, json: true });
    const document = documents.find((one) => one != null) as Document;
    const entry = document.users.find((one) => `${one?.name}` === name);
    if (!entry) throw new Error(`${path} no longer has the user`);
    Object.assign(entry.user['auth-provider'].config, tokens);
    overwrite(path, Buffer.from(dump(document, { schema: VERBATIM, lineWidth: -1 })));
  } finally {
    rmSync(lock, { force: true });
  }
}

/**
 * Overwrites the file in place, which keeps its owner, mode and links. The file is first padded to the new size, so
 * that a full disk leaves the old text intact.
 */
function overwrite(path: string, bytes: Buffer): void {
  writeFileSync(path, '\n'.repeat(Math.max(0, bytes.length - statSync(path).size)), { flag: 'a' });
  writeFileSync(path, bytes, { flag: 'r+' });
  truncateSync(path, bytes.length);
}
