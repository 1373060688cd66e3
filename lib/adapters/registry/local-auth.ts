import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { textOf } from '../../base/decode.ts';
import { readJson } from '../../base/json.ts';
import { SECOND } from '../../base/time.ts';
import type { Reference } from '../../domain/image/reference.ts';
import { joinKeychains, type Keychain, NO_CREDENTIALS } from './credential.ts';
import { hostOfKey, matchLikeContainers, parseDockerConfig } from './docker-config.ts';

const helpers = z.object({ credsStore: z.string().nullish(), credHelpers: z.record(z.string(), z.string()).nullish() });
const helperReply = z.object({ Username: z.string(), Secret: z.string() });

/** Reads the local user's registry logins from Docker's and Podman's auth files, and from their credential helpers. */
export class LocalAuth {
  readonly #env: NodeJS.ProcessEnv;
  readonly #files = new Map<string, Promise<Buffer | Error | null>>();
  readonly #answers = new Map<string, Promise<Keychain>>();

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  async keychain(reference: Reference): Promise<Keychain> {
    return joinKeychains(await Promise.all(authFiles(this.#env).map((path) => this.#fromFile(path, reference))));
  }

  async #fromFile(path: string, reference: Reference): Promise<Keychain> {
    const reading = this.#files.get(path) ?? readIfPresent(path);
    this.#files.set(path, reading);
    const bytes = await reading;
    if (bytes instanceof Error) return { credentials: [], problems: [`${path} can't be read`] };
    if (!bytes || textOf(bytes)?.trim() === '') return NO_CREDENTIALS;
    const { entries, problems } = parseDockerConfig(bytes, path);
    const { credsStore, credHelpers } = readJson(helpers, bytes) ?? {};
    const own = Object.entries(credHelpers ?? {}).find(([key]) => hostOfKey(key) === reference.registry);
    const helper = own?.[1] ?? credsStore;
    return joinKeychains([
      helper ? await this.#ask(helper, reference.registry) : NO_CREDENTIALS,
      { credentials: matchLikeContainers(entries, reference), problems },
    ]);
  }

  #ask(helper: string, registry: string): Promise<Keychain> {
    const key = `${helper} ${registry}`;
    const answer = this.#answers.get(key) ?? runHelper(`docker-credential-${helper}`, registry, this.#env);
    this.#answers.set(key, answer);
    return answer;
  }
}

function authFiles(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? env.USERPROFILE;
  const below = (directory: string | undefined, ...parts: string[]): string | undefined =>
    directory && join(directory, ...parts);
  const paths = [
    env.REGISTRY_AUTH_FILE,
    below(env.DOCKER_CONFIG || below(home, '.docker'), 'config.json'),
    below(env.XDG_RUNTIME_DIR, 'containers', 'auth.json'),
    below(env.XDG_CONFIG_HOME || below(home, '.config'), 'containers', 'auth.json'),
  ];
  return [...new Set(paths.flatMap((path) => path || []))];
}

function readIfPresent(path: string): Promise<Buffer | Error | null> {
  return readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR' ? null : error,
  );
}

// A helper's output may hold the secret, so none of it is repeated.
function runHelper(program: string, registry: string, env: NodeJS.ProcessEnv): Promise<Keychain> {
  const failed = (why: string): Keychain => ({
    credentials: [],
    problems: [`the credential helper ${program} ${why}`],
  });
  if (!/^[\w.-]+$/.test(program))
    return Promise.resolve({ credentials: [], problems: ['a credential helper has an invalid name'] });
  return new Promise((resolve) => {
    const child = execFile(program, ['get'], { env, timeout: 10 * SECOND, encoding: 'buffer' }, (error, output) => {
      const reply = error ? undefined : readJson(helperReply, output);
      if (reply?.Secret) {
        const { Username: username, Secret: password } = reply;
        const credential = { username, password, identityToken: username === '<token>', origin: program };
        resolve({ credentials: [credential], problems: [] });
      } else if (reply || /credentials not found/i.test(textOf(output) ?? '')) resolve(NO_CREDENTIALS);
      else resolve(failed(error?.code === 'ENOENT' ? 'is not on PATH' : 'gave no credentials'));
    });
    child.stdin?.on('error', () => undefined).end(registry === 'docker.io' ? 'https://index.docker.io/v1/' : registry);
  });
}
