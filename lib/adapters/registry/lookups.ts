import { hasCode, PollerError } from '../../base/errors.ts';
import type { ImageContent } from '../../domain/image/content.ts';
import { digestOf, type ImageID } from '../../domain/image/digest.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import { credentialKey, type Keychain } from './credential.ts';
import { expand, expandBare } from './expand.ts';
import type { Network } from './network.ts';
import type { Repository } from './repository.ts';
import type { AnswerPool } from './tick-answers.ts';

/** `signal` replaces the pass's own. */
export type OpenRepository = (
  reference: Reference,
  keychain: Keychain,
  network?: Network,
  signal?: AbortSignal,
) => Repository;

/** The questions that a check asks about one image. */
export interface ImageLookup {
  repository: Repository;
  /** For a read that has a deadline of its own. */
  reopen(signal: AbortSignal): Repository;
  /** Another pass's answer from this tick will do only if it is the `expected` digest. */
  tagDigest(expected?: string): Promise<string>;
  content(id: ImageID): Promise<ImageContent | null>;
}

interface Answer<T> {
  /** Position in the order of questions, which is finer than any clock. */
  serial: number;
  value: Promise<T>;
}

/** A digest in the reference wins over its tag, as it does on the node. */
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

  /** Pass this to `image` to get only answers to questions asked from now on. */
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
    // A refusal names the secrets that were tried, so it isn't passed to the holder of a copy in another namespace.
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
    // Another pass's failure is not reused, since it may name that cluster's secrets, or come from the end of that pass.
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
        // What a digest holds never changes, but a part that was missing may have been pushed since.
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
