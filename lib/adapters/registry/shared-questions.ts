import { setTimeout as delay } from 'node:timers/promises';
import { credentialKey } from './credential.ts';
import type { OpenRepository } from './lookups.ts';

/** A short extra wait before a shared question is sent, so that the other catalogs of each pass can join it. */
const SETTLE_MS = 25;
/** A pass that has asked nothing after this many times `patienceMs` has probably hung, and is no longer waited for. */
const WAITS_FOR_A_PASS = 4;

interface Member {
  /** Resolves once the pass has asked about a tag, has ended, or is no longer waited for. */
  arrived: Promise<unknown>;
}

/**
 * Lets the passes of one process share a registry request, if they have the same host, credentials and network. A pass
 * joins a request for a tag only if the request has not been sent yet. So no answer is older than the one that the pass
 * would have got alone. Answers are not cached.
 */
export class SharedQuestions {
  readonly #members = new Set<Member>();
  readonly #unsentTags = new Map<string, Promise<string>>();
  readonly #manifests = new Map<string, Promise<Buffer | null>>();

  /**
   * Adds a pass, which must call `leave` when it ends. Each of its questions waits at most `patienceMs` for other
   * passes.
   */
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
      // A read that has its own deadline is not shared, so that it never waits for another pass.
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

  /**
   * Shares a request for a tag. A failure is not shared, because the error may name another cluster's secrets, or mean
   * only that another pass ran out of time.
   */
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

  /**
   * Shares a request for a manifest, even one that is already sent, because a digest's bytes never change. "Not found"
   * is not shared, because the manifest may have been pushed since.
   */
  #manifest(key: string, ask: () => Promise<Buffer | null>): Promise<Buffer | null> {
    const underWay = this.#manifests.get(key);
    if (underWay) return underWay.then((bytes) => bytes ?? ask(), ask);
    const answer = ask().finally(() => this.#manifests.delete(key));
    this.#manifests.set(key, answer);
    return answer;
  }
}
