import { PollerError } from '../../base/errors.ts';
import { quoted, visible } from '../../base/text.ts';
import { isDigest } from './digest.ts';

export interface Reference {
  /** Host and optional port, in lower case. Docker Hub is `docker.io`. */
  registry: string;
  repository: string;
  /** The tag, which is `latest` if the text names neither a tag nor a digest. */
  tag: string | null;
  digest: string | null;
}

const LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;
const HOST_AND_PORT = /^(\[[a-f0-9:]+\]|[a-z0-9.-]+)(?::(\d{1,5}))?$/;
const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const LONGEST_NAME = 255;
const LONGEST_REFERENCE = 1000;

/** Reads `[host[:port]/]path[:tag][@digest]` the way container runtimes do. */
export function parseReference(text: string): Reference {
  const refuse = (why: string): PollerError =>
    new PollerError('invalid-reference', `${quoted(withoutUserInfo(text))} is not an image reference: ${why}.`);
  if (text.length > LONGEST_REFERENCE) throw refuse(`it is over ${LONGEST_REFERENCE} characters`);
  if (text.includes('://')) throw refuse('it has a scheme. Remove the scheme and write host/path:tag');
  if (withoutUserInfo(text) !== text && /:.*@/.test(text) && !/^[^@]*\/[^@]*@[^/.]*$/.test(text)) {
    throw refuse('it holds a login. Remove the user and password, and name a pull secret in spec.secrets');
  }
  if (/\s/.test(text)) throw refuse('it holds white space. Remove the white space');

  const [named, digest] = cut(text, text.indexOf('@'));
  if (digest !== null && !isDigest(digest)) throw refuse('a digest is sha256: and 64 lower-case hex digits');
  const colon = named.lastIndexOf(':');
  const [name, tag] = cut(named, colon > named.lastIndexOf('/') ? colon : -1);
  if (tag !== null && !TAG.test(tag)) throw refuse('a tag is up to 128 letters, digits and ._-, not starting with .-');
  if (name.length > LONGEST_NAME) throw refuse(`the name is over ${LONGEST_NAME} characters`);

  const [first, rest] = cut(name, name.indexOf('/'));
  const hasHost = rest !== null && (first === 'localhost' || /[.:A-Z]/.test(first));
  const host = hasHost ? first.toLowerCase() : 'docker.io';
  const path = hasHost ? rest : name;
  if (!isHost(host)) throw refuse(`${quoted(first)} is not a host name with an optional port`);
  if (!path.split('/').every((part) => PATH_PART.test(part))) {
    throw refuse('write the path in lower-case letters and digits, joined by / . _ or -');
  }

  const registry = host === 'index.docker.io' ? 'docker.io' : host;
  const repository = registry === 'docker.io' && !path.includes('/') ? `library/${path}` : path;
  return { registry, repository, tag: tag ?? (digest ? null : 'latest'), digest };
}

/** Like `parseReference`, but returns null if the text is not an image reference. */
export function referenceOf(text: string): Reference | null {
  try {
    return parseReference(text);
  } catch {
    return null;
  }
}

export function repositoryName(reference: Reference): string {
  return `${reference.registry}/${reference.repository}`;
}

export function formatReference(reference: Reference): string {
  const { tag, digest } = reference;
  return `${repositoryName(reference)}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
}

/** Masks the login in `user:password@host/path`. People paste such text into image fields, which the poller prints. */
export function withoutUserInfo(text: string): string {
  const at = text.replace(/@sha\d+:[^/@]*$/, '').lastIndexOf('@');
  return at > 0 ? `***${text.slice(at)}` : text;
}

/**
 * Makes a spec's image safe to put in a record. The field may hold any text, and whoever reads the record will print
 * it.
 */
export function shownImage(image: string | null): string | null {
  return image && visible(withoutUserInfo(image)).replaceAll('\n', '\\n');
}

function cut(text: string, index: number): [string, string | null] {
  return index < 0 ? [text, null] : [text.slice(0, index), text.slice(index + 1)];
}

function isHost(text: string): boolean {
  const host = HOST_AND_PORT.exec(text)?.[1];
  if (host === undefined || !URL.canParse(`https://${text}`)) return false;
  return host.startsWith('[') || host.split('.').every((label) => LABEL.test(label));
}
