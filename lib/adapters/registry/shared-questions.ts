import { setTimeout as delay } from 'node:timers/promises';
import { credentialKey } from './credential.ts';
import type { OpenRepository } from './lookups.ts';

/** Lets a pass's other catalogs ask too, once its first has. */
const SETTLE_MS = 25;
/** A pass that has asked nothing after this many waits has probably hung, and is not waited for again. */
const WAITS_FOR_A_PASS = 4;

interface Member {
  /** Resolves once the pass has asked about a tag, has ended, or is no longer waited for. */
  arrived: Promise<unknown>;
}

/**
 * Lets the passes of one process put a question to a registry once, if they have the same host, credentials and network.
 * A pass shares a question about a tag only if that has not yet been sent. So no answer is older than one that the pass
 * would have got alone, and none is kept.
 */
export class SharedQuestions {
  readonly #members = new Set<Member>();
  readonly #unsentTags = new Map<string, Promise<string>>();
  readonly #manifests = new Map<string, Promise<Buffer | null>>();

  /** For one pass, which must `leave` at its end. Each of its questions waits at most `patienceMs` for other passes. */
  join(open: OpenRepository, patienceMs: number): { open: OpenRepository; leave(): void } {
    let arrive = (): void => {};
    const arrived = new Promise<void>((resolve) => {
      arrive = resolve;
      setTimeout(resolve, WAITS_FOR_A_PASS * patienceMs).unref();
    });
    const member = { arrived };
    this.#members.add(member);
    const shared: OpenRepository = (reference, keychain, network, signal) => {
      const repository = open(reference, keychain, network, signal);
      // A read with a deadline of its own waits for nobody.
      if (signal) return repository;
      const key = (what: string): string =>
        JSON.stringify([repository.name, what, keychain.credentials.map(credentialKey), network]);
      return {
        ...repository,
        digestOfTag: (tag) => {
          arrive();
          return this.#tag(key(tag), patienceMs, () => repository.digestOfTag(tag));
        },
        manifest: (digest) => this.#manifest(key(digest), () => repository.manifest(digest)),
      };
    };
    const leave = (): void => {
      arrive();
      this.#members.delete(member);
    };
    return { open: shared, leave };
  }

  /** A failure is not shared, since it may name another cluster's secrets, or come from the end of another pass. */
  #tag(key: string, patienceMs: number, ask: () => Promise<string>): Promise<string> {
    const unsent = this.#unsentTags.get(key);
    if (unsent) return unsent.catch(ask);
    if (this.#members.size < 2) return ask();
    const everyone = Promise.all([...this.#members].map(({ arrived }) => arrived));
    const answer = Promise.race([everyone, delay(patienceMs, undefined, { ref: false })]).then(async () => {
      await delay(SETTLE_MS);
      this.#unsentTags.delete(key);
      return ask();
    });
    this.#unsentTags.set(key, answer);
    return answer;
  }

  /** A digest's bytes never change, so a request under way will do. That the digest is missing may change. */
  #manifest(key: string, ask: () => Promise<Buffer | null>): Promise<Buffer | null> {
    const underWay = this.#manifests.get(key);
    if (underWay) return underWay.then((bytes) => bytes ?? ask(), ask);
    const answer = ask().finally(() => this.#manifests.delete(key));
    this.#manifests.set(key, answer);
    return answer;
  }
}
