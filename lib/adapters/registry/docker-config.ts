import * as z from 'zod';
import { textOf } from '../../base/decode.ts';
import { readJson } from '../../base/json.ts';
import { globMatches } from '../../base/text.ts';
import type { Reference } from '../../domain/image/reference.ts';
import { restAfterScope } from '../../domain/image/scope.ts';
import type { Credential } from './credential.ts';

const logins = z.record(
  z.string(),
  z.object({
    auth: z.string().nullish(),
    username: z.string().nullish(),
    password: z.string().nullish(),
    identitytoken: z.string().nullish(),
  }),
);
const wrapped = z.object({ auths: logins.nullish().transform((value) => value ?? {}) });

const HUB_ALIASES = ['index.docker.io', 'registry-1.docker.io'];

interface AuthEntry {
  /** The registry, or registry and path, that the credential is for. */
  key: string;
  credential: Credential;
}

export interface AuthFile {
  entries: AuthEntry[];
  /** A clause for each part of the file that couldn't be read. The clauses never quote a login. */
  problems: string[];
}

/** Reads a Docker auth file. The legacy `.dockercfg` form has no `auths` wrapper. */
export function parseDockerConfig(content: string | Buffer, origin: string, legacy = false): AuthFile {
  const text = typeof content === 'string' ? content : textOf(content);
  if (text === undefined) return { entries: [], problems: [`${origin} is not valid text, and must be saved as UTF-8`] };
  const auths = legacy ? readJson(logins, text) : readJson(wrapped, text)?.auths;
  if (!auths) return { entries: [], problems: [`${origin} is not a valid Docker auth file`] };

  const file: AuthFile = { entries: [], problems: [] };
  for (const [key, entry] of Object.entries(auths)) {
    const pair = entry.auth ? textOf(Buffer.from(entry.auth, 'base64')) : null;
    if (pair === undefined) {
      file.problems = [`${origin} has an auth value that is not valid text, and must be base64 of UTF-8`];
      continue;
    }
    const colon = pair?.indexOf(':') ?? -1;
    const username = pair === null ? entry.username : pair.slice(0, Math.max(0, colon));
    const password = pair === null ? entry.password : pair.slice(colon + 1);
    if (entry.identitytoken) {
      const login = { username: username || '<token>', password: entry.identitytoken, identityToken: true };
      file.entries.push({ key, credential: { ...login, origin } });
    } else if (username) file.entries.push({ key, credential: { username, password: password ?? '', origin } });
  }
  return file;
}

/** The credentials that the kubelet would try for this image, in its order. */
export function matchLikeKubelet(all: AuthEntry[], reference: Reference): Credential[] {
  const keyed = all.map((entry) => ({ ...entry, key: normalizeKey(entry.key) }));
  const matches = keyed
    .filter(({ key }) => keyCovers(key, reference))
    .sort((a, b) => Number(a.key < b.key) - Number(a.key > b.key));
  const hub = reference.registry === 'docker.io' ? keyed.filter(({ key }) => HUB_ALIASES.includes(key)) : [];
  return (matches.length > 0 ? matches : hub).map((entry) => entry.credential);
}

/** The credential that CRI-O and Podman would use: whole path segments, the longest match first, and no wildcards. */
export function matchLikeContainers(all: AuthEntry[], reference: Reference): Credential[] {
  return all
    .map(({ key, credential }) => {
      // A key with a scheme is in Docker's old format, in which the path is ignored.
      const path = key.includes('://') ? '' : key.replace(/^[^/]*/, '').replace(/\/$/, '');
      return { scope: hostOfKey(key) + path, credential };
    })
    .filter(({ scope }) => !scope.startsWith('*') && restAfterScope(scope, reference) !== null)
    .sort((a, b) => b.scope.length - a.scope.length)
    .map(({ credential }) => credential);
}

export function hostOfKey(key: string): string {
  const host = normalizeKey(key).split('/')[0]?.toLowerCase() ?? '';
  return HUB_ALIASES.includes(host) ? 'docker.io' : host;
}

function normalizeKey(key: string): string {
  return key
    .replace(/^https?:\/\//, '')
    .replace(/^([^/]*)\/v[12]\//, '$1/')
    .replace(/^([^/]*)\/$/, '$1');
}

function keyCovers(key: string, reference: Reference): boolean {
  const [authority = '', ...path] = key.split('/');
  const [globs, port] = splitHost(authority.toLowerCase());
  const [labels, imagePort] = splitHost(reference.registry);
  return (
    port === imagePort &&
    globs.length === labels.length &&
    globs.every((glob, index) => globMatches(glob, labels[index] ?? '')) &&
    reference.repository.startsWith(path.join('/'))
  );
}

function splitHost(authority: string): [labels: string[], port: string] {
  const port = /:\d+$/.exec(authority)?.[0] ?? '';
  return [authority.slice(0, authority.length - port.length).split('.'), port];
}
