import { hasCode, PollerError } from '../../base/errors.ts';
import type { ImageContent } from '../../domain/image/content.ts';
import { digestOf, type ImageID } from '../../domain/image/digest.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import { credentialKey, type Keychain } from './credential.ts';
import { expand, expandBare } from './expand.ts';
import type { Network } from './network.ts';
import type { Repository } from './repository.ts';
import type { AnswerPool } from './tick-answers.ts';

/** Opens a repository. If `signal` is given, it is used in place of the pass's abort signal. */
export type OpenRepository = (
  reference: Reference,
  keychain: Keychain,
  network?: Network,
  signal?: AbortSignal,
) => Repository;

/** The questions that a check asks about one image. */
export interface ImageLookup {
  repository: Repository;
  /** Opens the repository again with another abort signal, for a read that has its own deadline. */
  reopen(signal: AbortSignal): Repository;
  /** Returns the tag's digest. Another pass's answer from this tick is reused only if that answer equals `expected`. */
  tagDigest(expected?: string): Promise<string>;
  content(id: ImageID): Promise<ImageContent | null>;
}

interface Answer<T> {
  /** The question's sequence number. This orders questions that a clock could not tell apart. */
  serial: number;
  value: Promise<T>;
}

/**
 * Returns the digest that a reference stands for. A digest in the reference wins over its tag, as it does on the node.
 */
export async function resolve(repository: Repository, { tag, digest }: Reference): Promise<string> {
  if (!digest) return repository.digestOfTag(tag ?? 'latest');
  if ((await repository.surelyHas?.(digest)) || (await repository.manifest(digest))) return digest;
  throw new PollerError('not-found', `The registry lacks ${repository.name}@${digest}.`);
}

/** One pass's registry answers, shared between catalogs that have the same image and the same credentials. */
export class Lookups {
  readonly #open: OpenRepository;
  readonly #pool: AnswerPool | undefined;
  readonly #tags = new Map<string, Answer<string>>();
  readonly #contents = new Map<string, Answer<ImageContent | null>>();
  #serial = 0;

  constructor(open: OpenRepository, pool?: AnswerPool) {
    this.#open = open;
    this.#pool = pool;
  }

  /** Returns a marker for this moment. Pass it to `image` as `since` to ignore answers to earlier requests. */
  mark(): number {
    return this.#serial;
  }

  image(reference: Reference, keychain: Keychain, since: number, network?: Network): ImageLookup {
    const key = [formatReference(reference), ...keychain.credentials.map(credentialKey), ...keychain.problems].join(
      ' ',
    );
    const repository = this.#open(reference, keychain, network);
    const origins = keychain.credentials.map(({ origin }) => origin).join();
    const pool = this.#pool;
    const via = pool && digestOf(JSON.stringify(network ?? null));
    // An `unauthorized` error names the secrets that were tried. That error is therefore not shared with a catalog that
    // has the same credentials in another secret.
    const ask = <T>(answers: Map<string, Answer<T>>, what: string, question: () => Promise<T>): Promise<T> => {
      const send = (): Promise<T> => {
        const answer = question();
        pool?.add(`${via} ${what}`, answer);
        return answer;
      };
      const own = (): Promise<T> => this.#ask(answers, `${what} from ${origins}`, since, send);
      return this.#ask(answers, what, since, own).catch((error: unknown) => {
        if (hasCode(error, 'unauthorized')) return own();
        throw error;
      });
    };
    // Another pass's failure is not reused. The error may name that cluster's secrets, or mean only that the pass ran
    // out of time.
    const reuse = <T>(what: string, willDo: (answer: T) => boolean, otherwise: () => Promise<T>): Promise<T> => {
      const latest = pool?.latest(`${via} ${what}`) as Promise<T> | undefined;
      return latest?.then((answer) => (willDo(answer) ? answer : otherwise()), otherwise) ?? otherwise();
    };
    return {
      repository,
      reopen: (signal) => this.#open(reference, keychain, network, signal),
      tagDigest: (expected) => {
        const own = (): Promise<string> => ask(this.#tags, key, () => resolve(repository, reference));
        return expected ? reuse(key, (digest) => digest === expected, own) : own();
      },
      content: ({ digest, bare }) => {
        const what = `${key} ${digest}`;
        const own = () => ask(this.#contents, what, () => (bare ? expandBare : expand)(repository, digest));
        // A digest's content never changes, but a manifest that was missing may have been pushed since. So reuse only
        // complete answers.
        return reuse(what, (content) => content !== null && !content.partial, own);
      },
    };
  }

  #ask<T>(answers: Map<string, Answer<T>>, key: string, since: number, question: () => Promise<T>): Promise<T> {
    const known = answers.get(key);
    if (known && known.serial >= since) return known.value;
    const value = question();
    answers.set(key, { serial: this.#serial++, value });
    return value;
  }
}
