import pLimit, { type LimitFunction } from 'p-limit';
import { type Clock, retryDelay } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { LIMITS } from './limits.ts';
import { PausedError, Pauses } from './pauses.ts';
import { type Request, type Response, SilenceError, type Transport } from './transport.ts';

const PASSING = new Set([429, 500, 502, 503, 504]);

/**
 * The request queue of one host. If the host stops answering, the requests behind the first timeout fail with the same
 * error and don't wait. If only some repositories hang, their requests free their slots in the queue for others.
 */
class Host {
  readonly #limit: LimitFunction = pLimit(LIMITS.requestsPerHost);
  readonly #pauses = new Pauses();
  readonly #transport: Transport;
  readonly #clock: Clock;
  readonly #inFlight = new Set<Promise<Response>>();
  #answers = 0;
  #silence: { error: PollerError; until: number } | undefined;
  #ping: Promise<boolean> | undefined;

  constructor(transport: Transport, clock: Clock) {
    this.#transport = transport;
    this.#clock = clock;
  }

  async send(request: Request): Promise<Response> {
    const { answer } = await this.#limit(
      () =>
        new Promise<{ answer: Promise<Response> }>((leave) => {
          const onSlow = (): void => void this.#isAlive(request).then((alive) => alive && leave({ answer }));
          const answer = this.#ask({ ...request, onSlow });
          const done = (): void => leave({ answer });
          answer.then(done, done);
        }),
    );
    return answer;
  }

  async #ask(request: Request): Promise<Response> {
    const clock = this.#clock;
    // Let the requests in flight finish first. A 429 arrives sooner than a success, and one success ends the pause of
    // the whole host.
    if (this.#pauses.coversHost(request, clock.now())) await Promise.allSettled(this.#inFlight);
    if (this.#silence && clock.now() < this.#silence.until) throw this.#silence.error;
    this.#pauses.check(request, clock.now());
    const before = this.#answers;
    const sent = this.#transport(request);
    this.#inFlight.add(sent);
    try {
      const response = await sent;
      this.#answers++;
      this.#pauses.note(request, response, clock.now());
      return response;
    } catch (error) {
      // Treat the host as silent only if it answered nothing meanwhile. Otherwise only one repository hangs, or a host
      // that it redirects to.
      if (error instanceof SilenceError && error.host === request.url.host && this.#answers === before) {
        this.#silence = { error, until: clock.now() + LIMITS.silenceMs };
      }
      throw error;
    } finally {
      this.#inFlight.delete(sent);
    }
  }

  /** Whether the host answers at all. This requests /v2/ with no credentials, and any status counts as an answer. */
  #isAlive({ url, registry, signal }: Request): Promise<boolean> {
    this.#ping ??= this.#transport({ method: 'GET', url: new URL('/v2/', url), registry, signal })
      .then(
        () => ++this.#answers > 0,
        () => false,
      )
      .finally(() => {
        this.#ping = undefined;
      });
    return this.#ping;
  }
}

/** Retries temporary failures, and limits the load on each host. */
export function withRetries(transport: Transport, clock: Clock): Transport {
  const hosts = new Map<string, Host>();
  return async (request) => {
    const host = hosts.get(request.url.host) ?? new Host(transport, clock);
    hosts.set(request.url.host, host);
    for (let retry = 0; ; retry++) {
      const last = retry === LIMITS.retries;
      try {
        const response = await host.send(request);
        if (last || !PASSING.has(response.status)) return response;
        const delay = retryDelay(retry, response.headers['retry-after'], clock.now());
        if (delay > LIMITS.retryWaitMs) return response;
        await clock.sleep(delay);
      } catch (error) {
        if (last || !(error instanceof PollerError && error.retryable)) throw error;
        const delay = error instanceof PausedError ? error.leftMs : retryDelay(retry, undefined, clock.now());
        if (delay > LIMITS.retryWaitMs) throw error;
        await clock.sleep(delay);
      }
    }
  };
}
